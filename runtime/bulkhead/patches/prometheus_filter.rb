# frozen_string_literal: true

# All prometheus filters use the process's one registry, where a name has one type, one set of label keys and
# one help text, and where equal labels are one series.

require_relative '../reliance'
require_relative 'prometheus_text'

module Bulkhead
  # Gives a hosted plugin another registry, and has that exported.
  module PrometheusFilterPatch
    RELIANCE = Reliance.on 'Fluent::Plugin::PrometheusFilter',
                           from: 'fluent/plugin/filter_prometheus', variables: %i[@registry],
                           sample: -> { Fluent::Plugin::PrometheusFilter.new }

    def self.apply(plugin, registry)
      RELIANCE.verify_variables(plugin).instance_variable_set(:@registry, registry)
      PrometheusTextPatch.filter_metrics = registry.filter_metrics
    end
  end
end
