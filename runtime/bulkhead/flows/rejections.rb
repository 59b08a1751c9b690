# frozen_string_literal: true

module Bulkhead
  # What one version of a Flow's filters has rejected of late, in the report's words.
  class Rejections
    # In steps, and for some time each, so that a status is not rewritten every second.
    PERCENTS = [100, 90, 50, 10, 1, 0].freeze
    PERIODS = 10
    # Fewer than this are stray lines, whatever their share.
    MANY = 10

    # `filter` is the position of the directive, or nil. `cause` has nothing of a record.
    Cause = Data.define(:filter, :cause)
    Period = Struct.new(:began, :taken, :rejected)

    # Of an error's message, only the plain words that it begins with. What follows them quotes the record.
    def self.describe(error, record)
      words = error.message.b[/\A[A-Za-z][A-Za-z_ -]{0,80}/n].to_s.rstrip
      quoted = words.empty? || record.to_s.b.include?(words)
      [error.class.name, *(words.force_encoding(Encoding::UTF_8) unless quoted)].join(': ')
    end

    # A rejection is reported for `seconds`.
    def initialize(seconds)
      @seconds = seconds
      @periods = []
      @lock = Mutex.new
    end

    def any? = !@periods.empty?

    # Counting begins with a rejection. `rejected` has a number for each Cause.
    def count(taken, rejected)
      return unless any? || rejected.any?

      @lock.synchronize do
        over = @periods.empty? || Bulkhead.now - @periods.last.began > @seconds.fdiv(PERIODS)
        @periods << Period.new(Bulkhead.now, 0, {}) if over
        @periods.last.taken += taken
        @periods.last.rejected.merge!(rejected) { |_, before, more| before + more }
      end
    end

    def report
      @lock.synchronize do
        @periods.shift while any? && past?(@periods.first)
        latest = (summary if any? && (@shown || settled?))
        show(latest) if !latest || latest[:mostly] != @shown&.fetch(:mostly) || stale?
        @shown
      end
    end

    private

    def past?(period) = period.rejected.empty? || Bulkhead.now - period.began > @seconds
    # The first rejected record alone would be all of them.
    def settled? = Bulkhead.now - @periods.first.began > @seconds.fdiv(6 * PERIODS)
    def stale? = Bulkhead.now - @shown_at > @seconds.fdiv(PERIODS)

    def show(summary)
      @shown = summary
      @shown_at = Bulkhead.now
    end

    def summary
      counts = @periods.map(&:rejected).reduce { |all, more| all.merge(more) { |_, one, other| one + other } }
      total = counts.values.sum
      percent = PERCENTS.find { |step| 100 * total >= step * @periods.sum(&:taken) }
      { **counts.max_by(&:last).first.to_h, percent:, mostly: total >= MANY && percent >= 50 }.compact
    end
  end
end
