# frozen_string_literal: true

# The gelf gem takes a write for whole when the socket took only a part, which garbles that record and
# the next.

require_relative '../reliance'

module Bulkhead
  # Writes all of a message.
  module GelfTransportPatch
    Reliance.on 'GELF::Transport::TCP', from: 'gelf', methods: ['unsafe_write_socket(socket, message)']

    private

    # The end of the stream is how a server says that it has closed the connection.
    def unsafe_write_socket(socket, message)
      socket.read_nonblock(16_384, exception: false) or raise EOFError
      socket.write(message)
    end

    GELF::Transport::TCP.prepend(self)
  end
end
