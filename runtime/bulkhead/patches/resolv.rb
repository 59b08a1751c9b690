# frozen_string_literal: true

# In a check every name must resolve, without asking a name server.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module ResolvPatch
    Reliance.on 'Resolv', from: 'resolv', class_methods: %w[getaddress getaddresses]

    def self.block = Resolv.singleton_class.prepend(self)

    def getaddress(host) = super(Offline.address_for(host))
    def getaddresses(host) = super(Offline.address_for(host))
  end
end
