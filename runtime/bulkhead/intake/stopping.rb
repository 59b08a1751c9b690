# frozen_string_literal: true

require_relative '../base'

module Bulkhead
  # The intake's waits at a stop: for the inboxes to empty, and then for the cells to end.
  class Stopping
    EMPTYING_SECONDS = 3
    STOP_SECONDS = 24
    # What inboxes and holds leave of `deliver_within` for the Outputs.
    FLUSHING_SECONDS = 13

    # `deliver_within` is nil where a drain or the next pod delivers the rest.
    def initialize(deliver_within, lock, sources, dispatcher)
      @deliver_within = deliver_within
      @lock = lock
      @sources = sources
      @dispatcher = dispatcher
    end

    # The block says whether they are empty.
    def wait_for_inboxes(&) = wait(@deliver_within ? begin_delivery : EMPTYING_SECONDS, &)

    def wait_for_cells
      wait([STOP_SECONDS, *@deliver_within].max) { @lock.synchronize { @dispatcher.links.empty? } }
    end

    private

    # A rate would now lose records, and not delay them. Returns the seconds that there are for catching up.
    def begin_delivery
      seconds = [EMPTYING_SECONDS, @deliver_within - FLUSHING_SECONDS].max
      @lock.synchronize do
        @sources.all.each(&:lift_rate)
        @dispatcher.links.each { |link| link.post('deliver', Bulkhead.now + seconds) }
      end
      seconds
    end

    def wait(seconds)
      deadline = Bulkhead.now + seconds
      sleep 0.02 until yield || Bulkhead.now > deadline
    end
  end
end
