# frozen_string_literal: true

module Bulkhead
  # A new piece is started once so that its status is true. One slot does that for all that have the piece.
  class Trial
    # The owner's problem with the piece, if it has one.
    attr_reader :report

    def initialize
      @slots = Set.new.compare_by_identity
    end

    # The first slot to ask owns the trial. The others are woken when there is news.
    def owner?(slot) = (@slots << slot).first.equal?(slot)

    def leave(slot)
      resigned = @slots.first.equal?(slot)
      @slots.delete(slot)
      @slots.first&.flow&.wake if resigned
    end

    def publish(report)
      wake_all unless report == @report
      @report = report
    end

    def close
      wake_all
      @slots.clear
    end

    private

    def wake_all = @slots.each { |slot| slot.flow.wake }
  end
end
