# frozen_string_literal: true

# Parked chunks wait outside any buffer, and Fluentd has no interface for reading or writing such a file.

require_relative '../reliance'

module Bulkhead
  # Opens and makes chunk files.
  module FileChunkPatch
    Reliance.on(
      'Fluent::Plugin::Buffer::FileChunk',
      from: 'fluent/plugin/buffer/file_chunk', constants: %i[FileChunkError],
      methods: ['initialize(metadata, path, mode, ...)', 'path', 'commit', 'close', 'purge', 'raw_create_at'],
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
      # `metadata` is filled in from the file.
      def open(path, metadata = Fluent::Plugin::Buffer::Metadata.new(nil, nil, nil), compress: :text)
        FileChunk.new(metadata, path, :queued, compress:)
      end

      # Outside the budget, for records that the buffer has already.
      def create(buffer, metadata)
        perm = buffer.file_permission || buffer.system_config.file_permission
        FileChunk.new(metadata, buffer.path, :create, perm:, compress: buffer.compress)
      end
    end
  end
end
