# frozen_string_literal: true

module Bulkhead
  # Flushes of one kind: those under way, and those that wait, whose namespaces take turns.
  # One that exceeds a limit by itself goes when it is alone. The FlushGate has the lock.
  class FlushLane
    def initialize(process_bytes:, namespace_bytes:, namespace_count:)
      @process_bytes = process_bytes
      @namespace_bytes = namespace_bytes
      @namespace_count = namespace_count
      @bytes = 0
      @running = {}.compare_by_identity
      @waiting = {}.compare_by_identity
    end

    def join(flush)
      flush.lane = self
      own = @waiting[flush.account] ||= []
      own.insert(own.bsearch_index { |other| other.due_at > flush.due_at } || own.size, flush)
      admit
    end

    def leave(flush)
      remove(@waiting, flush)
      @bytes -= flush.weight if remove(@running, flush)
      admit
    end

    # Takes over a flush that is under way in another lane, if there is room.
    def adopt?(flush)
      return false unless room_in_namespace?(flush) && room_in_process?(flush)

      flush.lane.leave(flush)
      run(flush)
      true
    end

    # The flushes that keep this one waiting.
    def in_the_way_of(flush)
      room_in_namespace?(flush) ? @running.values.flatten(1) : @running[flush.account].dup
    end

    private

    # Nobody overtakes a flush that waits for the process's room, or a heavy one would wait for ever.
    def admit
      while (flush = @waiting.each_value.find { |own| room_in_namespace?(own.first) }&.first)
        break unless room_in_process?(flush)

        others = @waiting.delete(flush.account).drop(1)
        @waiting[flush.account] = others unless others.empty?
        run(flush)
        flush.start
      end
    end

    def run(flush)
      flush.lane = self
      (@running[flush.account] ||= []) << flush
      @bytes += flush.weight
    end

    def remove(lists, flush)
      own = lists[flush.account] or return
      own.delete(flush).tap { lists.delete(flush.account) if own.empty? }
    end

    def room_in_process?(flush) = @running.empty? || @bytes + flush.weight <= @process_bytes

    def room_in_namespace?(flush)
      own = @running[flush.account] or return true
      own.size < @namespace_count && own.sum(&:weight) + flush.weight <= @namespace_bytes
    end
  end
end
