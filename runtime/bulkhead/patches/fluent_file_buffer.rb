# frozen_string_literal: true

# Fluentd finds a buffer's chunks with a pattern so wide that `sink` would also take those of `sink.v2`.
# It gives up on one with a bad `.meta`, and flushes the others whatever is in them.

require_relative '../reliance'
require_relative '../disk/buffer_path'
require_relative 'fluent_file_chunk'

module Bulkhead
  # Extends a hosted file buffer.
  module FileBufferPatch
    Reliance.on 'Fluent::Plugin::FileBuffer',
                from: 'fluent/plugin/buf_file',
                methods: ['escaped_patterns(patterns)', 'resume()', 'path', 'file_permission']

    def self.apply(buffer, salvage) = buffer.extend(self).bulkhead_salvage = salvage

    attr_writer :bulkhead_salvage

    def resume
      BufferPath.from_pattern(path).chunks.each { |found| @bulkhead_salvage.prepare(found) }
      super.tap { |stage, queue| @bulkhead_unchecked = (stage.values + queue).to_set(&:unique_id) }
    end

    def bulkhead_enqueue_file(path)
      return unless @bulkhead_salvage.prepare(path)

      chunk = FileChunkPatch.open(path, new_metadata, compress:)
      synchronize { @bulkhead_unchecked << chunk.unique_id }
      enqueue_unstaged_chunk(chunk)
    end

    # Returns the dequeued chunk, or nil if others have taken its place.
    def bulkhead_check(chunk, &give_up)
      return chunk unless synchronize { @bulkhead_unchecked.delete?(chunk.unique_id) }

      owner.bulkhead.running { @bulkhead_salvage.check(chunk, &give_up) }
    end

    def bulkhead_enqueue_first(chunks)
      synchronize do
        # Only a staged chunk gets the file name of a queued one.
        chunks.each { |chunk| enqueue_unstaged_chunk(chunk.staged!) }
        queue.rotate!(-chunks.size)
      end
    end

    private

    def escaped_patterns(patterns) = patterns.map { |pattern| BufferPath.from_pattern(pattern).glob }
  end
end
