# frozen_string_literal: true

require_relative '../bounds'
require_relative '../disk/damaged_files'
require_relative 'chunk_meta'
require_relative 'chunk_records'
require_relative 'chunk_writer'

module Bulkhead
  # Makes chunks that a buffer finds on disk fit to flush. They may be damaged, or be from a time or a
  # pod that allowed larger ones.
  class Salvage
    # The block hears of how many records are lost.
    def initialize(plugin, &on_damage)
      @plugin = plugin
      @buffer = plugin.buffer
      @records = ChunkRecords.new(plugin)
      @on_damage = on_damage
    end

    # Before Fluentd opens a chunk, since it gives up on one with a bad `.meta`.
    # Returns nil when there is nothing to open.
    def prepare(path)
      meta = ChunkMeta.read(path)
      if File.empty?(path)
        FileUtils.rm_f([path, "#{path}.meta"])
        @on_damage.call(meta[:s]) if meta
        return
      end
      ChunkMeta.write(path, keys_of(path)) unless meta
      path
    end

    # Before its first flush, so that a start does not read the whole backlog. Returns the chunk if it
    # will do. Otherwise its records are now in new ones at the head of the queue.
    # The block is asked now and then whether to give up.
    def check(chunk, &)
      chunk.open(compressed: @buffer.compress) do |io|
        reader = @records.reader(io)
        fit?(chunk, reader, &) ? chunk : rewrite(chunk, reader, &)
      rescue ChunkReader::Opaque, SystemCallError, Fluent::Plugin::Buffer::BufferOverflowError
        ChunkPatch.weigh(chunk, reader.plain_size)
      end
    end

    private

    def fit?(chunk, reader)
      bytes = count = 0
      reader.each_record do |record|
        raise ChunkReader::Opaque if yield

        return false unless @records.sound?(record)

        bytes += record.bytesize
        count += 1
      end
      ChunkPatch.weigh(chunk, bytes)
      whole = !reader.torn? && chunk.size.between?(1, count)
      whole && (count == 1 || Bounds.weight(bytes, count) <= Bounds::CHUNK)
    end

    # What is torn behind all the records that the `.meta` knows of was never acknowledged.
    def rewrite(chunk, reader)
      parts = ChunkWriter.write(@buffer, chunk.metadata) do |writer|
        reader.each_record do |record|
          raise ChunkReader::Opaque if yield

          writer << record if @records.sound?(record)
        end
      end
      least = chunk.size.zero? && reader.torn? ? 1 : 0 # rubocop:disable Style/ZeroLengthPredicate
      lost = [chunk.size - parts.sum(&:size), least].max
      DamagedFiles.set_aside(chunk.path) if lost.positive?
      @on_damage.call(lost)
      @buffer.bulkhead_enqueue_first(parts)
      @buffer.purge_chunk(chunk.unique_id)
      nil
    end

    # All records of a chunk have the same keys, so the first one tells them, but for the tag.
    def keys_of(path)
      time, fields = first_record(path)
      @plugin.metadata(ChunkRecords::TAG, time || File.mtime(path).to_i, fields || {}).to_h
    end

    def first_record(path)
      @records.parse(File.open(path, 'rb') { |io| @records.reader(io).enum_for(:each_record).first })
    rescue StandardError
      []
    end
  end
end
