# frozen_string_literal: true

require_relative '../work/backoff'
require_relative '../work/pace'

module Bulkhead
  # The holds of one Flow or one slot. Each source namespace has its own, which counts against its budget and
  # is replayed in its turns.
  class Holds
    # `since` is when the hold could first be replayed.
    Replay = Struct.new(:pace, :retries, :task, :since) do
      def idle? = task.nil? || task.done?
    end
    NONE = [].freeze

    # The block makes a data folder for an account.
    def initialize(turns, notify, &new_folder)
      @turns = turns
      @notify = notify
      @new_folder = new_folder
      @by_account = {}.compare_by_identity
      @replays = {}.compare_by_identity
      @lock = Mutex.new
    end

    def [](account) = @by_account[account]

    def folder(account)
      self[account] || @lock.synchronize { @by_account[account] ||= @new_folder.call(account) }
    end

    def restore(folder) = @by_account[folder.account] = folder
    def folders = @by_account.empty? ? NONE : @by_account.values
    def empty? = folders.all? { |folder| folder.hold.empty? }
    def idle? = @replays.values.all?(&:idle?)
    def replaying_for(folder) = @replays[folder]&.since&.then { |since| Bulkhead.now - since } || 0
    def retry_at_once = @replays.each_value { |replay| replay.retries.reset }

    def halt
      @replays.each_value do |replay|
        replay.task&.cancel
        replay.since = nil
      end
    end

    # Sees to it that each hold is being replayed. The block says whether it took a slice. With :later it has
    # put the slice back at the end, and the replay rests.
    def replay(longest_rest: 5, &)
      @replays.delete_if { |folder, replay| folder.hold.empty? && replay.idle? }
      folders.reject { |folder| folder.hold.empty? }.each do |folder|
        replay = @replays[folder] ||= Replay.new(Pace.new, Backoff.new(0.1, longest_rest))
        replay.since ||= Bulkhead.now
        next unless replay.retries.due? && replay.idle?

        replay.task = @turns.submit(folder.account, @notify) { step(folder, replay, &) }
      end
    end

    private

    def step(folder, replay)
      answer = nil
      moved = folder.account.room_for_replay? &&
              folder.hold.replay(replay.pace) { |batch| answer = yield batch.from(folder.account) }
      return replay.retries.failed.then { false } if !moved || answer == :later

      replay.retries.reset if answer && !folder.stalled
      !folder.hold.empty?
    rescue SystemCallError
      replay.retries.failed.then { false }
    end
  end
end
