# frozen_string_literal: true

# The watchdog times each record, and Fluentd does not say which record a filter is at.

require_relative '../reliance'
require_relative '../flows/filter_run'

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

    def each(**)
      filter_run = FilterRun.current
      @stream.each do |time, record|
        filter_run&.step
        yield time, record
      end
    end
  end
end
