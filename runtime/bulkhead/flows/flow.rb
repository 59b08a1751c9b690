# frozen_string_literal: true

require_relative '../ids'
require_relative '../outputs/outputs'
require_relative '../pieces/piece'
require_relative 'flow_hold'
require_relative 'filters'
require_relative 'losses'
require_relative 'rejections'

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
      @hold = FlowHold.new(new_holds { {} })
    end

    # Takes up a pipeline. With none, the Flow is gone, and only drains what it has.
    def assign(pipeline)
      stage = pipeline&.filters
      forget_former_filters unless stage == @stage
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
    def caught_up? = (hold.caught_up? || !@filters.viable? || route&.provisional) && outputs.caught_up?

    def emit(batch)
      source = batch.source ||= account
      return if !batch.provisional && !hold.ahead?(source) && filter?(batch, output_target)

      admitted = admit?(batch) { hold.bytes_of(source) if only_starting?(batch) }
      keep(hold.folder(source), batch) if admitted
    end

    # Where filtered records go, and where rejected ones do.
    def output_target = @output_target ||= ->(batch) { deliver(batch, booked: false) }
    def reject_target = @reject_target ||= ->(batch) { host.reject(self, batch) }

    # Books records that are about to be written, or counts them as lost. The block is Account#charge's.
    def admit?(batch, &)
      reason = batch.source.charge(batch.bytes.bytesize, &)
      dropped(batch.size, reason, batch.source) if reason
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

    def dropped(count, reason, source = account)
      return unless count.positive?

      host.metrics.dropped(self, source, reason, count)
      @losses ||= Losses.new(host.parameters.dropping_for)
      return unless @losses.note(reason, (source.namespace unless source.equal?(account)))

      gone? ? host.log.warn('flow is gone, and drops records', id:, cause: @losses.message) : wake
    end

    # `rejected` is a FilterRun's.
    def filtered(taken, rejected)
      first = rejected.any? && !@rejections&.any?
      @rejections ||= Rejections.new(host.parameters.dropping_for) if first
      @rejections&.count(taken, rejected)
      wake if first
    end

    # The block gives what else the folders' info has.
    def new_holds
      Holds.new(host.turns, method(:wake)) do |source|
        info = { 'namespace' => account.namespace, 'uid' => uid, 'flow' => id, **yield }
        foreign = !source.equal?(account)
        info['source'] = { 'namespace' => source.namespace, 'uid' => source.uid } if foreign
        host.inventory.new_folder(info, source)
      end
    end

    def submit(kind, &) = host.scheduler.jobs.submit(kind, account, method(:wake), &)
    def wake = host.scheduler.wake(self)

    # Called by the scheduler. Returns the seconds until the next call, or nil to wait for `wake`.
    def step
      delays = [@filters.step(demand: !hold.empty?), step_hold, outputs.step]
      delays << 1 if (@losses&.message || @rejections&.any?) && !gone?
      host.stepped(self)
      delays.compact.min
    end

    def report
      slots = { outputs: outputs.report, stranded: outputs.stranded }
      notes = { dropping: @losses&.message, waiting: hold.waiting_message, rejecting: @rejections&.report }
      { hash: @content_hash, **filters_report, **slots, **notes }.compact
    end

    # Deletes what has expired, or all that an administrator asked for.
    def sweep(folder)
      dropped(folder.purge, :purged, folder.account) if folder.purge?
      expired = folder.empty? ? 0 : folder.discard(before: Time.now.to_f - host.parameters.hold_age)
      dropped(expired, :expired, folder.account)
      dropped(folder.hold.collect_damaged, :damaged, folder.account)
      folder.release
    end

    private

    def forget_former_filters
      @hold.filters_changed
      @rejections = nil
    end

    def only_starting?(batch) = @filters.viable? && !batch.provisional && !hold.stalled?(batch.source)

    def filters_report
      report = @filters.report
      pause = route.problem
      pause && report[:state] == 'running' ? { state: 'paused', message: pause } : report
    end

    def step_hold
      hold.step(open: @filters.ready? && !route&.provisional) { |batch| replay(batch) }
      hold.folders.each { |folder| sweep(folder.tap { folder.abandoned = gone? && !global? }) }
      return if hold.folders.all?(&:empty?)

      @filters.ready? && !hold.caught_up? ? Scheduler::TICK : 1
    end

    # A record that stalls shared filters goes to the end, so that it does not keep those behind it waiting.
    def replay(batch)
      return false if route&.provisional

      batch = batch.select { |record| route.takes_record?(record) } if batch.provisional
      return true if batch.empty? || filter?(batch, ->(filtered) { deliver(filtered, booked: true) })
      return false unless batch.size == 1 && hold.stalled?(batch.source) && @filters.ready?

      hold.folder(batch.source).hold.append(batch)
      :later
    end

    # Returns false when the filters cannot take the batch now.
    def filter?(batch, to_outputs)
      @filters.ready? &&
        @filters.run(batch) { |target, part| (target.equal?(output_target) ? to_outputs : target).call(part) }
    end

    def deliver(batch, booked:) = global? ? host.router.pass_on(batch) : outputs.emit(batch, booked)
  end
end
