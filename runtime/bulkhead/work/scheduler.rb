# frozen_string_literal: true

require_relative 'jobs'

module Bulkhead
  # The one thread that makes decisions.
  # It runs no plugin code, and visits only the Flows that have something to do.
  class Scheduler
    TICK = 0.1
    # Once there has been no record and no step for REST_AFTER seconds. A new shard waits that long at most.
    RESTING_TICK = 0.25
    REST_AFTER = 0.5
    # The longest that it keeps stepping Flows before it looks at the shards and the jobs again.
    ROUND = 0.02
    # A unit is a Flow or a LazyFlow. Of those given to `later`, this many are stepped at full speed,
    # and the rest at a slow pace.
    EAGER = 100
    SLOW_PACE_SECONDS = 10

    attr_reader :jobs

    def initialize(log)
      @log = log
      @jobs = Jobs.new(log)
      @woken = Thread::Queue.new
      @soon = []
      @later = []
      @input_at = @stepped_at = @later_at = @later_count = 0
      @due = {}.compare_by_identity
      @timers = {}.compare_by_identity
    end

    # From any thread. The unit's `step` returns the seconds until it wants the next one, or nil.
    def wake(unit) = @woken << unit

    # For a unit that can wait until no job does. The newest goes first.
    def soon(unit) = @soon << unit

    # For units that can wait until there is nothing else to do. Only before `start`.
    def later(units) = @later = units.dup

    # While records keep coming, those units get only one step for each tick.
    def input_is_busy = @input_at = Bulkhead.now

    # Calls the block at every tick.
    def start(&)
      @thread = Thread.new do
        Thread.current.priority = -2
        next_tick = 0
        until @stopped
          next_tick = tick(&) if Bulkhead.now >= next_tick
          round(next_tick)
        end
      end
      @thread.name = 'bulkhead_scheduler'
    end

    def stop
      @stopped = true
      @thread&.join
    end

    private

    def tick(&)
      safely(&)
      now = Bulkhead.now
      @timers.delete_if { |unit, time| time <= now && (@due[unit] = true) }
      now + (resting?(now) ? RESTING_TICK : TICK)
    end

    def resting?(now) = @timers.empty? && now - [@input_at, @stepped_at].max > REST_AFTER

    def round(next_tick)
      @woken.pop(timeout: patience(next_tick))&.then { |unit| @due[unit] = true }
      @due[@woken.pop] = true until @woken.empty?
      deadline = Bulkhead.now + ROUND
      step(next_unit) while work? && Bulkhead.now < deadline
      safely { jobs.pump }
    end

    def work? = !@due.empty? || (!jobs.waiting? && (!@soon.empty? || (!@later.empty? && later_due?)))
    def next_unit = @due.shift&.first || @soon.pop || take_later

    def later_due?
      return Bulkhead.now - @later_at > SLOW_PACE_SECONDS if @later_count >= EAGER

      Bulkhead.now - [@input_at, @later_at].min > TICK
    end

    def take_later
      @later_at = Bulkhead.now
      @later_count += 1
      @later.shift
    end

    def patience(next_tick)
      return 0 if work?

      (next_tick - Bulkhead.now).clamp(0, jobs.waiting? ? ROUND : RESTING_TICK)
    end

    def step(unit)
      @stepped_at = Bulkhead.now
      delay = safely { unit.step }
      delay ? @timers[unit] = Bulkhead.now + delay : @timers.delete(unit)
    end

    # Returns the delay before another try when the block fails, as it can on a full disk.
    def safely
      yield
    rescue *ALL_ERRORS => e
      @log.error('the scheduler met an error, and goes on', error: e, at: e.backtrace&.first)
      1
    end
  end
end
