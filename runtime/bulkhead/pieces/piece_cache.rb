# frozen_string_literal: true

require_relative 'piece'

module Bulkhead
  # Equal pieces are one object, so that one trial does for all the Flows that have it.
  class PieceCache
    # This many pieces stay although their Flows are dormant, so one that many Flows share always does.
    RECENT = 256

    def initialize
      @all = ObjectSpace::WeakMap.new
      @recent = {}.compare_by_identity
      @lock = Mutex.new
    end

    def get(fields, files)
      @lock.synchronize do
        piece = @all[-fields.fetch('hash')] ||= Piece.new(fields, files)
        @recent.delete(piece)
        @recent.shift if @recent.size >= RECENT
        @recent[piece] = piece
      end
    end
  end
end
