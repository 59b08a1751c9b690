# frozen_string_literal: true

require_relative 'segment'

module Bulkhead
  # A queue on disk for records that have nowhere to go yet. Any thread may append; one at a time may replay.
  class Hold
    SEGMENT_BYTES = 4 << 20
    SEGMENT_SECONDS = 3600
    SMALL_BYTES = 256 << 10
    ORDER_SECONDS = 2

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
    # What has been replayed does not count, or it would be there twice: here and in a buffer.
    def bytes = @segments.sum(&:waiting)
    def oldest = @segments.first&.created_at
    def records = @segments.dup.sum { |segment| lock.synchronize { segment.records } }

    # Whether new records queue behind the held ones, this long into replay.
    # Behind a large hold they would be late for as long as its replay takes.
    # What its own replay brings back, by a cycle of labels, would go round for ever.
    def keeps_order?(seconds)
      !empty? && !@replayer.equal?(Thread.current) && (seconds < ORDER_SECONDS || bytes < SMALL_BYTES)
    end

    def append(batch)
      lock.synchronize do
        @prepare.call
        @segments << (@open = Segment.create(@dir)) unless room_in_open?
        @open.append(batch)
      end
    end

    # Offers the next slice to the block, which says whether it took it.
    # Returns false when it refuses even a single record.
    def replay(pace)
      segment, cut = peek(pace.size)
      return true unless cut

      @replayer = Thread.current
      taken = cut.batch.empty? || pace.measure(cut.entries) { yield cut.batch }
      advance(segment, cut) if taken
      taken || cut.entries > 1 ? true : false
    ensure
      @replayer = nil
    end

    # Takes up files that are in its folder already.
    def take_up(segments) = lock.synchronize { @segments.concat(segments).sort_by!(&:created_at) }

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
          cut = @segments.first.peek(size) { |lost| @damaged += lost }
          return [@segments.first, cut] if cut

          remove(@segments.first)
        end
      end
    end

    def advance(segment, cut)
      lock.synchronize do
        next unless @segments.include?(segment)

        segment.advance(cut)
        segment.finished? ? remove(segment) : segment.move
      end
    end

    def remove(segment)
      @open = nil if segment.equal?(@open)
      @segments.delete(segment).discard
    end
  end
end
