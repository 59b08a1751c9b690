# frozen_string_literal: true

require_relative 'account'

module Bulkhead
  # Keeps the namespaces' accounts, and tells the intake what each has on the volume.
  class Accounts
    MOST_NAMED = 5
    # For accounts that have data and nothing at work. Rejected records can wait for days.
    RESTING_SECONDS = 1

    # The size of the volume, once the intake has said it.
    attr_accessor :volume_bytes

    def initialize
      @by_owner = {}
      @watched = Set.new.compare_by_identity
      @resting = Set.new.compare_by_identity
      @told = {}.compare_by_identity
      @lock = Mutex.new
      @watch = ->(account) { @watched.include?(account) || @lock.synchronize { @watched << account } }
    end

    # Data belongs to the namespace's uid, not to its name.
    def account(namespace, uid)
      @lock.synchronize { @by_owner[[namespace, uid]] ||= Account.new(namespace, uid, &@watch) }
    end

    def watched = @lock.synchronize { (@watched | @resting).to_a }
    def empty? = watched.all? { |account| account.folders.empty? }

    def tick(intake, metrics)
      due.each do |account|
        @lock.synchronize { account.folders.empty? ? @resting.delete(account) : @resting << account }
        account.recount
        tell(intake, account)
        metrics.spent(account)
      end
    end

    # Deletes the oldest of the largest. Yields each folder that lost records, with their number.
    def evict(account, bytes)
      goal = account.tap(&:recount).bytes - bytes
      while account.bytes > goal && (folder = account.folders.grep(DataFolder).max_by(&:bytes))
        before = account.bytes
        yield folder, folder.discard_oldest
        break if account.tap(&:recount).bytes >= before
      end
    end

    private

    def due
      all = Bulkhead.now - @all_at.to_f >= RESTING_SECONDS
      @all_at = Bulkhead.now if all
      @lock.synchronize { (all ? @watched | @resting : @watched).to_a.tap { @watched.clear } }
    end

    def tell(intake, account)
      usage = (usage_of(account) if account.bytes.positive?)
      return if usage == @told[account]

      usage ? @told[account] = usage : @told.delete(account)
      intake.post('usage', account.namespace, account.uid, usage)
    end

    def usage_of(account)
      folders = account.folders.grep(DataFolder)
      holds = folders.map(&:hold)
      abandoned = folders.filter_map { |folder| folder.info['flow'] if folder.abandoned }.first(MOST_NAMED)
      late = folders.filter_map { |folder| folder.hold.oldest if folder.stalled || folder.behind }.min
      [account.bytes, account.files, holds.sum(&:bytes), folders.filter_map(&:oldest).min, late,
       folders.any?(&:stalled), abandoned]
    end
  end
end
