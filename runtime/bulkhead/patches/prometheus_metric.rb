# frozen_string_literal: true

# Removing a series takes the metric's store, and replacing a metric takes its label names.

require_relative '../reliance'

module Bulkhead
  # Reads a metric's private parts.
  module PrometheusMetricPatch
    def self.sample = Prometheus::Client::Counter.new(:sample, docstring: 'Not served.', labels: [:a])

    Reliance.on 'Prometheus::Client::Counter', from: 'prometheus/client', variables: %i[@store @labels],
                                               sample: -> { sample }

    def self.label_names(metric) = metric.instance_variable_get(:@labels)
    def self.store(metric) = metric.instance_variable_get(:@store)
  end
end
