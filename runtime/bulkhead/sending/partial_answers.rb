# frozen_string_literal: true

require_relative '../otlp/wire'
require_relative 'outcome'

module Bulkhead
  # Reads the answers that accept some records of a request and not others.
  # Each method gets a Reply and the number of records, and returns an Outcome, or nil for any other answer.
  module PartialAnswers
    # Splunk's codes for an event that is malformed, missing, blank, or has bad indexed fields.
    SPLUNK_BAD_EVENT = [6, 12, 13, 15].freeze

    class << self
      def bulk(reply, _count)
        return unless reply.status == 200 && reply.body.b.match?(/"errors"\s*:\s*true/n)

        items = reply.json.fetch('items').map(&:first)
        kinds = items.map { |action, item| bulk_kind(action, item['status'].to_i, item['error']) }
        worst = %i[denied passing invalid impossible].filter_map { kinds.index(_1) }.first or return
        mixed(kinds, items[worst].last.values_at('status', 'error').join(' '))
      end

      # Splunk indexes the events before the bad one, and stops there.
      def splunk(reply, count)
        code, at = reply.json.values_at('code', 'invalid-event-number') if reply.status == 400
        return unless SPLUNK_BAD_EVENT.include?(code) && at.is_a?(Integer) && at.between?(0, count - 1)

        mixed(([:accepted] * at) + [:impossible] + ([:unsent] * (count - at - 1)), reply.summary)
      end

      def logzio(reply, count)
        stored = reply.json['successfulLines'] if reply.status == 400
        Outcome.new(kind: :accepted, lost: count - stored) if stored.is_a?(Integer) && stored.positive?
      end

      def logic_monitor(reply, count)
        return unless reply.status == 207

        lost = [Array(reply.json['errors']).size, 1].max
        lost < count ? Outcome.new(kind: :accepted, lost:) : Outcome.of(:invalid, reply.summary)
      end

      # A partial success counts the records that it refuses, and must not be sent again.
      def otlp(reply, count)
        first, message = Otlp::Wire.read(reply.body).values_at(1, 2)
        return (reply.with(body: message).outcome if message.is_a?(String)) unless reply.kind == :accepted

        lost = Otlp::Wire.read(first)[1] if first.is_a?(String)
        Outcome.new(kind: :accepted, lost: [lost, count].min) if lost.is_a?(Integer)
      end

      def mixed(items, message) = Outcome.of(:mixed, message).with(items:)

      private

      # A conflict means that the document is there already. A 400 may be the cluster's fault too.
      def bulk_kind(action, status, error)
        return :accepted if status == 409 && action != 'update'
        return :impossible if status == 404 && error.to_s.include?('document_missing')
        return Reply.new(status == 409 ? 429 : status, '', nil).kind unless status == 400

        case error.to_s
        when /shards open|index_closed/ then :denied
        when /(mapper|document)_parsing_exception|strict_dynamic_mapping/ then :impossible
        else :invalid
        end
      end
    end
  end
end
