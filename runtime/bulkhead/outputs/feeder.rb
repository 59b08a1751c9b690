# frozen_string_literal: true

module Bulkhead
  # Hands records to a running Output.
  # It never waits for a destination, and never fails a turn for a bad record.
  class Feeder
    # These have no buffer and still return at once.
    # Any other such Output is fed from the hold, on a thread of its own.
    INSTANT = %w[relabel null].freeze
    UNFIT = 'the Output cannot format this record'
    Buffer = Fluent::Plugin::Buffer

    def initialize(output, slot)
      @output = output
      @slot = slot
      @plugin = output.plugin
      @buffer = output.buffer
      @instant = !@buffer && INSTANT.include?(@plugin.config['@type'])
      @lock = Mutex.new
      @opened_at = Bulkhead.now
    end

    def close = @lock.synchronize { @closed = true }

    def instant? = @instant
    def waits? = !@buffer && !@instant
    def age = Bulkhead.now - @opened_at

    # From a turn. Returns false when the batch has to be held.
    def offer(batch)
      return emit_at_once(batch) if @instant

      return false unless @buffer

      @slot.room_for?(batch.source) ? write(batch) : make_room.then { false }
    end

    # For an Output that `waits?`.
    def send_now(batch)
      @output.call_destination { @plugin.emit_events(batch.tag, batch.stream) }
      @output.delivered(batch.size)
      @output.flushed
      true
    rescue EncodingError, JSON::JSONError
      @slot.reject(batch, UNFIT) if batch.size == 1
      batch.size == 1
    end

    private

    # Takes no lock, since a label can lead back here.
    def emit_at_once(batch)
      return false if @closed || @slot.flow.host.dead_end?(@output.stage)

      @output.on_behalf_of(batch.source) { @plugin.emit_events(batch.tag, batch.stream) }
      @output.delivered(batch.size)
      true
    rescue NoMethodError
      raise unless @closed

      false
    end

    def write(batch)
      rejected = []
      taken = @lock.synchronize { !@closed && @output.running { write_to_buffer(batch, rejected) } }
      rejected.each { |single| @slot.reject(single, UNFIT) }
      taken
    end

    def write_to_buffer(batch, rejected)
      drops = @plugin.buffer_config.overflow_action == :drop_oldest_chunk
      raise Buffer::BufferOverflowError unless @buffer.storable? || drops

      @plugin.emit_events(batch.tag, batch.stream)
      true
    rescue Buffer::BufferOverflowError, SystemCallError, IOError
      make_room
      false
    rescue *ALL_ERRORS
      isolate(batch, rejected)
    end

    # The Output cannot format some record. The others go on.
    def isolate(batch, rejected)
      return rejected.push(batch) if batch.size == 1

      batch.singles.each { |single| @slot.keep(single) unless write_to_buffer(single, rejected) }
    end

    # This also closes the empty chunks that a failed write leaves behind.
    def make_room
      @output.hurry
    rescue StandardError
      nil
    end
  end
end
