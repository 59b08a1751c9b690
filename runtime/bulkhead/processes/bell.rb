# frozen_string_literal: true

module Bulkhead
  # Tells a supervisor that rests of new work.
  class Bell
    SIGNAL = 'URG'
    # It rings at most this often.
    SECONDS = 0.25

    def initialize = @rang_at = 0

    def ring
      return if Bulkhead.now - @rang_at < SECONDS

      @rang_at = Bulkhead.now
      Process.kill(SIGNAL, Process.ppid)
    end
  end
end
