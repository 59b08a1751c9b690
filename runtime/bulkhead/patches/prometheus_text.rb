# frozen_string_literal: true

# The metrics page shows one registry, and hosted filters have their own.

require_relative '../reliance'

module Bulkhead
  # Adds the filters' metrics to the page.
  module PrometheusTextPatch
    Reliance.on 'Prometheus::Client::Formats::Text', from: 'prometheus/client/formats/text',
                                                     class_methods: ['marshal(registry)']

    class << self
      attr_accessor :filter_metrics
    end

    def marshal(registry) = "#{super}#{PrometheusTextPatch.filter_metrics&.text(beside: registry.metrics)}"

    Prometheus::Client::Formats::Text.singleton_class.prepend(self)
  end
end
