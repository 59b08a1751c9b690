# frozen_string_literal: true

require_relative 'depth_cutter'
require_relative 'splitter'

module Bulkhead
  # Unpacks `[time, record]` entries one by one, so that an odd one costs no other.
  class Entries
    # Where the next entry begins.
    attr_reader :offset

    def initialize(bytes, offset = 0)
      @bytes = bytes
      @offset = offset
    end

    def finished? = @offset >= @bytes.bytesize

    # Whether some entry that was read is not as its bytes have it.
    def mended? = @mended

    # nil for an entry that cannot be unpacked.
    def read
      @unpacker ||= new_unpacker.feed(@bytes.byteslice(@offset..))
      entry = @unpacker.read
      @offset = @bytes.bytesize - @unpacker.buffer.size
      entry
    rescue StandardError
      mend
    end

    private

    # Records mostly have the same keys, which would each be looked up among all of Ruby's frozen strings.
    def new_unpacker = Fluent::MessagePackFactory.msgpack_unpacker(key_cache: true)

    def mend
      @mended = true
      @unpacker = nil
      splitter = Splitter.new(@bytes.byteslice(@offset..))
      bytes = splitter.next? ? splitter.take : splitter.bytes
      @offset += bytes.bytesize
      new_unpacker.feed(DepthCutter.cut(bytes)).read
    rescue StandardError
      nil
    end
  end
end
