# frozen_string_literal: true

# Fluentd's monitors know only the plugins at its root.

require_relative '../reliance'

module Bulkhead
  # Adds the hosted plugins.
  module MonitorAgentInputPatch
    Reliance.on 'Fluent::Plugin::MonitorAgentInput', from: 'fluent/plugin/in_monitor_agent',
                                                     methods: ['all_plugins()', 'get_monitor_info']

    class << self
      attr_reader :metrics

      def install(metrics)
        @metrics = metrics
        Fluent::Plugin::MonitorAgentInput.prepend(self)
      end
    end

    def all_plugins = super + MonitorAgentInputPatch.metrics.plugins

    # A plugin may stop while it is being read, and an error would end the monitor's timer for good.
    def get_monitor_info(*)
      super
    rescue NoMethodError
      {}
    end
  end
end
