# frozen_string_literal: true

module Bulkhead
  # Finds a cell that is stuck in native code, and keeps the suspects' cell to a share of the processor.
  # Priorities would not do that: under a CPU limit they count for nothing while the node has idle cores.
  class ProcessorWatch
    # Of one core, while a shared cell has work.
    SUSPECTS_SHARE = 0.3
    BURST = 0.05
    Seen = Struct.new(:pid, :seconds, :heartbeat, :quiet_seconds)

    def initialize(stall_after)
      @stall_after = stall_after
      @seen = {}.compare_by_identity
      @allowance = @looked_at = 0
    end

    # Returns a cell that has computed for too long with no other thread getting to run.
    def look(cells)
      elapsed = Bulkhead.now - @looked_at
      @looked_at += elapsed
      spent = cells.to_h { |cell| [cell, follow(cell)] }
      suspects = cells.find { |cell| cell.role.suspects? }
      ration(suspects, spent.delete(suspects), spent.values.sum, elapsed) if suspects
      cells.find { |cell| cell.state == :running && @seen[cell].quiet_seconds > @stall_after }
    end

    def culprit(cell)
      cell.activity.entries.find { |entry| cell.computing?(entry.thread) }&.then { [_1.key, _1.namespace] }
    end

    private

    # A cell has no heartbeat while it starts.
    def follow(cell)
      @seen[cell] = Seen.new(cell.pid, 0, 0, 0) unless @seen[cell]&.pid == cell.pid
      seen = @seen[cell]
      spent = [cell.processor_seconds - seen.seconds, 0].max
      heartbeat = cell.activity.last_heartbeat
      silent = heartbeat.positive? && heartbeat == seen.heartbeat
      seen.quiet_seconds = silent ? seen.quiet_seconds + spent.clamp(0, [Bulkhead.now - heartbeat, 0].max) : 0
      seen.seconds += spent
      seen.heartbeat = heartbeat
      spent
    end

    def ration(cell, own, others, elapsed)
      share = others > elapsed * SUSPECTS_SHARE ? SUSPECTS_SHARE : 1
      @allowance = [@allowance + (elapsed * share) - own, BURST].min
      @allowance.negative? ? cell.pause : cell.resume
    end
  end
end
