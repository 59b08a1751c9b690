# frozen_string_literal: true

module Bulkhead
  # Something that has happened, for as long as it is worth reporting.
  class Recent
    def initialize(seconds)
      @seconds = seconds
    end

    # Returns whether that is news.
    def note(what)
      changed = value != what
      @at = Bulkhead.now
      @value = what
      changed
    end

    def value = (@value if @at && Bulkhead.now - @at < @seconds)
  end
end
