# frozen_string_literal: true

# In a check every name must resolve, without asking a name server.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module IPSocketPatch
    Reliance.on 'IPSocket', class_methods: %w[getaddress]

    def self.block = IPSocket.singleton_class.prepend(self)

    def getaddress(host) = super(Offline.address_for(host))
  end
end
