# frozen_string_literal: true

require 'fluent/plugin_helper/event_emitter'

module Bulkhead
  # The only router that a hosted plugin sees. Nothing that it emits can reach Fluentd's root.
  class PluginRouter < Fluent::EventRouter
    # Resolves labels through the wiring, also for nested plugins and also after `configure`.
    module Labels
      def event_emitter_router(name)
        name && context_router.is_a?(PluginRouter) ? context_router.label(name) : super
      end
    end
    Fluent::PluginHelper::EventEmitter.prepend(Labels)

    # `listener` takes what is emitted and rejected, resolves labels, and hears of threads that died.
    attr_reader :listener

    def initialize(listener)
      super(listener, listener)
      @listener = listener
    end

    def label(name) = listener.label(name)
  end
end
