# frozen_string_literal: true

# record_modifier collects garbage in every `configure`, which stops all threads.

require_relative '../reliance'
require_relative '../pieces/current_piece'

module Bulkhead
  # Ignores a piece that asks for a collection.
  module GCPatch
    Reliance.on 'GC', class_methods: %w[start]

    def start(...) = (super unless CurrentPiece.get)

    GC.singleton_class.prepend(self)
  end
end
