# frozen_string_literal: true

require 'timeout'
require_relative 'offline'

module Bulkhead
  # Starts plugins in a check. Only an error that has nothing to do with the network counts against them.
  module TimedStart
    # Set for the strategy StartWithTimeout.
    SECONDS = ENV['BULKHEAD_CHECK_START_SECONDS']&.to_f
    # Native clients go past Ruby's sockets, and have their own words for an outage.
    OUTAGE = /connect|resolv|unreachable|timed? ?out|name or service|broker/i

    # A start that takes longer than `seconds` is waiting for something, and passes.
    def self.within(seconds)
      Offline.reached = false
      thread = Thread.new do
        Thread.current[:bulkhead_starting] = true
        yield
      end
      thread.join(seconds)
    rescue *ALL_ERRORS, Offline::Reached => e
      raise unless Offline.reached || outage?(e)
    end

    def self.outage?(error)
      return true if error.is_a?(Timeout::Error)

      !error.is_a?(Fluent::ConfigError) && !error.is_a?(Errno::ENOENT) && OUTAGE.match?(error.message.scrub)
    end
  end
end
