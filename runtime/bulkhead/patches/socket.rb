# frozen_string_literal: true

# A tenant's Output must not connect to the aggregator itself, and a check must not use the network at all.

require_relative '../reliance'

module Bulkhead
  # The aggregator calls `guard`. The checker and `try` call `block`.
  module SocketPatch
    Reliance.on 'Socket', methods: %w[connect connect_nonblock bind send sendmsg],
                          class_methods: %w[tcp getnameinfo getaddrinfo sockaddr_in pack_sockaddr_in]

    def self.guard = Socket.prepend(Guarded)

    def self.block
      Socket.prepend(Blocked)
      Socket.singleton_class.prepend(BlockedClass)
    end

    # Checks the address before the connection is made.
    module Guarded
      %i[connect connect_nonblock].each do |name|
        define_method(name) do |address, **options|
          SelfGuard.check(self) { address.is_a?(Addrinfo) ? address : Addrinfo.new(address) }
          super(address, **options)
        end
      end
    end

    # Connects and sends nowhere.
    module Blocked
      %i[connect connect_nonblock send sendmsg].each { |name| define_method(name) { |*| Offline.refuse } }

      def bind(*) = Offline.listening ? super : Offline.refuse
    end

    # Asks no name server. Ruby has deprecated the two `gethostby` methods, so they are not relied on.
    module BlockedClass
      %i[tcp gethostbyname gethostbyaddr getnameinfo].each do |name|
        define_method(name) { |*| Offline.refuse }
      end

      def getaddrinfo(host, ...) = super(Offline.address_for(host), ...)
      def sockaddr_in(port, host) = super(port, Offline.address_for(host))
      def pack_sockaddr_in(port, host) = super(port, Offline.address_for(host))
    end
  end
end
