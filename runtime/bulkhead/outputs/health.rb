# frozen_string_literal: true

module Bulkhead
  # How one Output is doing, in the report's words.
  class Health
    Failure = Data.define(:since, :message)

    # How many seconds the last flush took, if it was slow.
    attr_accessor :slow_flush
    # Set once a record has arrived.
    attr_accessor :delivered

    def initialize(failing_after)
      @failing_after = failing_after
      @failures = {}
    end

    def problem? = !@failures.empty?
    def unable_to_start? = @failures.key?(:start)

    # `phase` is :start or :flush. A cause that differs only in its numbers and ids keeps its first wording.
    def failed(phase, message, since: Bulkhead.now)
      before = @failures[phase]
      message = before.message if before && gist(message) == gist(before.message)
      @failures[phase] = Failure.new([before&.since, since].compact.min, message)
    end

    # That an Output starts again says nothing about its flushes.
    def succeeded(phase) = phase == :flush ? @failures.clear : @failures.delete(:start)

    def report
      failures = @failures.values_at(:start, :flush).compact
      since = failures.map(&:since).min or return
      state = Bulkhead.now - since >= @failing_after ? 'failing' : 'retrying'
      { state:, message: failures.first.message }
    end

    private

    def gist(text) = text.gsub(/\b(?![1-5]\d\d\b)[\w-]*\d[\w-]*/, '')
  end
end
