# frozen_string_literal: true

require_relative '../volume/space'
require_relative 'account'

module Bulkhead
  # Keeps the namespaces' accounts, and keeps the volume from filling up at the cost of its largest user.
  class Accounts
    # With less than this share of the volume free, the largest user's new records are dropped.
    RESERVE = 0.1
    # With less than this, its oldest records are deleted as well.
    FLOOR = 0.05
    PROBE_SECONDS = 10

    def initialize(dir, workers, log)
      @dir = dir
      @workers = workers
      @log = log
      @by_owner = {}
      @watched = Set.new.compare_by_identity
      @lock = Mutex.new
      @spent = 0
      @probed_at = -Float::INFINITY
    end

    # Data belongs to the namespace's uid, not to its name.
    def account(namespace, uid) = @by_owner[[namespace, uid]] ||= Account.new(namespace, self)

    def watch(account) = @lock.synchronize { @watched << account }
    def watched = @lock.synchronize { @watched.to_a }

    # Between two probes the free space is estimated, so that a burst cannot outrun them.
    def spend(size)
      @spent += size
      assign_blame if @size && !@blamed && free < @size * RESERVE
    end

    # Yields each data folder that lost records to make room, with their number.
    def tick(&)
      watched.each(&:recount)
      @lock.synchronize { @watched.reject! { |account| account.folders.empty? } }
      probe if probe_due?
      assign_blame
      evict(&) if @blamed && free < @size * FLOOR
    end

    private

    def free = @free - (@spent * @workers)

    def probe_due?
      age = Bulkhead.now - @probed_at
      return age > PROBE_SECONDS unless @size

      @spent * @workers > @free / 20 || (@blamed && age > 1) || (age > PROBE_SECONDS && !watched.empty?)
    end

    def probe
      @probed_at = Bulkhead.now
      space = VolumeSpace.of(@dir) or return
      @free = space.available
      @size = space.total
      @spent = 0
    rescue SystemCallError => e
      @log.warn('free space on the buffer volume is unknown', error: e) unless @warned
      @warned = true
    end

    # Nobody is to blame for a volume that is full of other things.
    def assign_blame
      all = watched
      blame = @size && free < @size * RESERVE && all.sum(&:bytes) * @workers > @size * RESERVE
      largest = (all.max_by(&:bytes) if blame)
      @blamed&.blamed = false unless largest.equal?(@blamed)
      (@blamed = largest)&.blamed = true
    end

    def evict
      wanted = @blamed.bytes - ((@size * FLOOR) - free)
      while @blamed.bytes > wanted && (folder = @blamed.folders.max_by(&:bytes))
        before = @blamed.bytes
        yield folder, folder.discard_oldest
        @blamed.recount
        break if @blamed.bytes >= before || watched.any? { |account| account.bytes > @blamed.bytes }
      end
      probe
    end
  end
end
