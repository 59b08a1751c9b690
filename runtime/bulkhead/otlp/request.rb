# frozen_string_literal: true

require 'json'
require_relative 'log_entry'
require_relative 'wire'

module Bulkhead
  module Otlp
    # Builds an ExportLogsServiceRequest. The numbers are those of the fields in opentelemetry-proto.
    class Request
      # Decoders stop at 100 levels of messages, and a level of a map takes three.
      DEEPEST = 24
      INT64 = (-(2**63)...(2**63))

      def initialize(resource_attributes, body_key)
        @resource_attributes = resource_attributes
        @body_key = body_key
        @by_pod = Hash.new { |all, pod| all[pod] = ''.b }
      end

      def add(time, record)
        entry = LogEntry.new(record, @body_key)
        @by_pod[entry.pod] << Wire.bytes(2, log_record(time, entry))
      end

      def encode
        @by_pod.map do |pod, records|
          resource = pairs(1, LogEntry.resource(pod).merge(@resource_attributes))
          Wire.bytes(1, Wire.bytes(1, resource) << Wire.bytes(2, records))
        end.join
      end

      private

      # The time is the container runtime's or a parser's, and no other is known for the observation.
      def log_record(time, entry)
        nanoseconds = (time.to_r * 1_000_000_000).to_i
        [Wire.fixed64(1, nanoseconds), *severity(entry), Wire.bytes(5, value(entry.body, 0)),
         pairs(6, entry.attributes), *trace(entry), Wire.fixed64(11, nanoseconds)].join
      end

      def severity(entry)
        [entry.severity_number&.then { Wire.integer(2, _1) },
         entry.severity_text&.then { Wire.string(3, _1) }]
      end

      def trace(entry)
        ids = { 9 => entry.trace_id, 10 => entry.span_id }.compact
        [entry.flags&.then { Wire.fixed32(8, _1) },
         *ids.map { |field, hex| Wire.bytes(field, [hex].pack('H*')) }]
      end

      def pairs(field, hash, depth = 0)
        hash.each_with_object(''.b) do |(key, each), out|
          out << Wire.bytes(field, Wire.string(1, key) << Wire.bytes(2, value(each, depth)))
        end
      end

      def value(given, depth)
        case given
        when nil then ''.b
        when true, false then Wire.integer(2, given ? 1 : 0)
        when Float then Wire.double(4, given)
        when Integer then INT64.cover?(given) ? Wire.integer(3, given) : Wire.string(1, given)
        when Array, Hash then collection(given, depth + 1)
        else Wire.string(1, given)
        end
      end

      def collection(given, depth)
        return Wire.string(1, JSON.generate(given, allow_nan: true)) if depth > DEEPEST
        return Wire.bytes(6, pairs(1, given, depth)) if given.is_a?(Hash)

        Wire.bytes(5, given.map { Wire.bytes(1, value(_1, depth)) }.join)
      end
    end
  end
end
