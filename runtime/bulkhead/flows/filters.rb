# frozen_string_literal: true

require 'forwardable'
require_relative 'chain'
require_relative 'filter_versions'

module Bulkhead
  # Starts and stops a Flow's filter chain. From the moment of an edit, no record passes the old one.
  class Filters
    extend Forwardable

    START_LIMIT = 30

    def_delegators :@versions, :assign, :report, :fallback

    def initialize(flow)
      @flow = flow
      @host = flow.host
      @versions = FilterVersions.new(@host.parameters.retry_wait)
    end

    def ready? = wanted&.then { |stage| stage.piece.blank? || @chain&.stage.equal?(stage) }
    def blank? = wanted&.piece&.blank?
    def viable? = !wanted.nil?
    def stopped? = @chain.nil? && (@job.nil? || @job.done?)

    # What came out, as targets with batches, or nil when the batch has to be held.
    def run(batch)
      stage = wanted or return
      return [[@flow.output_target, batch]] if stage.piece.blank?

      @chain.then { |chain| chain.run(batch) if chain&.stage.equal?(stage) }
    end

    def step(demand:)
      watch_start(demand) if @job && @job.kind != :stop && !@job.done?
      return (1 if @job.started_at) if @job && !@job.done?

      @job = nil
      @chain ? stop_if_outdated : start_if_needed(demand || @versions.retrying?)
    end

    private

    def wanted = (@versions.wanted unless @host.closing?)

    def watch_start(demand)
      overtaken = demand && @job.kind == :trial && !@job.started_at
      return @job.cancel if overtaken || @host.closing? || !@versions.known?(@starting)
      return if @job.age < START_LIMIT

      @versions.failed(@starting, "the filters did not start within #{START_LIMIT} s", try_again: true)
      @job.cancel
    end

    def stop_if_outdated
      return if @chain.stage.equal?(wanted)

      chain = @chain
      @chain = nil
      @job = @flow.submit(:stop) { chain.stop }
      nil
    end

    def start_if_needed(keep)
      return if @host.closing?

      stage = @versions.to_start or return (1 if @versions.retrying?)
      return if stage.piece.blank? || (stage.piece.proven && !keep)

      @starting = stage
      @job = @flow.submit(keep ? :start : :trial) { start(stage, keep) }
      nil
    end

    # A version that is only being tried is stopped again at once.
    def start(stage, keep)
      chain = Chain.new(@flow, stage) { |error, record| handle_problem(stage, error, record) }
      chain.start
      @chain = chain if keep
      @versions.started(stage)
    rescue *ALL_ERRORS => e
      cause = stage.piece.scrubber.describe(e)
      @versions.failed(stage, "the filters could not start: #{cause}", try_again: true)
    ensure
      chain.stop unless @chain.equal?(chain)
    end

    def handle_problem(stage, error, record)
      @flow.account.stalled if error.is_a?(Watchdog::Stalled)
      ours = error.is_a?(Watchdog::Stalled) || error.is_a?(FilterRun::Looping)
      message = ours ? error.message : "the filters failed: #{stage.piece.scrubber.describe(error)}"
      one_record = error.instance_of?(Watchdog::Stalled) && !@versions.fallback?
      return :carry_on if one_record && @flow.quarantine?(record, message)

      @versions.failed(stage, message)
    ensure
      @flow.wake
    end
  end
end
