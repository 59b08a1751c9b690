# frozen_string_literal: true

require_relative '../records/entries'
require_relative '../routing/route'
require_relative 'packed_records'

module Bulkhead
  # Sorts packed records by namespace, so that no neighbour shares the fate of a chunk's first record.
  module Sorter
    KEY = "\xAEnamespace_name".b
    Part = Struct.new(:namespace, :bytes, :records)

    class << self
      def parts(bytes, count)
        small = count == 1 || bytes.bytesize < 2 * PackedRecords::BATCH_BYTES
        namespace = small && only_namespace(bytes, count)
        namespace ? [Part.new(namespace, bytes, count)] : unpacked_parts(bytes)
      end

      def unpacked_parts(bytes)
        entries = Entries.new(bytes)
        parts = Hash.new { |all, namespace| all[namespace] = [] }
        until entries.finished?
          from = entries.offset
          _, record = entries.read
          namespace = record.is_a?(Hash) ? Route.namespace(record) : ''
          add(parts[namespace], namespace, bytes.byteslice(from...entries.offset))
        end
        parts.values.flatten(1)
      end

      private

      # The name, if its key occurs once for each record and always with that value. This is only a shortcut:
      # a cell hands back any record that turns out to be another namespace's.
      def only_namespace(bytes, count)
        at = bytes.byteindex(KEY) or return
        name, packed = name_at(bytes, at + KEY.bytesize)
        seen = 0
        while name && at
          return unless bytes.byteslice(at += KEY.bytesize, packed.bytesize) == packed

          seen += 1
          at = bytes.byteindex(KEY, at)
        end
        name if seen == count
      end

      def name_at(bytes, at)
        first = bytes.getbyte(at).to_i
        header, length = first == 0xd9 ? [2, bytes.getbyte(at + 1).to_i] : [1, first - 0xa0]
        return unless first == 0xd9 || length.between?(0, 31)

        [bytes.byteslice(at + header, length)&.force_encoding(Encoding::UTF_8),
         bytes.byteslice(at, header + length)]
      end

      def add(own, namespace, entry)
        room = own.last && own.last.bytes.bytesize < PackedRecords::BATCH_BYTES
        own << Part.new(namespace, String.new, 0) unless room
        own.last.bytes << entry
        own.last.records += 1
      end
    end
  end
end
