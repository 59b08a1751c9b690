# frozen_string_literal: true

require_relative '../recent'
require_relative 'slot_retirement'
require_relative 'runner'
require_relative 'trial'

module Bulkhead
  # One Output in one Flow, with its data. It is live, or held (it has no piece, and new records wait),
  # or retired (the Flow no longer has it).
  # In the last two it still flushes to where the records were meant to go.
  class Slot
    SHARED_BYTES = 1 << 30
    SHARED_QUEUE_BYTES = 48 << 20

    # `siblings` are the ids of the slots that have had the same records.
    attr_reader :flow, :id, :stage, :siblings, :retirement, :holds

    # With a data folder, it is a retired slot that an earlier process left on disk.
    def initialize(flow, id, folder = nil)
      @flow = flow
      @host = flow.host
      @id = id
      @holds = flow.new_holds { info }
      @mode = :retired
      restore(folder) if folder
    end

    def live? = @mode == :live
    def retired? = @mode == :retired
    # The one with the buffer.
    def folder = holds.folder(flow.account)
    def folder?(account) = !holds[account].nil?
    def buffer_path = retired? ? folder.private_buffer_path : @host.default_buffer_path(id)

    # Whether this slot's chunks are readable to the piece of `other`.
    def suits?(other)
      own = stage&.piece&.chunk_format || own_folder&.info&.fetch('format', nil)
      other.nil? || own.nil? || other.piece.equal?(stage&.piece) || own == other.piece.chunk_format
    end

    def assign(stage, siblings)
      @siblings = siblings
      change(stage ? :live : :held, stage || @stage)
    end

    def retire = change(:retired, stage)
    def forget_piece = change(@mode, nil)

    def add_siblings(ids)
      @siblings |= ids
      note_info
    end

    # Chunks that kube-logging left under this id.
    def adopt(buffer_paths)
      folder.move_to(buffer_paths.shift) if !folder.chunks? && @host.occupy?(self)
      buffer_paths.each { |buffer_path| folder.park(buffer_path.chunks) }
      folder.recount
    end

    def emit(batch, booked)
      @used_at = Bulkhead.now
      source = batch.source ||= flow.account
      feeder = open_feeder(source)
      if booked || feeder&.instant? || flow.admit?(batch, id) { waiting_if_healthy(source) }
        keep(batch) unless feeder&.offer(batch)
        @host.metrics.handed(self, batch)
      end
      counts.add(:received, batch.size)
    end

    # Its kind and name, unless it is the one for errors.
    def output = Ids.output_of(id).to_h.slice(:kind, :name)
    def counts = flow.accounting.counts(id)
    def dropped(count, reason) = flow.dropped(count, reason, flow.account, id)

    # For records that the Output will never take. An edit of the Flow could not try them again, since its
    # other Outputs have had them.
    def reject(batch, error)
      @host.metrics.rejected(flow, batch.size)
      flow.watches&.rejected(batch.source, batch.stream) { { output: output[:name], error: } }
      error_flow = @host.error_flow_for(flow) or return dropped(batch.size, :refused)

      error_flow.emit(batch)
      counts.add(:rejected, batch.size)
      note_rejecting
    end

    def keep(batch) = flow.keep(holds.folder(batch.source || flow.account), batch)

    # A buffer that has other namespaces' records is in no budget of theirs, so it takes only what is about to
    # leave, and the rest waits in their holds. Half of that room is kept from those who have a backlog.
    def room_for?(source)
      return true if source.equal?(flow.account) && !flow.shared?

      share = backlog?(source) ? 0.5 : 1
      most = [SHARED_BYTES, *@host.accounts.volume_bytes&./(20)].min * share
      bytes = folder.chunk_bytes
      bytes < most && bytes - (folder.buffer&.stage_size || 0) < SHARED_QUEUE_BYTES * share
    end

    def replayable? = @mode != :held && !holds.empty?
    def work? = replayable? || own_folder&.chunks?
    def recently_used? = live? && @used_at && Bulkhead.now - @used_at < @host.parameters.idle_after
    def trial_owner? = live? && !stage.piece.proven && (stage.piece.trial ||= Trial.new).owner?(self)
    def caught_up? = !replayable? || !stage || problem
    def stopped? = (@runner.nil? || @runner.stopped?) && holds.idle?
    def empty? = holds.folders.all? { |folder| folder.empty? && !folder.buffer }
    def able? = stage&.piece&.proven && !problem
    def idle? = empty? && !report[:message] && !@runner&.probe
    def flush = @runner&.output&.flush
    def next_flush = @runner&.output&.next_flush

    # A slot waits until the one that had its id has moved its chunks out of the way.
    def occupy? = retired? ? !@host.occupant?(self) : @host.occupy?(self)

    def step
      retirement&.step
      delay = runner.step if @runner || work? || trial_owner?
      share_trial if live?
      sweep
      [*delay, *(1 if !empty? || retired? || @rejecting&.value)].min
    end

    def report
      return { state: 'held' } unless live?

      piece = stage.piece
      worst = problem || (piece.proven ? @runner&.probe&.report : piece.trial&.report)
      { state: piece.proven ? 'ok' : 'starting', piece: piece.content_hash, **worst.to_h, **notes }
    end

    # Why records that are not for the Flow's current Outputs are still here.
    def stranded
      return if live? || !(work? || own_folder&.buffer)
      return problem&.fetch(:message) if stage

      own_folder&.chunks? ? 'the settings that could deliver them are gone' : 'it has no valid version'
    end

    private

    def runner = @runner ||= Runner.new(self)
    def notes = { delivered:, rejecting: @rejecting&.value }.compact
    def delivered = @runner&.health&.delivered || (false if @edited)
    def note_rejecting = (flow.wake if (@rejecting ||= Recent.new(@host.parameters.dropping_for)).note(true))
    def problem = @runner&.health&.report
    def backlog?(source) = holds[source] && holds[source].hold.bytes >= Hold::SMALL_BYTES
    def own_folder = holds[flow.account]
    def sweep = (holds.folders.each { |folder| flow.sweep(folder) } unless retirement&.giving_up?)
    def note_info = holds.folders.each { |folder| folder.note(info) }
    def waiting_if_healthy(source) = (holds[source]&.bytes || 0 if live? && !problem)

    def open_feeder(source)
      output = @runner&.output
      return unless @mode != :held && output&.stage.equal?(stage)

      output.feeder unless holds[source]&.hold&.keeps_order?(output.feeder.age)
    end

    def change(mode, stage)
      @stage.piece.trial&.leave(self) if live?
      unless stage == @stage
        @runner&.reset
        @edited = !@stage.nil?
        @stage = stage
      end
      @retirement = mode == :live ? nil : retirement || SlotRetirement.new(self, Time.now.to_f)
      @mode = mode
      note_info
    end

    def info
      fields = (stage.piece.fields if stage && !stage.piece.confidential?)
      { 'slot' => id, 'siblings' => siblings, 'leftAt' => retirement&.time, 'piece' => fields }
    end

    def restore(folder)
      stored = holds.restore(folder).info
      @siblings = stored['siblings'] || []
      @retirement = SlotRetirement.new(self, stored['leftAt'] || Time.now.to_f)
      @stage = stored['piece']&.then { |fields| Stage.new(@host.pieces.get(fields, {}), {}) }
      @host.occupy?(self) unless folder.private?
    end

    def share_trial
      piece = stage.piece
      return piece.trial.publish(problem) if trial_owner?
      return unless piece.proven

      piece.trial&.close
      piece.trial = nil
    end
  end
end
