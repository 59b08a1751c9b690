# frozen_string_literal: true

module Bulkhead
  # Why one Flow is losing records, for as long as that is worth reporting.
  class Losses
    REASONS = {
      budget: 'the namespace is over its disk budget',
      volume: 'the buffer volume is nearly full, and the namespace has more than its fair share of it',
      expired: 'held records waited for too long',
      damaged: 'records were damaged on the buffer volume',
      purged: 'an administrator purged held records',
      stranded: 'an Output that the Flow no longer has could not deliver its records in time',
      refused: 'the destination keeps refusing some records while it accepts others',
      oversized: 'a record is larger than 16 MiB',
      retries: 'an Output used up its retry_max_times or retry_timeout',
      overflow: "an Output's buffer is full, and its overflow_action is drop_oldest_chunk",
      rejected: 'filters reject more records than there is room to keep',
      cycle: 'labels lead in a circle'
    }.freeze

    def initialize(seconds)
      @seconds = seconds
    end

    # Returns whether the report has changed.
    # A shared Flow names the first namespace that it lost records of.
    def note(reason, namespace = nil)
      changed = message.nil? || @reason != reason
      @message = "#{"namespace #{namespace.inspect}: " if namespace}#{REASONS.fetch(reason)}" if changed
      @reason = reason
      @at = Bulkhead.now
      changed
    end

    def message = (@message if @at && Bulkhead.now - @at < @seconds)
  end
end
