# frozen_string_literal: true

# Removing a series takes the metric's store.

require_relative '../reliance'

module Bulkhead
  # Reads a metric's store.
  module PrometheusMetricPatch
    def self.sample = Prometheus::Client::Counter.new(:sample, docstring: 'Not served.', labels: [:a])

    Reliance.on 'Prometheus::Client::Counter', from: 'prometheus/client', variables: %i[@store],
                                               sample: -> { sample }

    def self.store(metric) = metric.instance_variable_get(:@store)
  end
end
