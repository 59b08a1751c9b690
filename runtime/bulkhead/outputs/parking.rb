# frozen_string_literal: true

require_relative '../patches/fluent_file_chunk'
require_relative '../work/backoff'

module Bulkhead
  # Moves chunks between a running buffer and the slot's parked ones, which wait outside it with no
  # open files.
  class Parking
    AT_ONCE = 16

    def initialize(folder, buffer, retry_wait)
      @folder = folder
      @buffer = buffer
      @retries = Backoff.new(retry_wait, 60)
    end

    def due? = @buffer && !@folder.parked_chunks.empty? && @retries.due? && @buffer.queue.size < AT_ONCE

    def delivered
      @retries.reset unless @accepting
      @accepting = true
    end

    def refused(chunk)
      @accepting = false
      @retries.failed if @retries.due?
      keep(chunk)
    end

    def unpark
      @folder.parked_chunks.first(AT_ONCE).each { |parked| enqueue(@folder.buffer_path.take(parked.path)) }
    ensure
      @folder.recount
    end

    private

    def keep(chunk)
      @folder.claim
      @folder.hold.lock.synchronize { @folder.parked.take(chunk.path, copy: true) }
      @folder.recount
    end

    def enqueue(path)
      @buffer.bulkhead_enqueue_file(path)
    rescue FileChunkPatch::Unreadable, Errno::ENOENT
      @folder.parked.discard(path)
    end
  end
end
