# frozen_string_literal: true

require_relative 'watches'

module Bulkhead
  # A cell's answers to "where are my logs?", in the words of src/formats/inspection.ts.
  class Inspector
    # For each namespace.
    MOST_WATCHES = 4

    def initialize(registry, accounts)
      @registry = registry
      @accounts = accounts
      @started_at = Time.now.to_f
      @watched = Set.new.compare_by_identity
      @lock = Mutex.new
    end

    def counts(id, namespace, uid)
      account = @accounts.account(namespace, uid)
      answer = { since: @started_at, namespace: of_namespace(account) }
      flow = @registry.built_flow(id) or return answer

      answer.merge(flow: of_flow(flow), outputs: flow.outputs.current.map { |slot| of_slot(slot) })
    end

    def records(id, watcher, rejected)
      flow = @registry[id]
      return { samples: [], skipped: 0 } if flow.nil? || flow.shared?

      @lock.synchronize do
        next { samples: [], skipped: 0, refused: true } unless flow.watches&.include?(watcher) || room?(flow)

        @watched << flow
        (flow.watches ||= Watches.new(flow)).collect(watcher, rejected)
      end
    end

    def tick
      return if @watched.empty?

      @lock.synchronize do
        @watched.select { |flow| flow.watches.count < 1 }.each do |flow|
          @watched.delete(flow)
          flow.watches = nil
        end
      end
    end

    private

    def room?(flow) = @watched.sum { _1.account.equal?(flow.account) ? _1.watches.count : 0 } < MOST_WATCHES

    def of_namespace(account)
      counts = account.counts
      before_outputs(@registry.global, account, counts).merge(counts.slice(:unrouted))
    end

    def of_flow(flow)
      counts = flow.accounting.counts
      before_outputs(flow, flow.account, counts).merge(counts.slice(:passed))
    end

    # What waits is counted on disk, and not worked out from the other numbers.
    def before_outputs(flow, account, counts)
      kept = flow&.rejected&.records_of(account) || 0
      { waiting: flow&.hold&.records_of(account) || 0, rejected: counts[:rejected] + kept, kept:,
        lastRecordAt: counts.last(:received), **counts.slice(:received, :filtered, :dropped) }.compact
    end

    def of_slot(slot)
      counts = slot.counts
      { **slot.output, **counts.slice(:received, :delivered, :rejected, :dropped),
        waiting: slot.holds.folders.sum(&:records), lastDeliveryAt: counts.last(:delivered),
        nextFlushAt: slot.next_flush }.compact
    end
  end
end
