# frozen_string_literal: true

require_relative '../ids'
require_relative '../outputs/outputs'
require_relative '../pieces/piece'
require_relative 'flow_hold'
require_relative 'filters'
require_relative 'losses'

module Bulkhead
  # One pipeline at work: filters, a slot for each Output, and a hold.
  # The Flow outlives its pipeline while it has data.
  class Flow
    NO_FILTERS = Stage.new(Piece.new({ 'hash' => '', 'config' => '', 'files' => [], 'secrets' => [] }), {})

    attr_reader :host, :id, :uid, :account, :label, :route, :outputs, :hold

    def initialize(host, id, uid, account)
      @host = host
      @id = id
      @uid = uid
      @account = account
      @role = 'global' if id == Ids::GLOBAL_FILTERS
      @filters = Filters.new(self)
      @outputs = Outputs.new(self)
      @hold = FlowHold.new(self)
    end

    # Takes up a pipeline. With none, the Flow is gone, and only drains what it has.
    def assign(pipeline)
      stage = pipeline&.filters
      @hold.lift_quarantine unless stage == @stage
      @stage = stage
      @content_hash = pipeline&.content_hash
      @role, @label, @route, @shared = pipeline.to_h.values_at(:role, :label, :route, :shared) if pipeline
      # What deleted global filters still hold goes on without them, as new records do.
      @filters.assign(pipeline || !global? ? stage : NO_FILTERS, fallback: pipeline&.fallback && !global?)
      host.metrics.of_filters.keep(self) if @filters.blank?
      outputs.assign(pipeline ? pipeline.slots : [])
    end

    # Restores a Flow that was dormant, with the filters that it could fall back on.
    def resume(pipeline, fallback)
      @filters.assign(fallback, fallback: false)
      assign(pipeline)
    end

    def fallback = @filters.fallback
    def global? = @role == 'global'
    def shared? = @shared
    def gone? = @content_hash.nil?
    def holding? = !gone? && @stage.nil?
    def finished? = gone? && filters_stopped? && outputs.empty? && hold.folders.all?(&:empty?)
    def filters_stopped? = @filters.stopped? && hold.idle?
    def stopped? = filters_stopped? && outputs.stopped?

    # Whether nothing would be lost if it were built anew from its pipeline.
    def idle?
      return false if gone? || @losses&.message || filters_report[:message]

      stopped? && hold.folders.empty? && outputs.idle?
    end

    # False while records are held only because filters or an Output have yet to start.
    def caught_up? = (hold.empty? || !@filters.viable? || route&.provisional) && outputs.caught_up?

    def emit(batch)
      return if !batch.provisional && !hold.ahead? && !on_probation? && filter?(batch, output_target)

      hold.keep(batch) if admit?(batch)
    end

    # Where filtered records go, and where rejected ones do.
    def output_target = @output_target ||= ->(batch) { deliver(batch, booked: false) }
    def reject_target = @reject_target ||= ->(batch) { host.reject(self, batch) }

    # Books records that are about to be written, or counts them as lost.
    def admit?(batch)
      reason = account.charge(batch.bytes.bytesize)
      dropped(batch.size, reason) if reason
      reason.nil?
    end

    # On a full disk this raises, and the sender gets no acknowledgement.
    def keep(folder, batch)
      first = folder.hold.empty?
      folder.hold.append(batch)
      host.metrics.held(self, batch.size)
    ensure
      wake if first
    end

    def dropped(count, reason)
      return unless count.positive?

      host.metrics.dropped(self, reason, count)
      return unless (@losses ||= Losses.new(host.parameters.dropping_for)).note(reason)

      gone? ? host.feed.lost(id, @losses.message) : wake
    end

    def quarantine?(record, message) = @shared && record && hold.quarantine?(record, message)

    def new_folder(more = {})
      info = { 'namespace' => account.namespace, 'uid' => uid, 'flow' => id, **more }
      host.inventory.new_folder(info, account)
    end

    def submit(kind, &) = host.scheduler.jobs.submit(kind, method(:wake), &)
    def wake = host.scheduler.wake(self)

    # Called by the scheduler. Returns the seconds until the next call, or nil to wait for `wake`.
    def step
      delays = [@filters.step(demand: !hold.empty?), step_hold, outputs.step]
      delays << 1 if @losses&.message && !gone?
      host.stepped(self)
      delays.compact.min
    end

    def report
      slots = { outputs: outputs.report, stranded: outputs.stranded }
      { hash: @content_hash, **filters_report, **slots, dropping: @losses&.message }.compact
    end

    # Deletes what has expired, or all that an administrator asked for.
    def sweep(folder)
      if folder.purge?
        dropped(folder.discard, :purged)
        folder.purged
      end
      dropped(folder.discard(before: Time.now.to_f - host.parameters.hold_age), :expired) unless folder.empty?
      dropped(folder.hold.collect_damaged, :damaged)
      folder.release
    end

    private

    # Each of a namespace's Flows could stall the input in turn. After two stalls, all run from their holds.
    def on_probation? = account.stalls_often? && !@shared && !@filters.blank?

    def filters_report
      report = @filters.report
      pause = route.problem || hold.quarantine_message
      pause && report[:state] == 'running' ? { state: 'paused', message: pause } : report
    end

    def step_hold
      hold.step(open: @filters.ready? && !route&.provisional) { |batch| replayed?(batch) }
      hold.folders.each { |folder| sweep(folder) }
      return if hold.folders.all?(&:empty?)

      @filters.ready? ? Scheduler::TICK : 1
    end

    def replayed?(batch)
      batch, = batch.partition { |record| route.takes_record?(record) } if batch.provisional
      filter?(batch, ->(filtered) { deliver(filtered, booked: true) })
    end

    # Returns false when the filters cannot take the batch now.
    def filter?(batch, to_outputs)
      return false unless @filters.ready?

      clear, waiting = hold.screen(batch)
      results = clear.empty? ? [] : @filters.run(clear)
      return false unless results

      hold.keep_in_quarantine(waiting) if waiting
      results.each { |target, part| (target.equal?(output_target) ? to_outputs : target).call(part) }
      true
    end

    def deliver(batch, booked:)
      global? ? host.route(batch.tag, *batch.columns) : outputs.emit(batch, booked)
    end
  end
end
