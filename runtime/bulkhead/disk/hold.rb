# frozen_string_literal: true

require_relative 'segment'

module Bulkhead
  # A queue on disk for records that have nowhere to go yet. Any thread may append; one at a time may replay.
  class Hold
    SEGMENT_BYTES = 4 << 20
    SEGMENT_SECONDS = 3600
    SMALL_BYTES = 256 << 10
    # One turn of replay, and the time that one slice of it should take.
    TURN = 0.1
    SLICE = 0.01
    LARGEST_SLICE = 1024

    attr_reader :lock

    # `prepare` makes the folder before anything is put in it.
    def initialize(dir, &prepare)
      @dir = dir
      @prepare = prepare
      @segments = Dir.exist?(dir) ? Segment.all(dir) : []
      @lock = Monitor.new
      @damaged = 0
    end

    def empty? = @segments.empty?
    def files = @segments.size
    def bytes = @segments.sum(&:bytes)

    # Whether new records queue behind the held ones, this long into replay.
    # If they always did, replay might never catch up.
    def keeps_order?(seconds) = !empty? && seconds < (bytes < SMALL_BYTES ? 5 : 2)

    def append(batch)
      lock.synchronize do
        @prepare.call
        @segments << (@open = Segment.create(@dir)) unless room_in_open?
        @open.append(batch)
      end
    end

    # One turn. The block says whether it took the slice; returns false when it refuses even a single record.
    # Slices start small and are paced, unless the block spends its time waiting and not computing.
    def replay(paced: true, &) # rubocop:disable Naming/PredicateMethod
      deadline = Bulkhead.now + TURN
      size = paced ? 1 : LARGEST_SLICE
      while Bulkhead.now < deadline && (head = peek(size))
        size = offer(*head, size, paced, &)
        return false if size.zero?
      end
      true
    end

    # Takes over what another hold has.
    def absorb(other)
      lock.synchronize do
        @prepare.call
        other.hand_over(@dir) { |segment| @segments << segment }
      ensure
        @segments.sort_by!(&:created_at)
      end
    end

    # Deletes the files last written before `time`, and returns how many records they had.
    def discard(before: Float::INFINITY)
      lock.synchronize { @segments.dup.sum { |segment| segment.written_at < before ? remove(segment) : 0 } }
    end

    def discard_oldest = lock.synchronize { empty? ? 0 : remove(@segments.first) }

    # How many records replay has found damaged since the last call.
    def collect_damaged = lock.synchronize { @damaged.tap { @damaged = 0 } }

    protected

    def hand_over(dir)
      lock.synchronize do
        @open = nil
        until empty?
          @segments.first.move(dir)
          yield @segments.shift
        end
      end
    end

    private

    def room_in_open?
      @open && @open.bytes < SEGMENT_BYTES && Time.now.to_f - @open.created_at < SEGMENT_SECONDS
    end

    def peek(size)
      lock.synchronize do
        until empty?
          batch = @segments.first.peek(size) { |lost| @damaged += lost }
          return [@segments.first, batch] if batch && !batch.empty?

          remove(@segments.first)
        end
      end
    end

    # Returns the size of the next slice. Rests in between, so that replay leaves the input most of the time.
    def offer(segment, batch, size, paced)
      started = Bulkhead.now
      return batch.size / 2 unless yield batch

      advance(segment, batch.size)
      spent = paced ? Bulkhead.now - started : 0
      sleep([spent, 1].min)
      spent < SLICE ? [size * 4, LARGEST_SLICE].min : [size / 2, 1].max
    end

    def advance(segment, count)
      lock.synchronize do
        next unless @segments.include?(segment)

        segment.advance(count)
        segment.finished? ? remove(segment) : segment.move
      end
    end

    def remove(segment)
      @open = nil if segment.equal?(@open)
      @segments.delete(segment).discard
    end
  end
end
