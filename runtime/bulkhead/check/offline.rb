# frozen_string_literal: true

require 'resolv'
require_relative '../patches/addrinfo'
require_relative '../patches/ip_socket'
require_relative '../patches/object'
require_relative '../patches/resolv'
require_relative '../patches/resolv_dns'
require_relative '../patches/socket'
require_relative '../patches/tcp_server'
require_relative '../patches/tcp_socket'
require_relative '../patches/udp_socket'
require_relative '../patches/unix_socket'

module Bulkhead
  # Cuts the checker off from the network.
  # Every name resolves, so that checking goes on, and no socket connects.
  module Offline
    # No StandardError, or plugins would retry for minutes.
    class Reached < Exception; end # rubocop:disable Lint/InheritException

    # Reserved for documentation.
    ADDRESS = '192.0.2.1'
    PATCHES = [
      TCPSocketPatch, TCPServerPatch, UNIXSocketPatch, UDPSocketPatch, SocketPatch, IPSocketPatch,
      AddrinfoPatch, ResolvPatch, ResolvDNSPatch, ObjectPatch
    ].freeze

    class << self
      # Whether a connection was tried. Any error after that may be the plugin's own wording of it.
      attr_accessor :reached
      # Whether ports may be opened.
      attr_accessor :listening

      def install = PATCHES.each(&:block)
      def checking? = Thread.current == Thread.main || Thread.current[:bulkhead_starting]

      def refuse
        self.reached = true
        raise Reached
      end

      def address_for(host)
        local = ['', 'localhost', Socket.gethostname].include?(host.to_s)
        listening && (local || Resolv::AddressRegex.match?(host.to_s)) ? host : ADDRESS
      end
    end
  end
end
