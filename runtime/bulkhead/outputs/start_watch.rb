# frozen_string_literal: true

require 'openssl'
require 'timeout'
require_relative '../patches/trace_point'

module Bulkhead
  # Learns why a start takes so long.
  class StartWatch
    NETWORK_ERRORS = [
      SocketError, Timeout::Error, OpenSSL::SSL::SSLError, Errno::ECONNREFUSED, Errno::ECONNRESET,
      Errno::EHOSTUNREACH, Errno::ENETUNREACH, Errno::ETIMEDOUT
    ].freeze

    attr_reader :cause

    def during(&) = TracePointPatch.on_raise(method(:note), &)

    private

    # TLS also raises when it only has to wait.
    def note(error)
      return if error.is_a?(IO::WaitReadable) || error.is_a?(IO::WaitWritable)

      @cause = error if NETWORK_ERRORS.any? { |kind| error.is_a?(kind) }
    end
  end
end
