# frozen_string_literal: true

require_relative 'packed_records'
require_relative 'payload'

module Bulkhead
  # Reads one connection's forward messages without unpacking their records, or keeping a whole message.
  # A large message comes out as several PackedForward ones, of which only the last asks for the
  # acknowledgement.
  class Framer
    # `on_oversized` gets the namespace and tag of a record that was left out. The block gets each message,
    # and whether that is the last of what was sent as one.
    def initialize(on_oversized, &on_message)
      @on_oversized = ->(namespace) { on_oversized.call(namespace, @message.first) }
      @on_message = on_message
      @input = Splitter.new
      @state = :head
    end

    def feed(data)
      @input << data.b
      nil while step
    end

    def buffered = [@input, @payload&.splitter].compact.sum { |splitter| splitter.bytes.bytesize }

    private

    # Returns nil or false when it needs more bytes.
    def step
      case @state
      when :head then read_head
      when :other then value { |message| finish(message) }
      when :tag then value { |tag| begin_message(tag) }
      when :body then read_body
      when :entries then read_entries
      when :payload then read_payload
      when :rest then @left.zero? ? finish(last_message) : value { |part| add(part) }
      end
    end

    # A handshake, for one, has more parts than a message with records.
    def read_head
      first = @input.bytes.getbyte(0) or return
      return @state = :other unless first.between?(0x92, 0x94)

      @input.take(1)
      @left = first - 0x90
      @state = :tag
    end

    def value
      whole = @input.next?
      size = whole ? @input.whole : @input.bytes.bytesize
      too_large = size > PackedRecords::RECORD_BYTES || @input.parts > PackedRecords::RECORD_VALUES
      raise IOError, 'a forward message has a part that is too large' if too_large
      return unless whole

      yield Fluent::MessagePackFactory.msgpack_unpacker.feed(@input.take).read
      true
    end

    def add(part)
      @message << part
      @left -= 1
    end

    def begin_message(tag)
      @message = []
      add(tag)
      @state = :body
    end

    def read_body
      first = @input.bytes.getbyte(0) or return
      case first
      when 0x90..0x9f, 0xdc, 0xdd then stated(first, 0x90) { |header, count| begin_entries(header, count) }
      when 0xa1..0xbf, 0xc4..0xc6, 0xd9..0xdb
        stated(first, 0xa0) { |header, length| begin_payload(header, length) }
      else @state = :rest
      end
    end

    # Yields the size of the body's header, and the length that it states.
    def stated(first, base)
      width = Splitter::LENGTHS[first]&.first or return yield 1, first - base
      return if @input.bytes.bytesize <= width

      yield 1 + width, @input.bytes.byteslice(1, width).unpack1('H*').to_i(16)
    end

    def begin_entries(header, count)
      @input.take(header)
      @entries = count
      begin_records(@input, :entries)
    end

    def begin_payload(header, length)
      return @state = :rest if length.zero?

      first = @input.bytes.getbyte(header) or return
      return @state = :rest if first == Payload::ZSTD

      @input.take(header)
      @payload = Payload.new(length, first)
      begin_records(@payload.splitter, :payload)
    end

    def begin_records(splitter, state)
      @records = PackedRecords.new(splitter, @on_oversized) do |bytes, count|
        @on_message.call([@message.first, bytes, { 'size' => count }], false)
      end
      @state = state
    end

    def read_entries = (end_records if (@entries -= @records.pass(@entries)).zero?)

    def read_payload
      @payload.feed(@input.take([@payload.left, @input.bytes.bytesize].min)) { @records.pass }
      return unless @payload.left.zero?

      @payload.finish
      end_records
    end

    def end_records
      bytes, @count = @records.rest
      add(bytes)
      @records = @payload = nil
      @state = :rest
    end

    def last_message
      return @message unless @count

      tag, bytes, options = @message
      [tag, bytes, (options.is_a?(Hash) ? options : {}).except('compressed').merge('size' => @count)]
    end

    def finish(message)
      @message = @count = nil
      @on_message.call(message, true)
      @state = :head
    end
  end
end
