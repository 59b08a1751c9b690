# frozen_string_literal: true

# Plugins that retry inside `configure` keep the error to themselves, so only a trace can see it.

require_relative '../reliance'

module Bulkhead
  # Sees errors that are raised and rescued.
  module TracePointPatch
    Reliance.on 'TracePoint', methods: %w[enable raised_exception]

    # Calls `listener` with each error that this thread raises inside the block.
    def self.on_raise(listener, &)
      trace = TracePoint.new(:raise) { |point| listener.call(point.raised_exception) }
      trace.enable(target_thread: Thread.current, &)
    end
  end
end
