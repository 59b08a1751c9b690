# frozen_string_literal: true

module Bulkhead
  # How many records have come to each point of their way in this process, and when the last did.
  class Counts
    def initialize
      @numbers = Hash.new(0)
      @times = {}
      @lock = Mutex.new
    end

    def add(name, count)
      return if count.zero?

      @lock.synchronize do
        @numbers[name] += count
        @times[name] = Process.clock_gettime(Process::CLOCK_REALTIME)
      end
    end

    # Filters that make more records than they take would have filtered out less than none.
    def [](name) = [@numbers[name], 0].max
    def slice(*names) = names.to_h { |name| [name, self[name]] }
    # In Unix seconds.
    def last(name) = @times[name]
  end
end
