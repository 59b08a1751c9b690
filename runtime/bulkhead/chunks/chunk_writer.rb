# frozen_string_literal: true

require_relative '../bounds'
require_relative '../patches/fluent_chunk'
require_relative '../patches/fluent_file_chunk'

module Bulkhead
  # Writes formatted records to as many new chunks of a buffer as they need.
  class ChunkWriter
    AT_ONCE = 256 << 10

    # Returns the chunks, which are not queued yet. After an error none is left.
    def self.write(buffer, metadata)
      writer = new(buffer, metadata)
      yield writer
      chunks = writer.finish
    ensure
      writer.discard unless chunks
    end

    def initialize(buffer, metadata)
      @buffer = buffer
      @metadata = metadata
      @chunks = []
      @pending = []
      @pending_bytes = 0
    end

    def <<(record)
      start_chunk unless @chunks.any? && Bounds.weight(@bytes + record.bytesize, @count + 1) <= Bounds::CHUNK
      @bytes += record.bytesize
      @count += 1
      @pending << record
      write_pending if (@pending_bytes += record.bytesize) >= AT_ONCE
    end

    def finish = @chunks.tap { write_pending }
    def discard = @chunks.each(&:purge)

    private

    def start_chunk
      write_pending
      @bytes = @count = 0
      @chunks << ChunkPatch.apply(FileChunkPatch.create(@buffer, @metadata.dup), @buffer.compress)
    end

    def write_pending
      return if @pending.empty?

      @chunks.last.append(@pending, compress: @buffer.compress)
      @chunks.last.commit
      @pending = []
      @pending_bytes = 0
    end
  end
end
