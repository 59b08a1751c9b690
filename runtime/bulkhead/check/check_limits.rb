# frozen_string_literal: true

module Bulkhead
  # What the check of one piece may use.
  module CheckLimits
    CPU_SECONDS = Integer(ENV.fetch('BULKHEAD_CHECK_CPU_SECONDS', '10'))
    WALL_SECONDS = Float(ENV.fetch('BULKHEAD_CHECK_WALL_SECONDS', '22'))
    CONTAINER_BYTES = Integer(ENV.fetch('BULKHEAD_CHECK_MEMORY_LIMIT', 4 << 30))
    MOST_BYTES = 2 << 30
    # The other half is for Fluentd itself, and for the other pieces.
    PIECE_BYTES = [CONTAINER_BYTES / 2, MOST_BYTES].min

    def self.failed(message) = { 'outcome' => 'failed', 'message' => message }
  end
end
