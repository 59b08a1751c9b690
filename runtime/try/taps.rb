# frozen_string_literal: true

require_relative '../bulkhead/assembly'

module Bulkhead
  # Follows records through the host plugin, and changes nothing of their way.
  module Try
    class << self
      attr_accessor :host, :intake, :journal

      # The chains that have had records since they last let go of what they keep, upstream first.
      def fed = @fed ||= {}.compare_by_identity
    end

    # Makes the running host and intake known.
    module AssemblyTap
      def start(...)
        super
        Try.host = host
        Try.intake = intake
      end
    end
    Assembly.prepend(AssemblyTap)

    # Counts what a Flow takes and loses.
    module FlowTap
      def emit(batch)
        Try.journal.note(:taken, flow: id, count: batch.size)
        super
      end

      def dropped(count, reason, *)
        Try.journal.note(:dropped, flow: id, count:, cause: Losses::REASONS.fetch(reason)) if count.positive?
        super
      end
    end
    Flow.prepend(FlowTap)

    # Sees what an Output is given.
    module SlotTap
      def emit(batch, *)
        Try.journal.records(:received, batch, flow: flow.id, slot: id)
        super
      end
    end
    Slot.prepend(SlotTap)

    # Sees what filters reject, with the cause, which the host has no use for.
    module ChainTap
      def run(*)
        Try.fed[self] = true
        super
      end

      # What one filter lets go, an earlier one may keep back again.
      def from_timer(*)
        Try.fed[self] = true
        super
      end

      def emit_error_event(tag, time, record, error)
        note_rejected(tag, Fluent::OneEventStream.new(time, record), error)
        super
      end

      def handle_emits_error(tag, stream, error)
        note_rejected(tag, stream, error)
        super
      end

      private

      def note_rejected(tag, stream, error)
        cause = Try.journal.describe(error)
        Try.journal.records(:rejected, Batch.from_stream(tag, stream), flow: @flow.id, cause:)
      end
    end
    Chain.prepend(ChainTap)
  end
end
