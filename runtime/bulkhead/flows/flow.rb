# frozen_string_literal: true

require_relative '../ids'
require_relative '../outputs/outputs'
require_relative '../pieces/piece'
require_relative 'accounting'
require_relative 'flow_hold'
require_relative 'filters'
require_relative 'rejected_hold'

module Bulkhead
  # One pipeline at work: filters, a slot for each Output, and a hold.
  # The Flow outlives its pipeline while it has data.
  class Flow
    NO_FILTERS = Stage.new(Piece.new({ 'hash' => '', 'config' => '', 'files' => [], 'secrets' => [] }), {})

    attr_reader :host, :id, :uid, :account, :label, :route, :outputs, :hold, :rejected, :accounting
    # nil while nobody watches its records.
    attr_accessor :watches

    def initialize(host, id, uid, account)
      @host = host
      @id = id
      @uid = uid
      @account = account
      @role = 'global' if id == Ids::GLOBAL_FILTERS
      @accounting = Accounting.new(self)
      @filters = Filters.new(self)
      @outputs = Outputs.new(self)
      @hold = FlowHold.new(new_holds { {} })
      @rejected = RejectedHold.new(self)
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
    def finished? = gone? && filters_stopped? && outputs.empty? && folders.all?(&:empty?)
    def filters_stopped? = @filters.stopped? && hold.idle?
    def stopped? = filters_stopped? && outputs.stopped?

    # Whether nothing would be lost if it were built anew from its pipeline.
    def idle?
      return false if gone? || accounting.losing? || filters_report[:message]

      stopped? && folders.empty? && outputs.idle?
    end

    # False while records are held only because filters or an Output have yet to start.
    def caught_up? = (hold.caught_up? || !@filters.viable? || route&.provisional) && outputs.caught_up?

    def emit(batch)
      source = batch.source ||= account
      accounting.counts.add(:received, batch.size)
      return if !batch.provisional && !hold.ahead?(source) && filter?(batch, output_target)

      admitted = admit?(batch) { hold.bytes_of(source) if only_starting?(batch) }
      keep(hold.folder(source), batch) if admitted
    end

    def restore(folder)
      return outputs.restore(folder) if folder.info['slot']

      (folder.rejected? ? rejected : hold).restore(folder)
    end

    # Those whose Secrets its records may have in them. A ClusterOutput's are left out, or a tenant could
    # test guesses at them.
    def own_pieces = [@filters.piece, *outputs.own_pieces, *(host.global&.own_pieces unless global?)].compact

    # Where filtered records go.
    def output_target = @output_target ||= ->(batch) { deliver(batch, booked: false) }

    # Books records that are about to be written, or counts them as lost. The block is Account#charge's.
    def admit?(batch, slot_id = nil, &)
      reason = batch.source.charge(batch.bytes.bytesize, &)
      dropped(batch.size, reason, batch.source, slot_id) if reason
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

    def dropped(count, reason, source = account, slot_id = nil)
      accounting.dropped(count, reason, source, slot_id) if count.positive?
    end

    # For what has left a folder undelivered. Rejected records have been reported already.
    def lost(folder, count, reason)
      return accounting.counts_for(folder.account).add(:rejected, count) if folder.rejected?

      dropped(count, reason, folder.account, folder.info['slot'])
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
      delays = [rejected.step(@filters.piece), @filters.step(demand: !hold.empty?), step_hold, outputs.step]
      delays << 1 if accounting.news? && !gone?
      host.stepped(self)
      delays.compact.min
    end

    def report
      slots = { outputs: outputs.report, stranded: outputs.stranded }
      notes = { **accounting.report, waiting: hold.waiting_message, rejectedHeld: !rejected.empty? || nil }
      { hash: @content_hash, **filters_report, **slots, **notes }.compact
    end

    # Deletes what has expired, or all that an administrator asked for.
    def sweep(folder)
      lost(folder, folder.purge, :purged) if folder.purge?
      expired = folder.empty? ? 0 : folder.discard(before: Time.now.to_f - host.parameters.hold_age)
      lost(folder, expired, :expired)
      lost(folder, folder.hold.collect_damaged, :damaged)
      folder.release
    end

    private

    def forget_former_filters
      @hold.filters_changed
      accounting.filters_changed
    end

    def folders = hold.folders + rejected.folders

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

    def replay(batch)
      return false if route&.provisional

      own = batch.provisional ? batch.select { |record| route.takes_record?(record) } : batch
      return put_back(own) unless own.empty? || filter?(own, ->(part) { deliver(part, booked: true) })

      accounting.counts.add(:filtered, batch.size - own.size)
      true
    end

    # A record that stalls shared filters goes to the end, so that it does not keep those behind it waiting.
    def put_back(batch)
      return false unless batch.size == 1 && hold.stalled?(batch.source) && @filters.ready?

      hold.folder(batch.source).hold.append(batch)
      :later
    end

    # Returns false when the filters cannot take the batch now.
    def filter?(batch, to_outputs)
      @filters.ready? &&
        @filters.run(batch) { |target, part| (target.equal?(output_target) ? to_outputs : target).call(part) }
    end

    def deliver(batch, booked:)
      return host.router.pass_on(batch) if global?

      outputs.emit(batch, booked)
      accounting.counts.add(:passed, batch.size)
      watches&.passed(batch)
    end
  end
end
