# frozen_string_literal: true

require_relative '../records/batch'

module Bulkhead
  # One batch's trip through a filter chain.
  # What comes out is only collected, since the watchdog may end the trip at any point.
  class FilterRun
    # The filters emit to themselves without end.
    class Looping < Exception; end # rubocop:disable Lint/InheritException

    DEPTH_LIMIT = 32
    GIVE_WAY_SECONDS = 0.002

    def self.current = Thread.current[:bulkhead_filter_run]

    # `steps` counts the records that filters have turned to.
    attr_reader :source, :steps
    # The plugin that has last turned to its router.
    attr_accessor :filter
    # How many records were rejected, by Rejections::Cause.
    attr_reader :rejected

    def initialize(source)
      @source = source
      @depth = @steps = 0
      @gave_way_at = Bulkhead.now
      @results = {}
      @rejected = Hash.new(0)
    end

    def run
      Thread.current[:bulkhead_filter_run] = self
      yield
      self
    ensure
      Thread.current[:bulkhead_filter_run] = nil
    end

    # Each of a neighbour's reads and writes would otherwise wait for Ruby's whole time slice.
    def step
      @steps += 1
      return if Bulkhead.now - @gave_way_at < GIVE_WAY_SECONDS

      Thread.pass
      @gave_way_at = Bulkhead.now
    end

    def nested
      raise Looping, 'the filters send records back to themselves without end' if (@depth += 1) > DEPTH_LIMIT

      yield
    ensure
      @depth -= 1
    end

    def collect(target, tag, stream)
      return if stream.empty?

      Packing.columns(stream, @results[[target, tag]] ||= [[], []])
    end

    # A batch for each target and tag. Records can share objects with a filter, so only the Flow's own
    # `outputs` get them without unpacking.
    def results(outputs)
      @results.map do |(target, tag), columns|
        [target, Batch.from_columns(tag, *columns, exclusive: target.equal?(outputs)).from(source)]
      end
    end
  end
end
