# frozen_string_literal: true

module Bulkhead
  # Gives short turns to the namespace that has had least processor time, its flushes included.
  # One turn runs at a time. One that overruns goes on beside the next, so it holds up nobody else.
  class Turns
    OVERRUN = 0.05
    THREADS = 8

    # Work that takes a step in each turn, for as long as its block returns true.
    class Task
      def initialize(step, notify)
        @step = step
        @notify = notify
      end

      def done? = @done
      def cancel = @cancelled = true

      def call
        more = !@cancelled && @step.call
      ensure
        @notify&.call if (@done = !more)
      end
    end

    # One namespace's tasks. Its clock is its processor time plus `lead`, since being idle earns no credit.
    Share = Struct.new(:account, :tasks, :lead, :clock)

    def initialize(activity, log)
      @activity = activity
      @log = log
      @shares = {}.compare_by_identity
      @ready = []
      @clock = 0
      @lock = Mutex.new
      @work = ConditionVariable.new
    end

    def start
      @threads = Array.new(THREADS) do
        Bulkhead.unkillable { Thread.new { while (share = next_share) do take(share) end } }
      end
      @threads.each { |thread| thread.name = 'bulkhead_turn' }
    end

    def stop
      @lock.synchronize do
        @stopped = true
        @work.broadcast
      end
    end

    # From any thread. `notify` is called when the task is done.
    def submit(account, notify = nil, &step)
      task = Task.new(step, notify)
      @lock.synchronize do
        next @shares[account].tasks << task if @shares.key?(account)

        enqueue(@shares[account] = Share.new(account, [task], @clock - account.processor_seconds))
        @work.signal
      end
      task
    end

    private

    def enqueue(share)
      share.clock = share.account.processor_seconds + share.lead
      @ready.insert(@ready.bsearch_index { |other| other.clock > share.clock } || @ready.size, share)
    end

    def next_share
      @lock.synchronize do
        @work.wait(@lock, (OVERRUN unless @ready.empty?)) until @stopped || free?
        next if @stopped

        @latest = [Thread.current, Bulkhead.now]
        # Another thread has to watch for an overrun.
        @work.signal if @ready.size > 1 && !watched?
        @ready.shift.tap { |share| @clock = [@clock, share.clock].max }
      end
    end

    def free?
      return false if @ready.empty?
      return true if @latest.nil? || Bulkhead.now - @latest.last >= OVERRUN

      @watcher = [Thread.current, Bulkhead.now + OVERRUN]
      false
    end

    def watched? = @watcher && !@watcher.first.equal?(Thread.current) && @watcher.last > Bulkhead.now

    def take(share)
      task = @lock.synchronize { share.tasks.shift }
      @activity.during(share.account.turn_key, share.account) { task.call }
    rescue *ALL_ERRORS => e
      @log.error('a turn job failed', error: e, at: e.backtrace&.first)
    ensure
      @lock.synchronize do
        @latest = nil if @latest&.first.equal?(Thread.current)
        share.tasks << task unless task.done?
        share.tasks.empty? ? @shares.delete(share.account) : enqueue(share)
      end
    end
  end
end
