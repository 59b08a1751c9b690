# frozen_string_literal: true

# Fluentd has no interface for flushing a part of a chunk.

require_relative '../reliance'

module Bulkhead
  # Makes a chunk that a plugin can `write` in the place of another.
  module MemoryChunkPatch
    Reliance.on 'Fluent::Plugin::Buffer::MemoryChunk',
                from: 'fluent/plugin/buffer/memory_chunk',
                methods: ['initialize(metadata, ...)', 'append', 'commit', 'purge']
    Reliance.on 'Fluent::ChunkMessagePackEventStreamer', from: 'fluent/event', methods: %w[msgpack_each]

    def self.holding(records, like, compress)
      chunk = Fluent::Plugin::Buffer::MemoryChunk.new(like.metadata, compress:)
      chunk.append(records, compress:)
      chunk.commit
      streamer = Fluent::ChunkMessagePackEventStreamer
      like.is_a?(streamer) ? chunk.extend(streamer) : chunk
    end
  end
end
