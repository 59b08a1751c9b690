# frozen_string_literal: true

module Bulkhead
  # How many records to take next, so that it fills about one turn.
  class Pace
    SECONDS = 0.02
    LARGEST = 1024
    # Each turn has a fixed cost, so shorter ones would make a shortage of processor time worse.
    # Time spent waiting therefore counts for only this much.
    WAITING = 0.5
    STRETCH = 1.5

    attr_reader :size

    # For work that waits for a destination, and does not compute.
    def self.unhurried = new(Float::INFINITY, LARGEST)

    def initialize(seconds = SECONDS, size = 1)
      @seconds = seconds
      @size = size
    end

    # Of those that are left. A few more are not worth a turn of their own.
    def size_for(left) = left.between?(1, size * STRETCH) ? left : size

    # Returns what the block does. Records that it does not take are offered again one at a time.
    def measure(count)
      began = Bulkhead.now
      before = processor_seconds
      taken = yield
      fitting = count * @seconds / [processor_seconds - before, (Bulkhead.now - began) * WAITING, 1e-6].max
      @size = taken ? fitting.clamp(1, [size * 4, LARGEST].min).to_i : 1
      taken
    end

    private

    def processor_seconds = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
  end
end
