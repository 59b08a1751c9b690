# frozen_string_literal: true

require_relative '../bulkhead/text/scrubber'

module Bulkhead
  module Try
    # Writes what happens as JSON lines, without Secret values. src/try/events.ts has the fields.
    class Journal
      # How many events there have been.
      attr_reader :size
      # Whether the samples have all gone through, so that only what a filter kept back still comes.
      attr_writer :late

      # `pods` has the samples' own metadata, which is no secret even where a Secret has the same value.
      def initialize(path, secrets, pods)
        @pods = pods
        @file = File.open(path, 'w')
        @scrubber = Scrubber.new(secrets)
        @lock = Mutex.new
        @size = 0
        @late = false
      end

      def note(event, **fields)
        line = "#{JSON.generate({ event:, **fields })}\n"
        Bulkhead.unkillable do
          @lock.synchronize do
            @file.write(line)
            @size += 1
          end
        end
      end

      # Each record goes as JSON text, since JavaScript would round its large integers.
      def records(event, batch, **fields)
        tag = plain(batch.tag)
        batch.stream.each do |time, record|
          moment = Time.at(time.to_r).utc.iso8601(3)
          note(event, **fields, tag:, time: moment, late: @late, record: JSON.generate(shown(record)))
        end
      end

      def describe(error) = @scrubber.describe(error)
      def close = @lock.synchronize { @file.close }

      def plain(value)
        case value
        when Hash then value.to_h { |key, item| [plain(key.to_s), plain(item)] }
        when Array then value.map { |item| plain(item) }
        when true, false, nil then value
        when Numeric then number(value)
        else @scrubber.scrub(value.to_s)
        end
      end

      private

      def shown(record)
        @pods.include?(record['kubernetes']) ? plain(record).merge(record.slice('kubernetes')) : plain(record)
      end

      # A parser may have made a number of a Secret value.
      def number(value)
        text = @scrubber.scrub(value.to_s)
        value.finite? && text == value.to_s ? value : text
      end
    end
  end
end
