# frozen_string_literal: true

module Bulkhead
  # How one Output is doing, in the report's words.
  class Health
    attr_reader :message
    # How many seconds the last flush took, if it was slow.
    attr_accessor :slow_flush

    def initialize(failing_after)
      @failing_after = failing_after
    end

    def problem? = !@since.nil?
    def unable_to_start? = problem? && @phase == :start

    # `phase` is :start or :flush. A cause that differs only in its numbers and ids keeps its first wording.
    def failed(phase, message, since: Bulkhead.now)
      @message = message unless problem? && gist(message) == gist(@message)
      @phase = phase
      @since = [@since, since].compact.min
    end

    # That an Output starts again says nothing about its flushes.
    def succeeded(phase) = (@since = nil if phase == :flush || @phase == :start)

    def report
      since = @since or return
      { state: Bulkhead.now - since >= @failing_after ? 'failing' : 'retrying', message: }
    end

    private

    def gist(text) = text.gsub(/\b(?![1-5]\d\d\b)[\w-]*\d[\w-]*/, '')
  end
end
