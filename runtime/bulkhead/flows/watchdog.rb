# frozen_string_literal: true

module Bulkhead
  # Interrupts filters that make no progress, or that take most of a thread's time for very few records.
  class Watchdog
    # No StandardError, or the filter chain would rescue it and go on to the next record.
    class Stalled < Exception; end # rubocop:disable Lint/InheritException
    # The filters are slow on all records, not stuck on one.
    class Hogging < Stalled; end

    TICK = 0.1
    # A tick that took longer says that the whole process was held up, for which no filter is to blame.
    LATE = 0.25
    # Ordinary filters take 25 µs for a record, and the heaviest about 1 ms.
    SLOW_RECORD = 0.005

    # One chain's progress. The chain counts the steps; the rest is what the watchdog last saw.
    Meter = Struct.new(:steps, :seen, :seen_at, :seen_cpu)
    Watch = Struct.new(:meter, :seen, :quiet)
    # The seconds by which slow filters exceed half of one thread's time, and each chain's part of them.
    Debt = Struct.new(:seconds, :shares)

    def self.meter = Meter.new(0, 0, 0.0, 0.0)

    def initialize(limit)
      @limit = limit
      @watches = {}.compare_by_identity
      @debts = {}.compare_by_identity
      @lock = Mutex.new
    end

    # Calls the block at every tick.
    def start
      @thread = Thread.new do
        loop do
          before = Bulkhead.now
          cpu_before = cpu
          sleep TICK
          yield
          @lock.synchronize { inspect_all(Bulkhead.now - before, cpu - cpu_before) }
        end
      end
      @thread.name = 'bulkhead_watchdog'
    end

    def stop = @thread&.kill&.join

    # `Stalled` is raised inside the block or not at all.
    def guard(meter, &)
      Thread.handle_interrupt(Stalled => :never) do
        @lock.synchronize { @watches[Thread.current] = Watch.new(meter, nil, 0) }
        Thread.handle_interrupt(Stalled => :immediate, &)
      ensure
        @lock.synchronize { @watches.delete(Thread.current) }
        absorb_late_interrupt
      end
    end

    private

    def absorb_late_interrupt
      Thread.handle_interrupt(Stalled => :immediate) { Thread.pass } if Thread.pending_interrupt?
    rescue Stalled
      nil
    end

    def cpu = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)

    # A thread that wants the processor and gets little of it is given up to three times as long.
    def inspect_all(elapsed, computed)
      @watches.delete_if do |thread, watch|
        spent = thread.stop? ? elapsed : computed.clamp(elapsed / 3, elapsed)
        error = stuck(watch, spent) || (hogging(thread, watch, elapsed) if elapsed < LATE)
        thread.raise(error) if error
        error
      end
      @debts.delete_if { |_, debt| (debt.seconds -= [elapsed, LATE].min / 2) <= 0 }
    end

    def stuck(watch, elapsed)
      watch.quiet = watch.seen == watch.meter.steps ? watch.quiet + [elapsed, LATE].min : 0
      watch.seen = watch.meter.steps
      return if watch.quiet < @limit

      Stalled.new(format('the filters spent more than %g s on one record', @limit))
    end

    # Filters that are still at the same record may turn out to be stuck on it, which is another problem.
    def hogging(thread, watch, elapsed)
      meter = watch.meter
      return unless slow?(thread, meter)

      debt = @debts[thread] ||= Debt.new(0, Hash.new(0).compare_by_identity)
      debt.seconds += elapsed
      debt.shares[meter] += elapsed
      return if watch.quiet.positive? || debt.seconds < @limit || debt.shares[meter] < debt.shares.values.max

      @debts.delete(thread)
      Hogging.new(format("the filters took most of the input's time, at over %g s a record", SLOW_RECORD))
    end

    # A thread that computes is judged by processor time, which a busy node or a CPU limit does not inflate.
    def slow?(thread, meter)
      now = Bulkhead.now
      spent = thread.stop? ? now - meter.seen_at : cpu - meter.seen_cpu
      slow = spent > (meter.steps - meter.seen) * SLOW_RECORD
      meter.seen = meter.steps
      meter.seen_at = now
      meter.seen_cpu = cpu
      slow
    end
  end
end
