# frozen_string_literal: true

require 'zlib'
require_relative '../records/splitter'

module Bulkhead
  # The entries of a PackedForward message, plain or in gzip, as their bytes arrive.
  class Payload
    GZIP = 0x1f
    ZSTD = 0x28

    attr_reader :splitter, :left

    def initialize(length, first_byte)
      @left = length
      @splitter = Splitter.new
      @gzip = first_byte == GZIP
    end

    # Yields whenever the splitter has got more.
    def feed(bytes, &)
      @left -= bytes.bytesize
      return inflate(bytes, &) if @gzip

      splitter << bytes
      yield
    end

    # A message that ends within an entry must not be acknowledged.
    def finish
      cut_short = @inflater || splitter.whole < splitter.bytes.bytesize
      raise IOError, 'a forward message ends within a record' if cut_short
    end

    private

    # Senders may join several gzip members.
    def inflate(bytes)
      until bytes.empty?
        @inflater ||= Zlib::Inflate.new(Zlib::MAX_WBITS + 16)
        @inflater.inflate(bytes) do |plain|
          splitter << plain
          yield
        end
        break unless @inflater.finished?

        bytes = @inflater.flush_next_out
        @inflater = @inflater.close
      end
    end
  end
end
