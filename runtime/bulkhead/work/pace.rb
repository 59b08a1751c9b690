# frozen_string_literal: true

module Bulkhead
  # How many records to take next, so that it fills about one turn.
  class Pace
    SECONDS = 0.02
    LARGEST = 1024

    attr_reader :size

    # For work that waits for a destination, and does not compute.
    def self.unhurried = new(Float::INFINITY, LARGEST)

    def initialize(seconds = SECONDS, size = 1)
      @seconds = seconds
      @size = size
    end

    # Returns what the block does. Records that it does not take are offered again one at a time.
    def measure(count)
      began = Bulkhead.now
      taken = yield
      fitting = count * @seconds / [Bulkhead.now - began, 1e-6].max
      @size = taken ? fitting.clamp(1, [size * 4, LARGEST].min).to_i : 1
      taken
    end
  end
end
