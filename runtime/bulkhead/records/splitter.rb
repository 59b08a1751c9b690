# frozen_string_literal: true

module Bulkhead
  # Finds where MessagePack values end as their bytes arrive, without unpacking them.
  class Splitter
    # By a value's first byte: its size without its children, and the number of those.
    SIZES = Array.new(256) { |first| (0xa0..0xbf).cover?(first) ? first - 0x9f : 1 }.tap do |sizes|
      sizes[0xca, 15] = [5, 9, 2, 3, 5, 9, 2, 3, 5, 9, 3, 4, 6, 10, 18]
    end.freeze
    CHILDREN = Array.new(256, 0).tap do |children|
      children[0x80, 32] = [*(0..30).step(2), *0..15]
    end.freeze
    # For values that state their length: its width, the bytes besides, and the children of each counted item.
    LENGTHS = Array.new(256).tap do |lengths|
      lengths[0xc4, 6] = [[1, 0, 0], [2, 0, 0], [4, 0, 0], [1, 1, 0], [2, 1, 0], [4, 1, 0]]
      lengths[0xd9, 7] = [[1, 0, 0], [2, 0, 0], [4, 0, 0], [2, 0, 1], [4, 0, 1], [2, 0, 2], [4, 0, 2]]
    end.freeze

    # `whole` is the number of bytes of whole values that have not been taken.
    attr_reader :bytes, :whole

    def initialize(bytes = String.new)
      @bytes = bytes
      @whole = @at = @parts = 0
      @open = 1
    end

    def <<(data) = @bytes << data

    # How many values, nested ones included, the one under way or last passed has.
    attr_reader :parts

    # Passes the next value, unless some of it is still to come.
    def next?
      @parts = 0 if @at == @whole && @open == 1 && !@forgotten
      walk
      return false unless @open.zero? && @at <= @bytes.bytesize

      @whole = @at
      @open = 1
      @forgotten = false
      true
    end

    # Only where no value is under way, or up to `whole`.
    def take(count = whole)
      taken = @bytes.byteslice(0, count)
      @bytes = @bytes.byteslice(count..)
      @at = [@at - count, 0].max
      @whole = [@whole - count, 0].max
      taken
    end

    # Returns and lets go of what has been passed of the value under way. All whole ones must have been taken.
    def forget
      @forgotten = true
      take([@at, @bytes.bytesize].min)
    end

    WIDE = [nil, nil, 'n', nil, 'N'].freeze
    private_constant :WIDE

    private

    # Local variables and one loop, since every byte of every record comes this way.
    def walk # rubocop:disable Metrics/AbcSize
      bytes = @bytes
      size = bytes.bytesize
      at = @at
      open = @open
      parts = @parts
      while open > 0 && at < size # rubocop:disable Style/NumericPredicate
        first = bytes.getbyte(at)
        if (stated = LENGTHS[first])
          width = stated[0]
          break if at + width >= size

          length = width == 1 ? bytes.getbyte(at + 1) : bytes.unpack1(WIDE[width], offset: at + 1)
          at += 1 + width + (stated[2].zero? ? length + stated[1] : 0)
          open += (length * stated[2]) - 1
        else
          at += SIZES[first]
          open += CHILDREN[first] - 1
        end
        parts += 1
      end
      @at = at
      @open = open
      @parts = parts
    end
  end
end
