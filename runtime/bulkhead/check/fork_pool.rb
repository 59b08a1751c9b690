# frozen_string_literal: true

require_relative 'fork'

module Bulkhead
  # Runs jobs in forks, in the order of their coming, and keeps the forks within the container's memory.
  class ForkPool
    # How many forks compute at once. A slow one is not counted, so it delays nobody.
    WIDTH = 3
    MOST_AT_ONCE = 16

    # The block gets each job with its verdict.
    def initialize(forker, &on_verdict)
      @forker = forker
      @on_verdict = on_verdict
      @waiting = []
      @running = []
    end

    def add(job) = @waiting << job
    def jobs = @running.map(&:job) + @waiting
    def empty? = @running.empty? && @waiting.empty?
    def pipes = [@forker.pipe, *@running.filter_map(&:pipe)]

    def drop(&)
      @waiting.reject!(&)
      @running.select { |fork| yield fork.job }.each { |fork| finish(fork) }
    end

    def advance
      @forker.each_exit { |pid, ending| @running.find { |fork| fork.pid == pid }&.ending = ending }
      @running.dup.each { |fork| collect(fork) }
      make_room
      while room? && (job = next_job)
        @running << Fork.new(@waiting.delete(job), @forker)
      end
    end

    private

    def room? = @running.size < MOST_AT_ONCE && @running.count { !_1.slow? } < WIDTH

    def next_job
      ahead = @running.map(&:job)
      @waiting.find { |job| ahead.none? { job.avoids?(_1) || _1.avoids?(job) }.tap { ahead << job } }
    end

    def finish(fork) = @running.delete(fork).tap(&:close)

    def collect(fork)
      verdict = fork.verdict or return
      job = finish(fork).job
      return add(job.tap(&:set_apart)) if fork.signalled? && !job.apart?

      @forker.preload(verdict.delete('plugins'))
      @on_verdict.call(job, verdict)
    end

    # Forks that are each within their limit can still be too much together. The oldest always goes on.
    def make_room
      return if @running.size < 2
      return if @forker.bytes + @running.sum(&:bytes) < 0.85 * CheckLimits::CONTAINER_BYTES

      add(finish(@running.drop(1).max_by(&:bytes)).job)
    end
  end
end
