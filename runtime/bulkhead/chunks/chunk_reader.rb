# frozen_string_literal: true

require_relative '../bounds'
require_relative 'compression'
require_relative 'framing'

module Bulkhead
  # Goes through the records of a chunk's file, with little of it in memory.
  class ChunkReader
    # The ends of the records cannot be told.
    class Opaque < StandardError; end

    # What may still follow a record that looks whole: a line break and a comma.
    TRAILER = 2

    # `sample` is a record as the Output formats it.
    def initialize(io, compression, sample)
      @io = io
      @compression = compression
      @sample = sample
    end

    # Whether the last reading met something that is no whole record.
    def torn? = @torn

    def plain_size = enum_for(:each_block).sum(&:bytesize)

    def each_record(&)
      framing = find_framing
      rest = ''.b
      wanted = 0
      each_block do |block|
        next if (rest << block).bytesize < wanted

        rest = take(framing, rest, rest.bytesize - TRAILER, &)
        raise Opaque if rest.bytesize > Bounds::RECORD

        # Or a long record would be searched anew for each block.
        wanted = [2 * rest.bytesize, Bounds::RECORD + Compression::BLOCK].min
      end
      @torn = true unless take(framing, rest, rest.bytesize, &).empty?
    end

    private

    def find_framing
      @io.rewind
      raise Opaque unless Compression.of(@io.read(4).to_s) == @compression

      head = ''.b
      each_block { |block| break if (head << block).bytesize >= Compression::BLOCK }
      # With nothing to read, any framing finds nothing.
      head.empty? ? Framing::Packed : Framing.of(head, @sample) || raise(Opaque)
    end

    def each_block(&)
      @torn = false
      @io.rewind
      Compression.each_block(@io, @compression, &)
    rescue Compression::Broken
      @torn = true
    end

    # Yields the records that end by `limit`, and returns what is left.
    def take(framing, data, limit)
      from = 0
      framing.each_end(data) do |to|
        break if to > limit

        yield data.byteslice(from...to)
        from = to
      end
      from.zero? ? data : data.byteslice(from..)
    end
  end
end
