# frozen_string_literal: true

require_relative 'fork'

module Bulkhead
  # A short cut for large check requests, since a fork costs several times what checking a plain piece does.
  # It tries pieces one after another, and stops at the first that does not pass at once. So it blames nobody.
  class SharedFork
    MOST_PIECES = 50
    PATIENCE_SECONDS = 1

    attr_reader :pipe

    # The block says whether a piece passes. The child cannot write to `hide`.
    def initialize(pieces, hide:, &passes)
      @untried = pieces.dup
      @heard = Bulkhead.now
      @pipe, writer = IO.pipe
      @pid = Fork.confined(hide) do
        pieces.each do |piece|
          passes.call(piece) ? writer.write('.') : break
          break if Thread.list.size > 1 # They would act in the next piece's name.
        end
      end
      writer.close
    end

    def slow? = false

    # Yields each piece that has passed since the last call.
    def finished?
      marks = pipe.read_nonblock(MOST_PIECES, exception: false)
      if marks.is_a?(String)
        @heard = Bulkhead.now
        @untried.shift(marks.size).each { |piece| yield piece, { 'outcome' => 'passed' } }
      end
      return false if marks && !stuck?

      Process.kill(:KILL, @pid)
      Process.wait(@pid)
      pipe.close
      true
    end

    # Once it has finished. The first of them is the one that it stopped at.
    def leftovers = @untried

    private

    # To start over on a busy node would only make it busier.
    def stuck? = Bulkhead.now - @heard >= PATIENCE_SECONDS && Fork.slow?(@pid)
  end
end
