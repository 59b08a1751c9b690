# frozen_string_literal: true

module Bulkhead
  # Frees what the intake has read. Ruby would let 16 MiB of that pile up first.
  module Garbage
    MOST_BYTES = 6 << 20
    # A string of each of these lengths takes a slot in one of Ruby's pools of 40, 80 and 160 bytes.
    LENGTHS = [1, 40, 100].freeze

    class << self
      def collect_if_due
        return if GC.stat(:malloc_increase_bytes) < MOST_BYTES

        GC.start(full_mark: false)
        grow_heap if GC.latest_gc_info(:major_by) == :nofree
      end

      private

      # A heap that is collected early never fills, so it never grows. Ruby would then find too few free slots
      # each time, and make every fourth collection a full one.
      def grow_heap
        spare = LENGTHS.each_with_index.map do |length, pool|
          Array.new(GC.stat_heap(pool, :heap_eden_slots) * 2 / 5) { ' ' * length }
        end
        spare.each(&:clear)
      end
    end
  end
end
