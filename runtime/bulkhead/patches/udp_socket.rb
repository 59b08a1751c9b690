# frozen_string_literal: true

# A check must send nothing, and open no port except for the inputs of a main config.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module UDPSocketPatch
    Reliance.on 'UDPSocket', methods: %w[connect send bind]

    def self.block = UDPSocket.prepend(self)

    def connect(*) = Offline.refuse
    def send(*) = Offline.refuse
    def bind(*) = Offline.listening ? super : Offline.refuse
  end
end
