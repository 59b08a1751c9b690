# frozen_string_literal: true

require_relative '../counts'
require_relative '../processes/activity'
require_relative 'budget'

module Bulkhead
  # What one namespace costs this cell: its disk against its budget, and its processor time.
  class Account
    attr_reader :namespace, :uid, :bytes, :files, :processor_seconds
    # nil is no limit.
    attr_accessor :budget
    # What it has in multi-line filters: see WaitingLines.
    attr_accessor :waiting_lines

    # The block hears when the account has something to report.
    def initialize(namespace, uid, &on_use)
      @namespace = namespace
      @uid = uid
      @on_use = on_use
      @folders = [].freeze
      @written = {}.freeze
      @bytes = @files = @processor_seconds = @bytes_elsewhere = @files_elsewhere = 0
      @lock = Mutex.new
    end

    def turn_key = @turn_key ||= Activity.key('turn', namespace)
    def folders = @folders.dup
    # Of its records before they are routed.
    def counts = @counts || @lock.synchronize { @counts ||= Counts.new }

    # From the intake: what other cells and the inbox have. `blamed` is set while the volume is nearly full
    # and the namespace has more than its fair share, to the bytes that a healthy Output may still have.
    def told(budget, bytes, files, blamed)
      @budget = budget
      @bytes_elsewhere = bytes
      @files_elsewhere = files
      @blamed = blamed
    end

    def spend(seconds)
      @processor_seconds += seconds
      @on_use.call(self)
    end

    def track(folder)
      @lock.synchronize { @folders += [folder] unless @folders.include?(folder) }
      @on_use.call(self)
    end

    # The WrittenFiles of a folder, which the block makes the first time. They are never evicted.
    def written(dir)
      fresh = @written[dir] || yield
      @lock.synchronize { @written = { dir => fresh, **@written } }
      recount
      @written[dir]
    end

    def untrack(folder) = @lock.synchronize { @folders -= [folder] }

    # Books new records, or returns the key of the reason why they cannot be kept. The block gives the bytes
    # that already wait for the same Output if that is healthy, or else nil.
    def charge(size, &)
      reason = @blamed ? :volume : (:budget if exceeds?(size) && recount && exceeds?(size))
      return reason if reason && !passes?(size, &)

      @bytes += size
      nil
    end

    # Books a buffer chunk.
    # Buffers leave a quarter of the files to the hold, which needs far fewer for the same data.
    # An Output may always have one, so that a dead one's chunks do not stop the others.
    def chunk_allowed?(first: false)
      return false if !first && budget && all_files + 2 > [budget.files * 3 / 4, 4].max

      @files += 2
      true
    end

    # Replay can make more of records than it frees, so it may go over the budget, though not without bounds.
    def room_for_replay? = budget.nil? || bytes < (2 * budget.bytes) + budget.passage

    # Between two counts the figures only grow. A count misses a batch that is being written, which errs
    # on the side of keeping records.
    def recount
      @bytes = (@folders + @written.values).sum(&:bytes)
      @files = (@folders + @written.values).sum(&:files)
    end

    private

    def all_files = files + @files_elsewhere
    def over(size) = bytes + @bytes_elsewhere + size - budget.bytes
    def exceeds?(size) = budget && (over(size).positive? || all_files > [budget.files, 8].max)

    def passes?(size)
      waiting = yield or return false
      return waiting < @blamed if @blamed

      waiting < budget.passage / 2 && over(size) - size < 2 * budget.passage
    end
  end
end
