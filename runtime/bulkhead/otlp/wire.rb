# frozen_string_literal: true

require 'strscan'

module Bulkhead
  module Otlp
    # As much of Protocol Buffers as OTLP's logs need. An image need not have the protobuf gem.
    module Wire
      class << self
        def integer(field, value) = varint(field << 3) << varint(value & 0xFFFF_FFFF_FFFF_FFFF)
        def fixed64(field, value) = varint((field << 3) | 1) << [value].pack('Q<')
        def double(field, value) = varint((field << 3) | 1) << [value].pack('E')
        def fixed32(field, value) = varint((field << 3) | 5) << [value].pack('L<')
        def bytes(field, value) = varint((field << 3) | 2) << varint(value.bytesize) << value.b

        # A decoder refuses the whole request for one string that is not UTF-8.
        def string(field, value) = bytes(field, String.new(value.to_s, encoding: Encoding::UTF_8).scrub)

        # A message's integers and byte strings by field number, up to anything else.
        def read(message)
          scanner = StringScanner.new(message.to_s.b)
          fields = {}
          while (key = read_varint(scanner)) && [0, 2].include?(key & 7) && (value = read_varint(scanner))
            fields[key >> 3] = key.nobits?(7) ? value : take(scanner, value)
          end
          fields
        end

        private

        def varint(value)
          out = ''.b
          while value > 0x7F
            out << ((value & 0x7F) | 0x80)
            value >>= 7
          end
          out << value
        end

        def read_varint(scanner)
          bytes = scanner.scan(/[\x80-\xFF]{0,9}[\x00-\x7F]/n) or return
          bytes.each_byte.with_index.sum { |byte, at| (byte & 0x7F) << (7 * at) }
        end

        def take(scanner, size)
          scanner.peek([size, scanner.rest_size].min).tap { scanner.pos += _1.bytesize }
        end
      end
    end
  end
end
