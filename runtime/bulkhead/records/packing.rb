# frozen_string_literal: true

require_relative '../patches/fluent_message_pack_event_stream'

module Bulkhead
  # Turns whatever senders and filters produce into records that every buffer can write and read back.
  module Packing
    # JSON stops at 100 levels and MessagePack at 128, and Outputs add some of their own.
    DEPTH_LIMIT = 90
    TOO_DEEP = '[nested too deeply]'
    LATEST = (2**62) - 1
    INTEGERS = (-(2**63))...(2**64)

    class << self
      # The times and records of a stream. Entries that are no records are left out.
      def columns(stream, into = [[], []])
        times, records = into
        stream.each do |time, record|
          next unless record.is_a?(Hash)

          times << (time.is_a?(Fluent::EventTime) ? time : sanitize_time(time))
          records << record
        end
        into
      end

      # The bytes, and the records as they were packed.
      def pack(times, records)
        [write(times, records), records]
      rescue StandardError, SystemStackError
        records = records.map { |record| sanitize(record) }
        [write(times, records), records]
      end

      def shallow(record) = deep?(record, DEPTH_LIMIT) ? sanitize(record) : record

      def tag(tag) = tag.is_a?(String) && tag.ascii_only? ? tag : text(tag)

      private

      def write(times, records)
        packer = Thread.current[:bulkhead_packer] ||= Fluent::MessagePackFactory.msgpack_packer
        packer.clear
        records.size.times { |at| packer.write_array_header(2).write(times[at]).write(records[at]) }
        packer.full_pack
      end

      # Fluent Bit may send a time together with metadata.
      def sanitize_time(time)
        time = time.first if time.is_a?(Array)
        return time if time.is_a?(Fluent::EventTime)
        return Fluent::EventTime.now unless time.is_a?(Numeric) && time >= 0 && time <= LATEST

        time.is_a?(Integer) ? time : Fluent::EventTime.from_time(Time.at(time))
      end

      # A plain loop, since every value of every record comes this way.
      # Under YJIT, `is_a?` is slower than `===` where it meets many classes.
      def deep?(container, room)
        return true if room.zero?

        values = Hash === container ? container.values : container # rubocop:disable Style/CaseEquality
        at = values.size
        while (at -= 1) >= 0
          case (value = values[at])
          when String then next
          when Hash, Array then return true if deep?(value, room - 1)
          end
        end
        false
      end

      # `parents` bounds the depth, and also ends a record that contains itself.
      def sanitize(value, parents = [])
        case value
        when Hash, Array then sanitize_container(value, parents)
        when Integer then INTEGERS.cover?(value) ? value : value.to_s
        when Float, true, false, nil, Fluent::EventTime then value
        else text(value)
        end
      end

      def sanitize_container(value, parents)
        return TOO_DEEP.dup if parents.size >= DEPTH_LIMIT || parents.any? { |parent| parent.equal?(value) }

        parents += [value]
        return value.map { |item| sanitize(item, parents) } if value.is_a?(Array)

        value.to_h { |key, item| [sanitize(key, parents), sanitize(item, parents)] }
      end

      def text(value) = value.to_s.dup.force_encoding(Encoding::UTF_8).scrub
    end
  end
end
