# frozen_string_literal: true

# Each of an Output's twenty counters is a plugin with a class and a configuration of its own. Together they
# are about a third of a running Flow's memory, and most of what an Output's check costs.

require_relative '../pieces/current_piece'
require_relative '../reliance'

module Bulkhead
  # Gives the plugins of pieces plain numbers, unless `<system>` names a plugin for metrics.
  module MetricsHelperPatch
    Reliance.on 'Fluent::PluginHelper::Metrics', methods: %w[metrics_create system_config]

    # A counter or a gauge. Only a gauge can be set back.
    class Number
      def initialize(gauge)
        @gauge = gauge
        @value = 0
        @lock = Mutex.new
      end

      def get = @value
      def add(amount) = @lock.synchronize { @value += amount }
      def sub(amount) = add(-amount)
      def inc = add(1)
      def dec = add(-1)
      def set(value) = @lock.synchronize { @value = value if @gauge || value >= @value }
    end

    def metrics_create(name:, prefer_gauge: false, **)
      return super if CurrentPiece.get.nil? || system_config.metrics

      number = Number.new(prefer_gauge)
      define_singleton_method(name) { number.get } unless respond_to?(name)
      number
    end

    Fluent::PluginHelper::Metrics.prepend(self)
  end
end
