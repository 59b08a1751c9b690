# frozen_string_literal: true

# A check must reach no local server. In a main config, workers get their ports over a Unix socket.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module UNIXSocketPatch
    Reliance.on 'UNIXSocket', methods: %w[initialize]

    def self.block = UNIXSocket.prepend(self)

    def initialize(*) = Offline.listening ? super : Offline.refuse
  end
end
