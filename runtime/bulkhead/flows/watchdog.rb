# frozen_string_literal: true

module Bulkhead
  # Interrupts filters that are stuck on one record.
  class Watchdog
    # No StandardError, or the filter chain would rescue it and go on to the next record.
    class Stalled < Exception; end # rubocop:disable Lint/InheritException

    TICK = 0.1
    # A tick that took longer says that the whole process was held up, for which no filter is to blame.
    LATE = 0.25

    # `progress` counts its `steps`. The rest is what the watchdog last saw.
    Watch = Struct.new(:progress, :steps, :processor_seconds, :quiet)

    def initialize(limit)
      @limit = limit
      @watches = {}.compare_by_identity
      @lock = Mutex.new
    end

    # Calls the block at every tick, and says whether it may take its time.
    def start
      @thread = Thread.new do
        loop do
          yield @watches.empty?
          before = Bulkhead.now
          sleep TICK
          @lock.synchronize { inspect_all([Bulkhead.now - before, LATE].min) }
        end
      end
      @thread.name = 'bulkhead_watchdog'
    end

    def stop = @thread&.kill&.join

    # `Stalled` is raised inside the block or not at all.
    def guard(progress, &)
      Thread.handle_interrupt(Stalled => :never) do
        @lock.synchronize { @watches[Thread.current] = Watch.new(progress) }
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

    def inspect_all(elapsed)
      @watches.delete_if do |thread, watch|
        next false if quiet_seconds(thread, watch, elapsed) < @limit

        thread.raise(Stalled.new(format('the filters spent more than %g s on one record', @limit)))
        true
      end
    end

    # A thread that wants the processor and gets little of it is given up to three times as long.
    def quiet_seconds(thread, watch, elapsed)
      before = watch.processor_seconds
      watch.processor_seconds = processor_seconds(thread)
      stuck = watch.steps == watch.progress.steps
      watch.steps = watch.progress.steps
      return watch.quiet = 0 unless stuck

      watch.quiet += thread.stop? ? elapsed : [watch.processor_seconds - before, elapsed / 3].max
    end

    # Linux derives the id of a thread's clock from the thread's own.
    def processor_seconds(thread)
      Process.clock_gettime((~thread.native_thread_id << 3) | 6)
    rescue Errno::EINVAL, NoMethodError
      0
    end
  end
end
