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
    IN_ORDER = :itself.to_proc

    def self.current = Thread.current[:bulkhead_filter_run]

    # `steps` counts the records that filters have turned to.
    attr_reader :source, :steps
    # The plugin that has last turned to its router.
    attr_accessor :filter
    # How many records were rejected, by Rejections::Cause.
    attr_reader :rejected
    # How many records were filtered out, by the filter's type.
    attr_reader :left_out
    # The position in the batch of the record from which the present one was made. nil when it was made of
    # several, or nobody knows.
    attr_accessor :origin

    # A filter's timer has no batch.
    def initialize(source, batch = nil)
      @source = source
      @batch = batch
      @depth = @steps = 0
      @gave_way_at = Bulkhead.now
      @results = {}
      @as_they_came = {}
      @rejected = Hash.new(0)
      @left_out = Hash.new(0)
    end

    def taken = @batch&.size || 0
    def joined? = @batch&.joined
    def stream = @batch.stream.tap { |stream| stream.bulkhead_origins = IN_ORDER }

    def leave_out(filter)
      @left_out[filter.config['@type']] += 1
      nil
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

    def collect(target, tag, stream, joined: false)
      return if stream.empty?

      Packing.columns(stream, @results[[target, tag, joined]] ||= [[], []])
    end

    # Records that have no one origin are collected as they are.
    def collect_as_they_came(target, tag, stream)
      MeteredStream.new(stream).each do |time, record|
        next (@as_they_came[target] ||= Set.new) << origin if origin

        collect(target, tag, [[time, record]], joined: true)
      end
    end

    # A batch for each target and tag. Records can share objects with a filter, so only the Flow's own
    # `outputs` get them without unpacking.
    def results(outputs)
      made = @results.map do |(target, tag, joined), columns|
        batch = Batch.from_columns(tag, *columns, exclusive: target.equal?(outputs)).from(source)
        [target, batch.tap { batch.joined = joined }]
      end
      made + @as_they_came.map { |target, positions| [target, @batch.at(positions.to_a)] }
    end
  end
end
