# frozen_string_literal: true

# The watchdog times each record, and a rejected one is traced back. Fluentd
# does not say which record a filter is at.

require_relative '../reliance'
require_relative '../flows/filter_run'
require_relative 'fluent_multi_event_stream'

module Bulkhead
  # Tells the current FilterRun of each record that a filter turns to.
  class MeteredStream < Fluent::EventStream
    Reliance.on 'Fluent::EventStream', methods: %w[each size empty? repeatable? slice]

    def initialize(stream)
      super()
      @stream = stream
    end

    def size = @stream.size
    def empty? = @stream.empty?
    def repeatable? = true
    def dup = MeteredStream.new(@stream.dup)
    def slice(...) = @stream.slice(...)

    def each(**, &)
      filter_run = FilterRun.current or return @stream.each(&)

      origins = (@stream.bulkhead_origins if @stream.is_a?(Fluent::MultiEventStream))
      follow(filter_run, origins, filter_run.origin, &)
    end

    private

    # A stream with no origins of its own was made of the record that an outer stream is at.
    def follow(filter_run, origins, outer)
      at = -1
      @stream.each do |time, record|
        filter_run.step
        filter_run.origin = origins[at += 1] if origins
        yield time, record
      end
    ensure
      filter_run.origin = outer
    end
  end
end
