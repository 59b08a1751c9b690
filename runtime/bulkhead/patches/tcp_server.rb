# frozen_string_literal: true

# A check must open no port, except for the inputs of a main config.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module TCPServerPatch
    Reliance.on 'TCPServer', methods: %w[initialize]

    def self.block = TCPServer.prepend(self)

    def initialize(*) = Offline.listening ? super : Offline.refuse
  end
end
