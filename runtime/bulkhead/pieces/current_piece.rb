# frozen_string_literal: true

module Bulkhead
  # Knows on behalf of which piece the current thread works.
  module CurrentPiece
    # The threads that a plugin starts inherit this group.
    class PieceThreads < ThreadGroup
      attr_accessor :piece
    end

    class << self
      def get
        group = Thread.current.group
        Thread.current[:bulkhead_piece] || (group.piece if group.is_a?(PieceThreads))
      end

      def with(piece)
        outer = Thread.current[:bulkhead_piece]
        Thread.current[:bulkhead_piece] = piece
        yield
      ensure
        Thread.current[:bulkhead_piece] = outer
      end

      # For the rest of this thread's life, and for all that it starts.
      def from_now_on(piece) = PieceThreads.new.tap { |group| group.piece = piece }.add(Thread.current)
    end
  end
end
