# frozen_string_literal: true

# In a check every name must resolve, without asking a name server.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module AddrinfoPatch
    Reliance.on 'Addrinfo', class_methods: %w[getaddrinfo ip tcp udp]

    def self.block = Addrinfo.singleton_class.prepend(self)

    def getaddrinfo(host, ...) = super(Offline.address_for(host), ...)
    def ip(host, ...) = super(Offline.address_for(host), ...)
    def tcp(host, ...) = super(Offline.address_for(host), ...)
    def udp(host, ...) = super(Offline.address_for(host), ...)
  end
end
