# frozen_string_literal: true

# The syslog plugin takes a write for whole when the socket took only a part, which garbles that record
# and the next.

require_relative '../reliance'

module Bulkhead
  # Has its sockets write all that they are given.
  module SyslogOutputPatch
    Reliance.on 'Fluent::PluginHelper::Socket', from: 'fluent/plugin_helper/socket',
                                                methods: %w[socket_create]

    # Extends a socket.
    module WholeWrites
      PATIENCE = 60

      def write_nonblock(data, **)
        rest = data.b
        until rest.empty?
          written = super(rest, exception: false)
          next rest = rest.byteslice(written..) if written.is_a?(Integer)

          to_io.public_send(written, PATIENCE) or raise Errno::ETIMEDOUT
        end
        data.bytesize
      end
    end

    def self.apply(plugin) = plugin.extend(self)

    def socket_create(...) = super.extend(WholeWrites)
  end
end
