# frozen_string_literal: true

# Plugins expect one of Fluentd's routers, and nothing that a hosted plugin emits may reach Fluentd's root.

require_relative '../reliance'

module Bulkhead
  # The only router that a hosted plugin sees.
  class PluginRouter < Fluent::EventRouter
    Reliance.on 'Fluent::EventRouter',
                methods: ['initialize(default_collector, emit_error_handler)', 'emit_stream(tag, es)']

    # `listener` takes what is emitted and rejected, resolves labels, and hears of threads that died.
    attr_reader :listener

    def initialize(listener)
      super(listener, listener)
      @listener = listener
    end

    def label(name) = listener.label(name)
    def emit_stream(tag, stream) = intercept(tag, stream) { |given| super(tag, given) }

    private

    # For subclasses. Sees all that is emitted, and the block routes it as Fluentd would.
    def intercept(_tag, stream) = yield stream
  end
end
