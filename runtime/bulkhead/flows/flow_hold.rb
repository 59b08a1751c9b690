# frozen_string_literal: true

require_relative '../work/backoff'
require_relative 'quarantine'

module Bulkhead
  # The records that a Flow holds as they arrived, and their way back into it.
  class FlowHold
    def initialize(flow)
      @flow = flow
      @lock = Mutex.new
    end

    attr_writer :folder

    def empty? = @folder.nil? || @folder.hold.empty?
    def folders = [@folder, @quarantine&.folder].compact
    def idle? = @job.nil? || @job.done?
    # Whether new records must queue behind the held ones.
    def ahead? = @folder&.hold&.keeps_order?(@replaying_since&.then { |since| Bulkhead.now - since } || 0)
    def quarantine_message = @quarantine&.message
    def lift_quarantine = @quarantine&.lift

    def keep(batch) = @flow.keep(folder, batch)

    def quarantine?(record, message)
      (@quarantine ||= Quarantine.new(@flow.new_folder)).add?(record, message)
    end

    # The records that may go on, and those that are in quarantine, if any are.
    def screen(batch) = @quarantine.nil? || @quarantine.lifted? ? [batch] : @quarantine.split(batch)

    def keep_in_quarantine(batch)
      @flow.keep(@quarantine.folder, batch) if !batch.empty? && @flow.admit?(batch)
    end

    # Replays through the block while `open`.
    def step(open:, &filter)
      end_quarantine if @quarantine&.lifted?
      return unless idle?

      @replaying_since = open && !empty? ? @replaying_since || Bulkhead.now : nil
      @job = @flow.submit(:replay) { replay(filter) } if @replaying_since && replay_due?
    end

    private

    def folder = @folder || @lock.synchronize { @folder ||= @flow.new_folder }
    def pause = @pause ||= Backoff.new(0.1, 5)
    def replay_due? = pause.due? && folder.account.room_for_replay?
    def end_quarantine = (folder.hold.absorb(@quarantine.folder.hold) unless @quarantine.folder.hold.empty?)

    def replay(filter)
      folder.hold.replay(&filter) ? pause.reset : pause.failed
    rescue SystemCallError
      pause.failed
    end
  end
end
