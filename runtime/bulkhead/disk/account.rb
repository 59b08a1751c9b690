# frozen_string_literal: true

module Bulkhead
  # What one namespace costs this worker: its disk against its budget, and the stalls that it caused.
  class Account
    STALL_SECONDS = 60

    attr_reader :namespace, :bytes, :files, :most_bytes, :most_files
    # Set while the volume is nearly full and this namespace is to blame.
    attr_accessor :blamed

    def initialize(namespace, accounts)
      @namespace = namespace
      @accounts = accounts
      @folders = [].freeze
      @written = {}.freeze
      @bytes = @files = 0
      @lock = Mutex.new
    end

    # Each worker has an equal share.
    def limit(budget, workers)
      @most_bytes, @most_files = budget&.values_at('bytes', 'files')&.map { |amount| amount / workers }
    end

    def folders = @folders.dup

    def stalled = @stalls = [*@stalls, Bulkhead.now].last(2)
    def stalls_often? = @stalls&.size == 2 && Bulkhead.now - @stalls.first < STALL_SECONDS

    def track(folder)
      @lock.synchronize { @folders += [folder] unless @folders.include?(folder) }
      @accounts.watch(self)
    end

    # The WrittenFiles of a folder, which the block makes the first time. They are never evicted.
    def written(dir)
      fresh = @written[dir] || yield
      @lock.synchronize { @written = { dir => fresh, **@written } }
      recount
      @written[dir]
    end

    def untrack(folder) = @lock.synchronize { @folders -= [folder] }

    # Books new records, or returns the key of the reason why they cannot be kept.
    def charge(size)
      return :volume if blamed
      return :budget if exceeds?(size) && recount && exceeds?(size)

      @bytes += size
      @accounts.spend(size)
      nil
    end

    # Books a buffer chunk.
    # Buffers leave a quarter of the files to the hold, which needs far fewer for the same data.
    def chunk_allowed?
      return false if @most_files && files + 2 > [@most_files * 3 / 4, 4].max

      @files += 2
      true
    end

    # Replay copies records before it deletes them, so it may go over the budget, though not without bounds.
    def room_for_replay? = @most_bytes.nil? || bytes < 2 * @most_bytes

    # Between two counts the figures only grow. A count misses a batch that is being written, which errs
    # on the side of keeping records.
    def recount
      @bytes = (@folders + @written.values).sum(&:bytes)
      @files = (@folders + @written.values).sum(&:files)
    end

    private

    def exceeds?(size) = @most_bytes && (bytes + size > @most_bytes || files > [@most_files, 8].max)
  end
end
