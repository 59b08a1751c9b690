# frozen_string_literal: true

require_relative '../disk/holds'

module Bulkhead
  # The records that a Flow holds as they arrived, and their way back into it.
  class FlowHold
    # Each try of a record that stalls shared filters costs a second.
    LONGEST_REST = 60
    MOST_NAMED = 5

    def initialize(holds)
      @holds = holds
    end

    def empty? = @holds.empty?
    def folders = @holds.folders
    def folder(account) = @holds.folder(account)
    def restore(folder) = @holds.restore(folder)
    def idle? = @holds.idle?
    def bytes_of(account) = @holds[account]&.hold&.bytes || 0
    def records_of(account) = @holds[account]&.hold&.records || 0
    def stalled?(account) = @holds[account]&.stalled
    def caught_up? = folders.all? { |folder| folder.hold.empty? || folder.stalled }

    # Whether new records must queue behind the held ones. Behind one that stalls they would wait for ever.
    def ahead?(account)
      folder = @holds[account]
      folder && !folder.stalled && folder.hold.keeps_order?(@holds.replaying_for(folder))
    end

    # Returns how many namespaces have stalled the filters.
    def stalled(account, cause)
      folder(account).stalled = @cause = cause
      folders.count(&:stalled)
    end

    def filters_changed
      folders.each { |folder| folder.stalled = nil }
      @holds.retry_at_once
    end

    def waiting_message
      names = folders.filter_map { _1.account.namespace if _1.stalled && !_1.hold.empty? }.sort
      return if names.empty?

      more = " and #{names.size - MOST_NAMED} more" if names.size > MOST_NAMED
      named = names.first(MOST_NAMED).map(&:inspect).join(', ')
      "#{@cause}; only records of namespace #{named}#{more} are held"
    end

    # Replays through the block while `open`.
    def step(open:, &)
      longest_rest = @cause ? LONGEST_REST : 5
      open ? @holds.replay(longest_rest:, &) : @holds.halt
      folders.each { |folder| folder.behind = @holds.replaying_for(folder) > Hold::ORDER_SECONDS }
    end
  end
end
