# frozen_string_literal: true

require_relative '../patches/fluent_chunk'
require_relative 'answer'
require_relative 'flush_gate'

module Bulkhead
  # Brings the chunks of one running Output to its flush threads: checked, and each in its turn.
  class Flushes
    # The Output's flush got no answer, and others needed its memory.
    class CutOff < StandardError; end

    # After `patience` seconds a flush counts as slow. The block restarts the Output, and gets the cause.
    def initialize(buffer, account, health, patience, gate: FlushGate::PROCESS, &on_cut_off)
      @buffer = buffer
      @account = account
      @health = health
      @patience = patience
      @gate = gate
      @on_cut_off = on_cut_off
    end

    # No flush begins after this.
    def close = @closed = true

    def with_next_chunk
      chunk = next_chunk or return
      flush = FlushGate::Flush.new(self, @account, ChunkPatch.weight(chunk), patience)
      @gate.enter(flush, slow: @health.problem? || @health.slow_flush) { !@closed }
      return @buffer.takeback_chunk(chunk.unique_id) if @closed

      Answer.to_flush(flush.weight) { yield chunk }
      @health.slow_flush = (flush.age if flush.age > @patience) unless @closed
    ensure
      @gate.leave(flush) if flush
    end

    # The plugin's connections are in no known state afterwards, so the whole Output starts anew.
    def cut_off(flush)
      return if @closed

      close
      @health.slow_flush = [flush.age, @health.slow_flush].compact.max
      @on_cut_off.call(CutOff.new('the destination does not answer, and other flushes are waiting'))
    end

    private

    # It doubles each time, so a destination that is only slow gets its chunk in the end.
    def patience = @health.slow_flush ? 2 * @health.slow_flush : @patience

    def next_chunk
      until @closed
        chunk = @buffer.dequeue_chunk or return
        return chunk if @buffer.bulkhead_check(chunk) { @closed }
      end
    end
  end
end
