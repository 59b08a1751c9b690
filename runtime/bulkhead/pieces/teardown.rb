# frozen_string_literal: true

require_relative '../patches/fluent_thread_helper'

module Bulkhead
  # Stops plugins in whatever state they are, within a deadline. Fluentd's own shutdown can wait for ever.
  module Teardown
    STEPS = %i[stop before_shutdown shutdown after_shutdown close terminate].freeze
    DEADLINE = 5

    class << self
      def call(plugins)
        closer = Thread.new do
          Bulkhead.killable { STEPS.product(plugins) { |step, plugin| attempt(plugin, step) } }
        end
        kill([closer]) unless closer.join(DEADLINE)
        kill(plugins.flat_map { |plugin| ThreadHelperPatch.threads_of(plugin) })
      end

      # A thread inside a native call dies only when that returns.
      def kill(threads) = threads.each(&:kill).each { |thread| thread.join(1) }

      # A plugin that never started fails most of its steps, and the rest must still run.
      def attempt(plugin, step)
        plugin.public_send(step)
      rescue *ALL_ERRORS
        nil
      end
    end
  end
end
