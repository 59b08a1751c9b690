# frozen_string_literal: true

module Bulkhead
  # The sizes that follow from the pod's memory limit.
  module Bounds
    USUAL_MEMORY = 400_000_000
    # A pod without a limit is told its node's memory, which is not ours to fill.
    MEMORY_RANGE = (USUAL_MEMORY / 8)..(USUAL_MEMORY * 4)
    given = Integer(ENV.fetch('BULKHEAD_MEMORY_LIMIT', ''), 10, exception: false)
    MEMORY = (given&.positive? ? given : USUAL_MEMORY).clamp(MEMORY_RANGE)

    # `amount` is what suits the usual limit.
    def self.scaled(amount) = amount * MEMORY / USUAL_MEMORY

    CHUNK = scaled(8 << 20)
    # 16 MiB, and room for what a format adds to them.
    RECORD = [17 << 20, CHUNK].max
    # However short a record is, a flush spends this much on it, and a destination may answer for each.
    LEAST_RECORD = 128
    STAGED_CHUNKS = scaled(1024)
    # Queued chunks keep their files open too.
    OPEN_CHUNKS = 2 * STAGED_CHUNKS

    # What records cost in a flush. `bytes` are uncompressed.
    def self.weight(bytes, records) = [bytes, records * LEAST_RECORD].max
  end
end
