# frozen_string_literal: true

# Fluentd ends the process when a plugin's thread raises, and waits for threads that do not stop.

require_relative '../reliance'

module Bulkhead
  # Extends every hosted plugin.
  module ThreadHelperPatch
    Reliance.on 'Fluent::PluginHelper::Thread', from: 'fluent/plugin_helper/thread',
                                                methods: ['thread_create(title)', '_threads']

    def self.apply(plugin) = plugin.extend(self)
    def self.threads_of(plugin) = plugin.is_a?(Fluent::PluginHelper::Thread) ? plugin._threads.values : []

    def thread_create(title)
      router = context_router
      super do
        yield
      rescue *ALL_ERRORS => e
        router.listener.thread_died(e)
      end
    end
  end
end
