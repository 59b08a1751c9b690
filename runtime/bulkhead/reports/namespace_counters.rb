# frozen_string_literal: true

module Bulkhead
  # Counters of what each namespace uses. They only add up on the records' way, and reach the registry later.
  class NamespaceCounters
    # A namespace's series go when it has been quiet for this long.
    QUIET_SECONDS = 3600

    # `series` is nil with no metrics.
    def initialize(series, names)
      @series = series
      @names = names
      @tallies = Hash.new(0)
      @counted_at = {}
      @lock = Mutex.new
    end

    def add(name, amount, **labels) = @series && @lock.synchronize { @tallies[[name, labels]] += amount }

    def publish(now = Bulkhead.now)
      @lock.synchronize { @tallies.tap { @tallies = Hash.new(0) } }.each do |(name, labels), amount|
        @series.add(name, amount, **labels)
        @counted_at.delete(labels[:namespace])
        @counted_at[labels[:namespace]] = now
      end
      expire(now) if @counted_at.any? && @counted_at.first.last < now - QUIET_SECONDS - 60
    end

    private

    def expire(now)
      @counted_at.delete_if { |_, time| time < now - QUIET_SECONDS }
      @series.remove(*@names) { |set| !@counted_at.key?(set[:namespace]) && set[:id].to_s.empty? }
    end
  end
end
