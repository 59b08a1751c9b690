# frozen_string_literal: true

require_relative '../bounds'
require_relative '../pieces/current_piece'

module Bulkhead
  # Bounds what an Output's thread reads in answer to one request. HTTP clients keep all of it in memory.
  class Answer
    class TooLarge < StandardError; end

    HEAD = 128 << 10
    # A bulk API answers for each record, so a flush may get this and a multiple of its own weight.
    LEAST = 512 << 10
    MULTIPLE = 3
    OUTSIDE_FLUSH = 4 << 20

    class << self
      # Nil unless the thread works for an Output.
      def current
        Thread.current[:bulkhead_answer] ||= (new(OUTSIDE_FLUSH) if output_thread?)
      end

      def to_flush(weight, &) = within(new(LEAST + (MULTIPLE * weight)), &)

      # Headers take many times their size in memory, so they have a limit of their own.
      def head(&)
        whole = current or return yield
        head = new(HEAD, 'headers')
        within(head, &).tap { whole.add(head.bytes) }
      end

      private

      # The thread's group, and not the piece of the moment: the input's thread formats for every Output.
      def output_thread?
        group = Thread.current.group
        group.is_a?(CurrentPiece::PieceThreads) && group.piece.output?
      end

      def within(answer)
        outer = Thread.current[:bulkhead_answer]
        Thread.current[:bulkhead_answer] = answer
        yield
      ensure
        Thread.current[:bulkhead_answer] = outer
      end
    end

    attr_reader :bytes

    def initialize(limit, part = 'body')
      @limit = limit
      @part = part
      @bytes = 0
    end

    def reset = @bytes = 0
    def add(count) = check(@bytes += count)

    def check(size)
      return if size <= @limit

      raise TooLarge, "the destination's answer is too large: over #{@limit >> 10} KiB of #{@part}"
    end
  end
end
