# frozen_string_literal: true

require_relative '../patches/fluent_memory_chunk'
require_relative '../records/batch'
require_relative 'chunk_reader'
require_relative 'chunk_writer'

module Bulkhead
  # Takes an Output's chunks apart into records as its plugin formats them, and makes chunks of those.
  class ChunkRecords
    # For records whose chunk has no tag.
    TAG = 'bulkhead.recovered'

    def initialize(plugin)
      @plugin = plugin
      @buffer = plugin.buffer
    end

    def reader(io) = ChunkReader.new(io, @buffer.compress, sample)

    # Nil when the ends of the records cannot be told.
    def read(chunk)
      chunk.open(compressed: @buffer.compress) do |io|
        each = reader(io)
        records = each.enum_for(:each_record).to_a
        records unless each.torn? || records.empty?
      end
    rescue ChunkReader::Opaque
      nil
    end

    def as_chunk(records, like)
      chunk = MemoryChunkPatch.holding(records, like, @buffer.compress)
      yield chunk
    ensure
      chunk&.purge
    end

    # At the head of the queue.
    def enqueue(records, like)
      parts = ChunkWriter.write(@buffer, like.metadata) { |writer| records.each { writer << _1 } }
      @buffer.bulkhead_enqueue_first(parts)
    end

    # A Batch of what the formatted records still tell.
    def decode(records, chunk)
      stream = records.map { |record| parse(record).then { |time, fields| [time || Fluent::EventTime.now, fields] } }
      Batch.from_stream(chunk.metadata.tag || TAG, stream)
    end

    # The time, if the record has one, and its fields. Text that is no JSON object becomes the `message`.
    def parse(record)
      values = Framing::PACKED_START.match?(record) ? [unpack(record)].flatten(1) : [record]
      [values.grep(Fluent::EventTime).first,
       values.grep(Hash).first || fields_in(values.grep(String).first.to_s)]
    end

    # Chunks have no checksums, so this finds only damage that no format of the Output could have written.
    def sound?(record)
      return !record.match?(/[\x00-\x08]/n) if sample.start_with?('{')
      return true unless Framing::PACKED_START.match?(sample)
      return unpack(record).is_a?(Enumerable) if @plugin.implement?(:custom_format)

      unpack(record) in [Numeric | Fluent::EventTime, Hash]
    rescue StandardError
      false
    end

    private

    def unpack(record) = Fluent::MessagePackFactory.msgpack_unpacker.feed(record).read

    def fields_in(text)
      JSON.parse(text.b[/\{.*\}/mn].to_s)
    rescue JSON::ParserError, EncodingError
      { 'message' => text.chomp.force_encoding(Encoding::UTF_8) }
    end

    def sample
      @sample ||= begin
        packed = !@plugin.implement?(:custom_format) || @plugin.formatted_to_msgpack_binary
        (packed ? [].to_msgpack : @plugin.format(TAG, Fluent::EventTime.now, { 'message' => 'sample' })).b
      rescue StandardError
        ''.b
      end
    end
  end
end
