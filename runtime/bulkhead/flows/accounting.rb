# frozen_string_literal: true

require_relative '../counts'
require_relative '../recent'
require_relative 'losses'
require_relative 'rejections'

module Bulkhead
  # What has become of one Flow's records, for its report, the metrics and whoever asks.
  class Accounting
    def initialize(flow)
      @flow = flow
      @host = flow.host
      @seconds = @host.parameters.dropping_for
      @counts = {}
    end

    # The Flow's own, or those of a slot.
    def counts(slot_id = nil) = @counts[slot_id] ||= Counts.new
    # What `globalFilters` do is on each namespace's way to its Flows.
    def counts_for(source) = @flow.global? && source ? source.counts : counts
    def forget(slot_id) = @counts.delete(slot_id)
    def filters_changed = @rejections = @throttled = nil
    def losing? = !@losses&.message.nil?
    # Whether the report will change by itself.
    def news? = losing? || @rejections&.any? || @throttled&.value

    def report
      { dropping: @losses&.message, rejecting: @rejections&.report, throttled: @throttled&.value }
    end

    def dropped(count, reason, source, slot_id)
      (slot_id ? counts(slot_id) : counts_for(source)).add(:dropped, count)
      @host.metrics.dropped(@flow, source, reason, count)
      @losses ||= Losses.new(@seconds)
      return unless @losses.note(reason, (source.namespace unless source.equal?(@flow.account)))
      return @flow.wake unless @flow.gone?

      @host.log.warn('flow is gone, and drops records', id: @flow.id, cause: @losses.message)
    end

    # After a FilterRun that has let `passed` records through.
    def filtered(run, passed)
      rejected = run.rejected.values.sum
      source = run.source || @flow.account
      counts_for(source).add(:filtered, run.taken - passed - rejected)
      count_rejections(run, rejected, source) if rejected.positive? || @rejections
      run.left_out.each { |type, count| left_out(type, count, source) }
    end

    private

    def count_rejections(run, rejected, source)
      first = rejected.positive? && !@rejections&.any?
      @rejections ||= Rejections.new(@seconds)
      @rejections.count(run.taken, run.rejected)
      @flow.wake if first
      return if rejected.zero?

      @host.metrics.rejected(@flow, rejected)
      @host.remark(source, :rejected) if @flow.global?
    end

    def left_out(type, count, source)
      @host.metrics.filtered(source, type, count)
      return unless type == 'throttle'

      @flow.wake if (@throttled ||= Recent.new(@seconds)).note(true)
      @host.remark(source, :throttled) if @flow.global?
    end
  end
end
