# frozen_string_literal: true

# Fluentd limits a compressed chunk by its compressed size, and most plugins unpack all of it to flush it.

require_relative '../reliance'
require_relative '../bounds'
require_relative '../chunks/compression'

module Bulkhead
  # Extends a compressed chunk, so that it knows its plain size.
  module ChunkPatch
    Reliance.on 'Fluent::Plugin::Buffer::Chunk',
                from: 'fluent/plugin/buffer/chunk',
                methods: ['concat(bulk, records)', 'commit()', 'rollback()', 'append', 'open']

    class << self
      # For a new chunk.
      def apply(chunk, compression)
        compression == :text ? chunk : chunk.extend(self).bulkhead_start(0, compression)
      end

      # For one that nothing is added to.
      def weigh(chunk, bytes) = bytes > chunk.bytesize ? chunk.extend(self).bulkhead_start(bytes, nil) : chunk

      def plain_size(chunk) = chunk.is_a?(self) ? chunk.bulkhead_plain_size : chunk.bytesize
      def weight(chunk) = Bounds.weight(plain_size(chunk), chunk.size)
    end

    attr_reader :bulkhead_plain_size

    def bulkhead_start(bytes, compression)
      @bulkhead_plain_size = @bulkhead_committed = bytes
      @bulkhead_compression = compression
      self
    end

    def concat(bulk, _records)
      super.tap { @bulkhead_plain_size += Compression.plain_size(bulk, @bulkhead_compression) }
    end

    def commit = super.tap { @bulkhead_committed = @bulkhead_plain_size }
    def rollback = super.tap { @bulkhead_plain_size = @bulkhead_committed }
  end
end
