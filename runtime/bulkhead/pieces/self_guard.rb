# frozen_string_literal: true

require_relative '../patches/socket'
require_relative '../patches/tcp_socket'
require_relative 'current_piece'

module Bulkhead
  # Keeps a tenant's Output from connecting to the aggregator's own ports, whatever name it goes by.
  module SelfGuard
    class << self
      # `hosts` are further names of the aggregator, such as its Services'.
      def install(ports, hosts)
        @ports = ports
        @hosts = hosts
        TCPSocketPatch.guard
        SocketPatch.guard
      end

      def check(socket)
        piece = CurrentPiece.get
        return if @ports.nil? || piece.nil? || piece.trusted? || socket.is_a?(TCPServer)

        peer = yield
        return unless peer.ip? && @ports.include?(peer.ip_port) && own?(peer.ipv6_to_ipv4 || peer)

        socket.close
        raise Errno::EACCES, "a tenant's Output cannot connect to the aggregator itself"
      end

      private

      def own?(peer)
        return true if peer.ipv4_loopback? || peer.ipv6_loopback? || %w[0.0.0.0 ::].include?(peer.ip_address)

        addresses = Socket.ip_address_list + @hosts.flat_map { |host| resolve(host) }
        addresses.map(&:ip_address).include?(peer.ip_address)
      end

      def resolve(host)
        Addrinfo.getaddrinfo(host, nil, nil, :STREAM)
      rescue SocketError
        []
      end
    end
  end
end
