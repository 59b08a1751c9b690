# frozen_string_literal: true

# libcurl makes its own sockets and reads its own answers, past the patches of Ruby's.

require_relative '../reliance'
require_relative '../outputs/answer'
require_relative '../pieces/self_guard'

module Bulkhead
  # Puts `http_backend: typhoeus` under the SelfGuard, the bounds of an Answer, and the checker's Offline.
  module EthonEasyPatch
    Reliance.on 'Ethon::Easy', from: 'ethon',
                               methods: ['perform()', 'complete()', 'return_code', 'handle()', 'body(chunk)']

    NO_SOCKET = -1
    # libcurl's `curl_sockaddr` has a family, a type, a protocol and a length, and then the address.
    OPEN_SOCKET = FFI::Function.new(:int, %i[pointer int pointer]) do |_, _, wanted|
      family, type, protocol, length = wanted.read_array_of_int(4)
      socket = Socket.new(family, type, protocol)
      SelfGuard.check(socket) { Addrinfo.new(wanted.get_bytes(16, length)) }
      socket.tap { socket.autoclose = false }.fileno
    rescue SystemCallError => e
      Thread.current[:bulkhead_curl_error] = e
      NO_SOCKET
    end

    def perform
      Offline.refuse if defined?(Offline)
      Ethon::Curl.easy_setopt(handle, :opensocketfunction, :pointer, OPEN_SOCKET)
      Answer.current&.reset
      Thread.current[:bulkhead_curl_error] = nil
      super
    end

    # The client's own callbacks know only libcurl's code for the failure.
    def complete
      cause = Thread.current[:bulkhead_curl_error]
      cause && return_code != :ok ? raise(cause) : super
    end

    # An error cannot pass through libcurl.
    def body(chunk)
      Answer.current&.add(chunk.bytesize)
      super
    rescue Answer::TooLarge => e
      Thread.current[:bulkhead_curl_error] = e
      :abort
    end

    Ethon::Easy.prepend(self)
  end
end
