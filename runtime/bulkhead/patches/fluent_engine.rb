# frozen_string_literal: true

# The host waits for its shards inside `start`, and Fluentd tells no plugin of a SIGTERM that comes then.

require_relative '../reliance'

module Bulkhead
  # Reads the engine's state.
  module EnginePatch
    Reliance.on 'Fluent::EngineClass', variables: %i[@engine_stopped], sample: -> { Fluent::Engine }

    def self.stopping? = Fluent::Engine.instance_variable_get(:@engine_stopped)
  end
end
