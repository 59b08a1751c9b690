# frozen_string_literal: true

require_relative 'slot'

module Bulkhead
  # A Flow's slots: those that it has now, and those that are still draining.
  class Outputs
    attr_reader :current

    def initialize(flow)
      @flow = flow
      @current = @targets = []
      @retired = []
    end

    def empty? = @current.empty? && @retired.empty?
    def stopped? = all.all?(&:stopped?)
    def caught_up? = all.all?(&:caught_up?)
    def idle? = @retired.empty? && @current.all?(&:idle?)
    def vacate = @current.each { |slot| @flow.host.vacate(slot) if @flow.host.occupant?(slot) }
    def own_pieces = all.filter_map { |slot| slot.stage&.piece if slot.output[:kind] == 'Output' }
    def work? = all.any?(&:work?)
    def flush = all.each(&:flush)
    def report = @current.to_h { |slot| [slot.id, slot.report] }

    # A source namespace's hold goes with the slot that has the buffer, if there is one.
    def restore(folder)
      id = folder.info.fetch('slot')
      slot = folder.info['source'] && @retired.find { |each| each.id == id && !each.folder?(folder.account) }
      slot ? slot.holds.restore(folder) : @retired << Slot.new(@flow, id, folder)
    end

    # `stages` has a stage or nil for each slot id.
    def assign(stages)
      spare = all
      current = stages.map { |id, stage| fill(spare, id, stage, stages.keys) }
      # Filters that are being stopped still let go of records, and those need somewhere to go.
      @targets = current unless current.empty? && (@flow.gone? || @flow.holding?)
      @current = current
      (@retired = spare).each(&:retire)
      name_successors
    end

    def emit(batch, booked) = @targets.each { |slot| slot.emit(batch, booked) }

    def step
      delay = all.filter_map(&:step).min
      over = @retired.select { |slot| slot.retirement.over? }
      prune(@flow.filters_stopped? ? over : over - @targets)
      delay
    end

    def stranded
      causes = all.filter_map { |slot| slot.stranded&.then { |cause| [slot.id, cause] } }
      causes.to_h unless causes.empty?
    end

    private

    def all = @current + @retired

    def prune(slots)
      return if slots.empty?

      @retired -= slots
      @targets -= slots
      (slots.map(&:id) - all.map(&:id)).each do |id|
        @flow.host.metrics.forget_plugin(id)
        @flow.accounting.forget(id)
      end
    end

    # A slot goes on with its data unless the new piece could not read its chunks.
    def fill(spare, id, stage, ids)
      existing = spare.find { |candidate| candidate.id == id && candidate.suits?(stage) }
      slot = spare.delete(existing) || Slot.new(@flow, id)
      slot.assign(stage, ids)
      unowned_buffers = @flow.host.inventory.unowned_buffers(id)
      slot.adopt(unowned_buffers) unless unowned_buffers.empty?
      slot
    end

    # Each slot that arrived succeeds one that left.
    # A sibling cannot be the successor: it has had the same records already.
    def name_successors
      free = @current - @retired.map { |slot| slot.retirement.successor }
      @retired.partition(&:replayable?).flatten.each do |slot|
        next if @current.include?(slot.retirement.successor)

        slot.retirement.successor = free.delete(choose_successor(slot, free))
        slot.add_siblings(@current.map(&:id)) unless slot.retirement.successor
      end
    end

    def choose_successor(slot, free)
      free.find { |other| other.id == slot.id } || free.find { |other| !slot.siblings.include?(other.id) }
    end
  end
end
