# frozen_string_literal: true

# A check must ask no name server.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module ResolvDNSPatch
    Reliance.on 'Resolv::DNS', from: 'resolv', methods: %w[each_resource]

    def self.block = Resolv::DNS.prepend(self)

    def each_resource(*) = Offline.refuse
  end
end
