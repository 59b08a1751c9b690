# frozen_string_literal: true

module Bulkhead
  # Cuts what MessagePack would refuse as too deep out of packed records, so that one does not fail
  # its whole chunk.
  module DepthCutter
    # For the first bytes from 0xc4 on: the width of the length, and the fixed bytes after it.
    BLOBS = {
      0xc4 => [1, 0], 0xc5 => [2, 0], 0xc6 => [4, 0], 0xc7 => [1, 1], 0xc8 => [2, 1], 0xc9 => [4, 1],
      0xca => [0, 4], 0xcb => [0, 8], 0xcc => [0, 1], 0xcd => [0, 2], 0xce => [0, 4], 0xcf => [0, 8],
      0xd0 => [0, 1], 0xd1 => [0, 2], 0xd2 => [0, 4], 0xd3 => [0, 8], 0xd4 => [0, 2], 0xd5 => [0, 3],
      0xd6 => [0, 5], 0xd7 => [0, 9], 0xd8 => [0, 17], 0xd9 => [1, 0], 0xda => [2, 0], 0xdb => [4, 0]
    }.freeze
    # The width of the count, and the values for each counted item.
    CONTAINERS = { 0xdc => [2, 1], 0xdd => [4, 1], 0xde => [2, 2], 0xdf => [4, 2] }.freeze
    DEPTH_LIMIT = 100
    CUT = '[nested too deeply]'.to_msgpack.freeze

    class << self
      def cut(bytes)
        result = String.new
        position = 0
        position = copy_entry(bytes.b, position, result) while position < bytes.bytesize
        result
      end

      private

      # Returns the position after the entry.
      def copy_entry(bytes, position, target)
        open = [1]
        until open.empty? || position >= bytes.bytesize
          length, children = header(bytes, position)
          too_deep = children.positive? && open.size > DEPTH_LIMIT
          length = skip(bytes, position) - position if too_deep
          target << (too_deep ? CUT : bytes.byteslice(position, length))
          position += length
          open[-1] -= 1
          open << children unless too_deep
          open.pop while open.last&.zero?
        end
        position
      end

      def skip(bytes, position)
        pending = 1
        while pending.positive? && position < bytes.bytesize
          length, children = header(bytes, position)
          position += length
          pending += children - 1
        end
        position
      end

      # The bytes of the value at `position` without its children, and the number of those.
      def header(bytes, position)
        case (first = bytes.getbyte(position))
        when 0x80..0x8f then [1, 2 * (first - 0x80)]
        when 0x90..0x9f then [1, first - 0x90]
        when 0xa0..0xbf then [1 + first - 0xa0, 0]
        when 0xc4..0xdb then [1 + BLOBS[first].sum + number(bytes, position, BLOBS[first].first), 0]
        when 0xdc..0xdf
          width, values = CONTAINERS[first]
          [1 + width, values * number(bytes, position, width)]
        else [1, 0]
        end
      end

      def number(bytes, position, width) = bytes.byteslice(position + 1, width).unpack1('H*').to_i(16)
    end
  end
end
