# frozen_string_literal: true

# Parked chunks wait outside any buffer, and Fluentd has no interface for reading or writing such a file.

require_relative '../reliance'

module Bulkhead
  # Opens and writes chunk files.
  module FileChunkPatch
    Reliance.on(
      'Fluent::Plugin::Buffer::FileChunk',
      from: 'fluent/plugin/buffer/file_chunk', constants: %i[FileChunkError],
      methods: ['initialize(metadata, path, mode, ...)', 'path', 'concat', 'commit', 'close'],
      behaviour: {
        'name its files <prefix>.<b or q><id>.<suffix>' => lambda do
          chunks = Fluent::Plugin::Buffer::FileChunk
          id = "\x11" * 16
          staged = chunks.generate_stage_chunk_path('a.*.z', id)
          [staged, chunks.generate_queued_chunk_path(staged, id)] == ["a.b#{'1' * 32}.z", "a.q#{'1' * 32}.z"]
        end
      }
    )
    Reliance.on 'Fluent::Plugin::Buffer::Metadata', methods: ['initialize(timekey, tag, variables)']

    FileChunk = Fluent::Plugin::Buffer::FileChunk
    Unreadable = FileChunk::FileChunkError

    class << self
      def on_disk?(chunk) = chunk.is_a?(FileChunk)

      # `metadata` is filled in from the file.
      def open(path, metadata = Fluent::Plugin::Buffer::Metadata.new(nil, nil, nil), compress: :text)
        FileChunk.new(metadata, path, :queued, compress:)
      end

      def write(chunk, pattern, compression)
        copy = FileChunk.new(chunk.metadata.dup, pattern, :create)
        copy.concat(chunk.read(compressed: compression).dup, chunk.size)
        copy.commit
      ensure
        copy&.close
      end
    end
  end
end
