# frozen_string_literal: true

# A tenant's Output must not connect to the aggregator itself, and a check must not connect at all.

require_relative '../reliance'

module Bulkhead
  # The aggregator calls `guard`. The checker and `try` call `block`.
  module TCPSocketPatch
    Reliance.on 'TCPSocket', methods: %w[initialize remote_address]

    def self.guard = TCPSocket.prepend(Guarded)
    def self.block = TCPSocket.prepend(Blocked)

    # Checks the peer that a connection really has.
    module Guarded
      def initialize(...)
        super
        SelfGuard.check(self) { remote_address }
      end
    end

    # Connects nowhere.
    module Blocked
      def initialize(*) = Offline.refuse
    end
  end
end
