# frozen_string_literal: true

require 'forwardable'
require_relative 'chain'
require_relative 'filter_versions'

module Bulkhead
  # Starts and stops a Flow's filter chain. From the moment of an edit, no record passes the old one.
  class Filters
    extend Forwardable

    START_LIMIT = 30
    # When this many namespaces stall shared filters, the filters are to blame, and not the records.
    STALLING_NAMESPACES = 3

    def_delegators :@versions, :assign, :report, :fallback

    def initialize(flow)
      @flow = flow
      @host = flow.host
      @versions = FilterVersions.new(@host.parameters.retry_wait)
    end

    def ready? = wanted&.then { |stage| stage.piece.blank? || @chain&.stage.equal?(stage) }
    def blank? = wanted&.piece&.blank?
    def viable? = !wanted.nil?
    def piece = wanted&.piece
    def stopped? = @chain.nil? && (@job.nil? || @job.done?)

    # Yields each target with its batch, and returns true. Returns false when the batch has to be held.
    def run(batch, &)
      stage = wanted or return false
      return yield(@flow.output_target, batch.shallow).then { true } if stage.piece.blank?

      @chain.then { |chain| chain&.stage.equal?(stage) && chain.run(batch, &) }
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
      return (WaitingLines::SWEEP_SECONDS if @chain.sweep?) if @chain.stage.equal?(wanted)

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
      chain = Chain.new(@flow, stage) { |error, source| handle_problem(stage, error, source) }
      chain.start
      @chain = chain if keep
      @versions.started(stage)
    rescue *ALL_ERRORS => e
      cause = stage.piece.scrubber.describe(e)
      @versions.failed(stage, "the filters could not start: #{cause}", try_again: true)
    ensure
      chain.stop unless @chain.equal?(chain)
    end

    def handle_problem(stage, error, source)
      ours = [Watchdog::Stalled, FilterRun::Looping, Host::SetAside].any? { |kind| error.is_a?(kind) }
      message = ours ? error.message : "the filters failed: #{stage.piece.scrubber.describe(error)}"
      if @flow.shared? && source
        stalling = @flow.hold.stalled(source, message)
        return :carry_on unless @versions.fallback? && stalling >= STALLING_NAMESPACES
      end
      @versions.failed(stage, message, try_again: error.is_a?(Host::SetAside))
    ensure
      @flow.wake
    end
  end
end
