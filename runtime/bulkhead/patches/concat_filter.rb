# frozen_string_literal: true

# concat keeps acknowledged lines in memory, without bounds, and rejects those that it lets go at a timeout.

require_relative '../reliance'

module Bulkhead
  # Extends a hosted concat filter. `bulkhead` hears of its tags, and takes what it lets go.
  module ConcatFilterPatch
    Reliance.on(
      'Fluent::Plugin::ConcatFilter',
      from: 'fluent/plugin/filter_concat', sample: -> { Fluent::Plugin::ConcatFilter.new },
      methods: ['flush_buffer(stream_identity, ...)', 'handle_timeout_error(tag, time, record, message)'],
      variables: %i[@buffer @timeout_map @timeout_map_mutex]
    )
    # A record's metadata, as Ruby objects.
    RECORD_BYTES = 2000

    def self.apply(plugin, listener) = plugin.extend(self).bulkhead = listener

    attr_accessor :bulkhead

    def filter_stream(tag, stream)
      return stream if FilterRun.current&.joined?

      bulkhead.saw(tag)
      super.tap { |joined| joined.bulkhead_origins = [] if joined.is_a?(Fluent::MultiEventStream) }
    end

    # Pairs of a stream and its tag.
    def bulkhead_streams
      @buffer.to_a.filter_map { |stream, lines| lines.first&.then { [stream, _1.first] } }
    end

    # The timer has this lock from taking a stream's lines until it has passed them on.
    def bulkhead_waiting(stream)
      lines = @timeout_map_mutex.synchronize { @buffer.fetch(stream, []).dup }
      [lines.first, lines.sum { |_, _, record| RECORD_BYTES + record[@key].to_s.bytesize }] if lines.any?
    end

    def bulkhead_let_go(stream)
      @timeout_map_mutex.synchronize do
        tag, = @buffer.fetch(stream, []).first
        handle_timeout_error(tag, *flush_buffer(stream), nil) if tag
      end
    end

    private

    def handle_timeout_error(tag, time, record, _message)
      @timeout_label ? super : bulkhead.go_on(tag, time, record)
    end
  end
end
