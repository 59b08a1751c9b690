# frozen_string_literal: true

require 'find'

module Bulkhead
  # What a namespace's `file` Outputs have written to one folder. Others may delete from it at any time.
  class WrittenFiles
    class OverBudget < StandardError; end

    FRESH_SECONDS = 2
    # A folder with very many files is measured less often.
    REST_FACTOR = 200

    def initialize(dir)
      @dir = dir
      @lock = Mutex.new
      measure
    end

    def bytes = refresh.then { @bytes }
    def files = refresh.then { @files }

    # Surrounds the writing of `size` bytes. Chunks and holds are left out of this sum: they are what is
    # being written, and could otherwise never leave. Half of the files stay for them.
    def adding(size, account)
      @lock.synchronize do
        measure if excess(size, account)
        cause = excess(size, account)
        raise OverBudget, "the files in #{@dir} have used up #{cause} of the namespace's disk budget" if cause

        yield
        @bytes += size
        @files += 1
        # That was a guess, and too high for an Output that compresses or appends.
        measure if excess(@bytes, account, @files)
      end
    end

    private

    def excess(size, account, count = 1)
      budget = account.budget or return
      return 'the bytes' if @bytes + size > budget.bytes

      'their half of the files' if @files + count > budget.files / 2
    end

    def refresh
      return unless Bulkhead.now > @fresh_until && @lock.try_lock

      begin
        measure
      ensure
        @lock.unlock
      end
    end

    def measure
      started = Bulkhead.now
      sizes = File.directory?(@dir) ? Find.find(@dir).filter_map { |path| size_of(path) } : []
      @bytes = sizes.sum
      @files = sizes.size
      @fresh_until = Bulkhead.now + [FRESH_SECONDS, REST_FACTOR * (Bulkhead.now - started)].max.clamp(..60)
    end

    def size_of(path)
      File.lstat(path).then { |stat| stat.size if stat.file? }
    rescue SystemCallError
      nil
    end
  end
end
