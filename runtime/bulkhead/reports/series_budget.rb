# frozen_string_literal: true

require_relative '../bounds'

module Bulkhead
  # How many series the `prometheus` filters of one owner may have. A histogram has one for each bucket.
  class SeriesBudget
    SERIES = Bounds.scaled(5000)
    LABEL_BYTES = Bounds.scaled(1 << 20)
    # Their filters see the records of all namespaces.
    ADMINISTRATORS_FACTOR = 4

    # Stands in for a metric in a filter, and leaves out the updates of series that there is no room for.
    class Metric
      def initialize(metric, budget)
        @metric = metric
        @budget = budget
        @known = Set.new
        @lock = Mutex.new
        @width = { histogram: 3, summary: 2 }.fetch(metric.type, 1)
        @width += metric.buckets.size if metric.type == :histogram
      end

      def name = @metric.name
      def values = @metric.values
      def increment(by:, labels:) = (@metric.increment(by:, labels:) if room?(labels))
      def set(value, labels:) = (@metric.set(value, labels:) if room?(labels))
      def observe(value, labels:) = (@metric.observe(value, labels:) if room?(labels))
      def init_label_set(labels) = (@metric.init_label_set(labels) if room?(labels))

      # Filters that are being stopped may still call it.
      def close
        @lock.synchronize do
          @budget.release(@known.size * @width, @known.sum { |key| bytes_of(key) })
          @known = nil
        end
      end

      private

      def room?(labels)
        key = @metric.labels.map { |name| labels[name].to_s }
        @lock.synchronize do
          next false unless @known

          @known.include?(key) || (@budget.take?(@width, bytes_of(key)) && @known.add(key.map(&:-@)))
        end
      end

      # As on the page, where each series repeats them.
      def bytes_of(key) = @width * (key.sum(&:bytesize) + @metric.labels.sum(&:size))
    end

    # The updates that were left out.
    attr_reader :refused

    # `owner` is a namespace, or nil for the administrators.
    def initialize(owner, log)
      @owner = owner
      @log = log
      factor = owner ? 1 : ADMINISTRATORS_FACTOR
      @most_series = SERIES * factor
      @most_bytes = LABEL_BYTES * factor
      @metrics = @series = @bytes = @refused = 0
      @lock = Mutex.new
    end

    def unused? = @metrics.zero?
    def bound(metric) = Metric.new(metric, self).tap { @lock.synchronize { @metrics += 1 } }

    def take?(series, bytes)
      @lock.synchronize do
        room = @series + series <= @most_series && @bytes + bytes <= @most_bytes
        room ? book(series, bytes) : refuse
        room
      end
    end

    # For a metric that goes.
    def release(series, bytes)
      @lock.synchronize do
        @metrics -= 1
        book(-series, -bytes)
        @warned = false
      end
    end

    private

    def book(series, bytes)
      @series += series
      @bytes += bytes
    end

    def refuse
      @refused += 1
      return if @warned

      @warned = true
      @log.warn('prometheus filters have too many series or too long labels, so new series are left out',
                namespace: @owner.to_s, most_series: @most_series, most_label_bytes: @most_bytes)
    end
  end
end
