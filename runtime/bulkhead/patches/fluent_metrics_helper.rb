# frozen_string_literal: true

# An Output configures some twenty plugins for its counters, which is most of what its check costs.

require_relative '../pieces/current_piece'
require_relative '../reliance'

module Bulkhead
  # For the checker, where nothing is counted: all plugins of pieces share one counter and one gauge.
  module MetricsHelperPatch
    Reliance.on 'Fluent::PluginHelper::Metrics', methods: %w[metrics_create]

    class << self
      def install = Fluent::PluginHelper::Metrics.prepend(self)
      def shared = @shared ||= {}
    end

    def metrics_create(**options)
      return super unless CurrentPiece.get

      counter = MetricsHelperPatch.shared[options[:prefer_gauge]] ||= super
      define_singleton_method(options[:name]) { counter.get } unless respond_to?(options[:name])
      counter
    end
  end
end
