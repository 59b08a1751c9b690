# frozen_string_literal: true

module Bulkhead
  # Chooses the process to end for memory. Ruby gives little back, so the one that has grown most of late may
  # only be the last to ask for room that another has kept. Ending that one would cure nothing.
  class Triage
    # A new intake stops everybody for seconds, so it is not tried again and again either.
    RENEWAL_SECONDS = 600

    def initialize(intake, suspects)
      @intake = intake
      @suspects = suspects
    end

    def choose(grown)
      return grown if grown.equal?(@intake)
      return @suspects if larger?(@suspects, grown)
      return grown unless grown.short_lived? && larger?(@intake, grown) && renewal_due?

      @renewed_at = Bulkhead.now
      @intake
    end

    private

    def larger?(child, other) = !child.equal?(other) && child.anonymous_bytes > other.anonymous_bytes
    def renewal_due? = @renewed_at.nil? || Bulkhead.now - @renewed_at > RENEWAL_SECONDS
  end
end
