# frozen_string_literal: true

require_relative 'segment'

module Bulkhead
  # Records that a filter may still be keeping in memory. They are hold files that this process does not
  # replay. After a crash the next one finds them as any others.
  class Journal
    SEGMENT_BYTES = 256 << 10
    SEGMENT_SECONDS = 10

    # `prepare` makes the folder before anything is put in it.
    def initialize(dir, lock, &prepare)
      @dir = dir
      @lock = lock
      @prepare = prepare
      @segments = []
    end

    def empty? = @segments.empty?
    def bytes = @segments.sum(&:bytes)

    def append(batch)
      @lock.synchronize do
        @prepare.call
        last = @segments.last
        room = last && last.bytes < SEGMENT_BYTES && Time.now.to_f - last.created_at < SEGMENT_SECONDS
        @segments << Segment.create(@dir) unless room
        @segments.last.append(batch)
      end
    end

    # Deletes the files last written before `time`.
    def forget(before: Float::INFINITY)
      @lock.synchronize { @segments.shift.delete while !empty? && @segments.first.written_at < before }
    end

    # The time before which lines have to go for the journal to shrink to half.
    def middle = @segments[@segments.size / 2]&.written_at

    def hand_over = @lock.synchronize { @segments.slice!(0..) }
  end
end
