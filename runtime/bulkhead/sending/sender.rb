# frozen_string_literal: true

require_relative '../chunks/chunk_records'
require_relative 'attempt'
require_relative 'protocols'
require_relative 'shipment'

module Bulkhead
  # Flushes one running Output's chunks so that each record is delivered, kept or rejected.
  # A flush that settles some records succeeds, and the rest become a new chunk. One that settles none fails.
  class Sender
    # So that a chunk of many requests neither counts as hung nor starts over after an edit.
    SECONDS = 10
    # A destination's Retry-After counts up to this.
    LONGEST_REST = 3600

    def initialize(output, retry_wait)
      @output = output
      @retry_wait = retry_wait
      @protocol = Protocols.of(output.plugin.config['@type'])
      @records = ChunkRecords.new(output.plugin)
      @refused = Set.new
      @rest_until = 0
    end

    # The seconds until the next flush may begin.
    def rest = [@rest_until - Bulkhead.now, 0].max

    # The block is the plugin's `write`.
    def call(chunk, &write)
      first = attempt(chunk, write) if @protocol.one_request?(chunk.size, ChunkPatch.plain_size(chunk))
      return accepted(chunk, first.lost) if first&.accepted?

      give_back(chunk, first) if first&.blocked?
      records = @records.read(chunk)
      records ? ship(chunk, records, first, write) : ship_whole(chunk, first, write)
    end

    private

    def attempt(chunk, write)
      try = Attempt.new(@protocol, chunk.size)
      try.call { @output.call_destination { write.call(chunk) } }.tap { rest_for(try.retry_after) }
    end

    def rest_for(seconds) = (@rest_until = Bulkhead.now + [seconds, LONGEST_REST].min if seconds)

    def accepted(chunk, lost)
      @accepting = true
      @output.delivered(chunk.size - lost)
      @output.dropped(lost, :refused)
    end

    # A chunk that is refused again, straight after another was accepted, is refused for its records.
    def proven?(chunk) = @accepting && @refused.delete?(chunk.unique_id)

    def ship(chunk, records, first, write)
      requests = first ? [records] : @protocol.requests(records)
      shipment = Shipment.new(requests, proven: proven?(chunk)) do |part|
        @records.as_chunk(part, chunk) { |piece| attempt(piece, write) }
      end
      run(shipment, first)
      give_back(chunk, shipment.obstacle) unless shipment.progress? || shipment.obstacle.nil?
      finish(chunk, shipment)
      @output.delivered(shipment.delivered)
    end

    def run(shipment, first)
      deadline = Bulkhead.now + SECONDS
      shipment.step(first) if first
      while shipment.more?
        break if shipment.progress? && (Bulkhead.now > deadline || @output.halting?)

        shipment.step
      end
    end

    def finish(chunk, shipment)
      remaining = shipment.remaining
      @records.enqueue(remaining, chunk)
      @output.reject(@records.decode(shipment.rejected, chunk)) if shipment.rejected.any?
      @output.dropped(shipment.lost, :refused)
      @accepting = remaining.empty? if shipment.accepted_any? || remaining.any?
      rest_for(@retry_wait) if shipment.obstacle&.kind == :passing && rest.zero?
    end

    # For a chunk whose records cannot be told apart.
    def ship_whole(chunk, first, write)
      outcome = first || attempt(chunk, write)
      return accepted(chunk, outcome.lost) if outcome.accepted?

      hopeless = %i[invalid impossible].include?(outcome.kind) && proven?(chunk)
      hopeless ? @output.dropped(chunk.size, :refused) : give_back(chunk, outcome)
    end

    # Fluentd retries the chunk after a plain error, and has it parked after an UnrecoverableError.
    def give_back(chunk, outcome)
      error = outcome.error
      raise Attempt.invalid?(error) ? Refusal.new(error.message) : error if outcome.kind == :passing

      @accepting = false
      @refused.clear if @refused.size > 10_000
      @refused << chunk.unique_id unless outcome.kind == :denied
      raise Fluent::UnrecoverableError, "#{"#{error.class}: " unless error.is_a?(Refusal)}#{error.message}"
    end
  end
end
