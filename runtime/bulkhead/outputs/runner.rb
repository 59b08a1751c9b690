# frozen_string_literal: true

require_relative '../work/backoff'
require_relative 'health'
require_relative 'probe'
require_relative 'running_output'
require_relative 'start_watch'

module Bulkhead
  # Starts a slot's Output when there is work for it, feeds it the hold, and stops it when it is
  # outdated or idle.
  class Runner
    attr_reader :output, :health

    def initialize(slot)
      @slot = slot
      @flow = slot.flow
      @host = @flow.host
      @parameters = @host.parameters
      reset
    end

    # For a new piece.
    def reset
      @health = Health.new(@parameters.failing_after)
      @starts = Backoff.new(@parameters.retry_wait, 30)
      @sends = Backoff.new(Scheduler::TICK, 5)
      @pace = Pace.unhurried
      @patience = @parameters.hang_limit
      @probe = nil
    end

    # Until the destination is known to be within reach.
    def probe = (@probe unless @probe&.done? || health.delivered || !@slot.live?)
    def busy? = @job && !@job.done?
    def stopped? = @output.nil? && !busy?

    # Returns the seconds until the next step, or nil when a job or a record will ask for it.
    def step = [step_output, (probe&.step unless @host.closing?)].compact.min

    private

    def step_output
      return watch_job if busy?

      # A stopped plugin is some 100 kB, and a failing probe keeps its runner for good.
      @job = @watch = @starting = nil
      output ? tend : consider_start
    end

    def outdated?(instance)
      !instance.stage.equal?(@slot.stage) || instance.buffer_path.pattern != @slot.buffer_path.pattern
    end

    def consider_start
      return if @host.closing? || !@slot.stage

      urgent = @slot.work? || (health.unable_to_start? && @slot.live?)
      return unless urgent || @slot.trial_owner?
      return @starts.remaining unless @starts.due?
      return Scheduler::TICK unless @slot.occupy?

      instance = @starting = RunningOutput.new(@slot, @slot.stage, @slot.buffer_path, health)
      watch = @watch = StartWatch.new
      submit(urgent ? :start : :trial, health) { |own_health| start(instance, own_health, watch) }
    end

    def start(instance, health, watch)
      watch.during { instance.start }
      @probe ||= instance.new_probe if health.equal?(@health)
      instance.stage.piece.proven = true
      health.succeeded(:start)
      @output = instance
    rescue *ALL_ERRORS => e
      @host.metrics.failed(@slot)
      since = e.is_a?(Host::SetAside) ? -Float::INFINITY : Bulkhead.now
      health.failed(:start, instance.stage.piece.scrubber.describe(e), since:)
      @starts.failed if health.equal?(@health)
    ensure
      instance.stop unless @output.equal?(instance)
    end

    def watch_job
      case @job.kind
      when :start, :trial then watch_start
      when :replay then @job.cancel if hung? || outdated?(output) || @host.closing?
      end
      return step_output unless busy?

      1 if @job.started_at
    end

    def watch_start
      overtaken = @job.kind == :trial && !@job.started_at && @slot.work?
      return @job.cancel if overtaken || outdated?(@starting) || @host.closing?

      report_slow_start if @job.age >= (@watch.cause ? 1 : @parameters.failing_after) && !@job.busy?
    end

    # A plugin that retries by itself waits ever longer between its tries, so it is better started anew.
    def report_slow_start
      cause = @watch.cause ? @starting.stage.piece.scrubber.describe(@watch.cause) : 'no answer'
      health.failed(:start, "it hangs while starting: #{cause}", since: @job.started_at)
      @job.cancel if @watch.cause ? @job.age > @parameters.hang_limit / 4 : out_of_patience?(@job.age * 4)
    end

    def tend
      return close if @host.closing?
      return stop if outdated?(output) || idle?
      return restart if output.broken? || hung?

      @starts.reset unless health.problem?
      feed
      @slot.work? ? 2 * Scheduler::TICK : 1
    end

    def feed
      output.flush if (@host.delivering? || !@slot.live?) && !output.drained?
      return submit(:replay, output) { |instance| unpark(instance) } if output.parking.due?

      replay(output) if @slot.replayable?
    end

    def unpark(instance)
      instance.parking.unpark
      instance.flush
    rescue SystemCallError => e
      instance.failed(e)
    end

    def replay(instance)
      return (submit(:replay, instance) { send_held(instance) } if @sends.due?) if instance.feeder.waits?

      @slot.holds.replay(longest_rest: 1) do |batch|
        @slot.stage.equal?(instance.stage) && instance.feeder.offer(batch)
      end
    end

    # A slice of each namespace in turn.
    def send_held(instance)
      moved = @slot.holds.folders.map do |folder|
        folder.hold.replay(@pace) { |batch| instance.feeder.send_now(batch.from(folder.account)) }
      end
      moved.all? ? @sends.reset : @sends.failed
    rescue StandardError => e
      instance.failed(e)
      @sends.failed
    end

    def idle? = output.drained? && !@slot.work? && !output.calling_since && !@slot.recently_used?

    # Reports a call that has had no answer, and says whether to cut it off.
    def hung?
      since = output.calling_since or return false
      waited = Bulkhead.now - since
      health.failed(:flush, 'the destination does not answer', since:) if waited >= @parameters.failing_after
      out_of_patience?(waited)
    end

    # The patience doubles each time, in case the destination is only very slow.
    def out_of_patience?(waited)
      return false if waited <= @patience

      @patience = [@patience * 2, @parameters.hang_limit * 8].min
      @host.metrics.failed(@slot)
      true
    end

    def restart
      @starts.failed
      stop
    end

    # An Output that Fluentd would flush at shutdown gets the time for that, unless it is failing.
    def close
      return Scheduler::TICK unless @flow.filters_stopped?
      return stop if output.drained? || health.problem?
      return stop unless (output.flush_at_shutdown? || @host.delivering?) && @host.time_to_flush?

      output.flush
      Scheduler::TICK
    end

    def stop
      instance = @output
      @output = nil
      @slot.holds.halt
      @slot.holds.retry_at_once
      submit(:stop, instance, &:stop)
    end

    def submit(kind, subject)
      @job = @flow.submit(kind) { yield subject }
      nil
    end
  end
end
