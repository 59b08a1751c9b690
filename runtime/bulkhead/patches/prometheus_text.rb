# frozen_string_literal: true

# The metrics page shows one registry, and hosted filters and cells have their own.

require_relative '../reliance'
require_relative '../reports/metrics_page'

module Bulkhead
  # Adds the filters' metrics to a cell's page, and the cells' pages to the intake's.
  module PrometheusTextPatch
    Reliance.on 'Prometheus::Client::Formats::Text', from: 'prometheus/client/formats/text',
                                                     class_methods: ['marshal(registry)']

    class << self
      attr_accessor :filter_metrics, :other_pages
    end

    def marshal(registry)
      own = "#{super}#{PrometheusTextPatch.filter_metrics&.text(beside: registry.metrics)}"
      PrometheusTextPatch.other_pages&.then { |pages| MetricsPage.sum([own, *pages.call]) } || own
    end

    Prometheus::Client::Formats::Text.singleton_class.prepend(self)
  end
end
