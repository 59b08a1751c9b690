# frozen_string_literal: true

require_relative '../work/backoff'

module Bulkhead
  # Which version of a Flow's filters should run: the current one, the one before it, or none.
  class FilterVersions
    attr_reader :current

    def initialize(retry_wait)
      @retry_wait = retry_wait
    end

    # Filters that were exempt from the policy are no fallback for ones that are not.
    def assign(stage, fallback:)
      unless stage == current
        @earlier = current if sound?
        @current = stage
        @problem = @retries = nil
      end
      @earlier = nil unless fallback && stage && @earlier&.piece&.trusted? == stage.piece.trusted?
    end

    def wanted = @problem ? @earlier : current
    def fallback = @earlier
    def fallback? = !@earlier.nil?
    def known?(stage) = stage.equal?(current) || stage.equal?(@earlier)

    # With nothing to fall back on, filters that could not start are tried again.
    def retrying? = !@retries.nil? && !fallback?
    def to_start = wanted || (current if retrying? && @retries.due?)

    def started(stage)
      stage.piece.proven = true
      @problem = @retries = nil if stage.equal?(current)
    end

    def failed(stage, message, try_again: false)
      @earlier = nil if stage.equal?(@earlier)
      return unless stage.equal?(current)

      @retries = try_again ? (@retries || Backoff.new(@retry_wait, 60)).tap(&:failed) : nil
      @problem = message
    end

    def report
      return { state: 'holding' } unless current
      return { state: 'running' } unless @problem

      { state: fallback? ? 'fallback' : 'paused', message: @problem }
    end

    private

    def sound? = current && !@problem && (current.piece.proven || current.piece.blank?)
  end
end
