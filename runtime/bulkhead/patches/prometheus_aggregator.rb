# frozen_string_literal: true

# The page of all workers takes a name's type from the first of them. They start filters at different moments,
# so another may have the name with another type.

require_relative '../reliance'
require_relative '../reports/metrics_page'

module Bulkhead
  # Merges the workers' pages as a worker merges its tenants' metrics.
  module PrometheusAggregatorPatch
    Reliance.on 'Fluent::Plugin::PromMetricsAggregator', from: 'fluent/plugin/prometheus_metrics',
                                                         methods: ['add_metrics(metrics)', 'get_metrics()']

    def add_metrics(metrics) = bulkhead_page.read(metrics)
    def get_metrics = bulkhead_page.to_s # rubocop:disable Naming/AccessorMethodName

    private

    def bulkhead_page = @bulkhead_page ||= MetricsPage.new

    Fluent::Plugin::PromMetricsAggregator.prepend(self)
  end
end
