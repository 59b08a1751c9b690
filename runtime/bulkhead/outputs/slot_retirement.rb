# frozen_string_literal: true

module Bulkhead
  # Winds down a slot whose Output is gone:
  # makes way for its successor, and gives up on its chunks in the end.
  class SlotRetirement
    # Records that were on their way when the slot left may still arrive for this long.
    LINGER = 2

    attr_reader :time
    # The slot that took this one's place. It gets the held records that this one cannot deliver.
    attr_accessor :successor

    def initialize(slot, time)
      @slot = slot
      @host = slot.flow.host
      @time = time
    end

    def giving_up? = @giving_up
    def over? = age > LINGER && @slot.stopped? && @slot.empty? && !@host.occupant?(@slot)

    def step
      make_way if @slot.retired? && @slot.stopped? && @host.occupant?(@slot)
      return if @slot.empty?

      transfer_hold if successor && !@slot.able? && !@slot.holds.empty?
      @giving_up ||= too_old?
      give_up if giving_up?
    end

    private

    def age = Time.now.to_f - time

    def make_way
      @slot.folder.move_to(@slot.folder.private_buffer_path)
      @host.vacate(@slot)
    end

    def transfer_hold
      @slot.holds.folders.reject { |folder| folder.hold.empty? }.each do |folder|
        successor.holds.folder(folder.account).hold.absorb(folder.hold)
      end
      @slot.flow.wake
    end

    # An Output that is missing by mistake gets as long as held records do.
    def too_old?
      limit = @slot.retired? && !@slot.flow.holding? ? @host.parameters.retire_age : @host.parameters.hold_age
      age > limit && (@slot.stage || @slot.folder.chunks?)
    end

    def give_up
      @slot.forget_piece
      return unless @slot.stopped?

      @slot.dropped(@slot.folder.discard_buffered, :stranded)
      @giving_up = false
    end
  end
end
