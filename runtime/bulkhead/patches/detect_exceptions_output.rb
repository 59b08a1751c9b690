# frozen_string_literal: true

# At shutdown detect_exceptions waits for its timer's next turn, which would make `try` slow.

require_relative '../reliance'

module Bulkhead
  # Ends that timer.
  module DetectExceptionsOutputPatch
    RELIANCE = Reliance.on 'Fluent::DetectExceptionsOutput', methods: %w[multiline_flush_interval],
                                                             variables: %i[@thread]

    def self.stop_timer(plugin)
      return unless plugin.multiline_flush_interval

      RELIANCE.verify_variables(plugin).instance_variable_get(:@thread).kill
    end
  end
end
