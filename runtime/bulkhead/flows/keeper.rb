# frozen_string_literal: true

module Bulkhead
  # A filter that keeps lines until their record is complete, as WaitingLines sees it.
  # `plugin` has the patch of its type.
  class Keeper
    # A shared filter can have thousands of streams, so listing them gets at most this share of the time.
    LISTING_SHARE = 0.02

    def initialize(plugin)
      @plugin = plugin
      @next_listing = 0
      @lock = Mutex.new
    end

    # The time up to which `streams` knows of every stream.
    def listed_at
      @lock.synchronize do
        next @listed_at if Bulkhead.now < @next_listing

        began = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)
        @listed_at = Time.now.to_f
        @by_tag = @plugin.bulkhead_streams.group_by(&:last).transform_values { |pairs| pairs.map(&:first) }
        spent = Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID) - began
        @next_listing = Bulkhead.now + (spent > 0.001 ? spent / LISTING_SHARE : 0)
        @listed_at
      end
    end

    # Each stream of these tags that has lines, with its first line and about the memory that they take.
    def streams(tags)
      @by_tag.slice(*tags).values.flatten(1).filter_map do |stream|
        @plugin.bulkhead_waiting(stream)&.then { |first_line, bytes| [stream, first_line, bytes] }
      end
    end

    def let_go(stream) = @plugin.bulkhead_let_go(stream)
  end
end
