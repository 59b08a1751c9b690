# frozen_string_literal: true

# From Ruby 3.3 on, `recv` gives nil for a closed connection. The `forward` Output expects an empty string,
# and so spins on errors, in place of sending the chunk again, until its acknowledgement times out.

require_relative '../reliance'

module Bulkhead
  # Has its sockets end as the plugin expects.
  module ForwardOutputPatch
    Reliance.on 'Fluent::PluginHelper::Socket', from: 'fluent/plugin_helper/socket',
                                                methods: %w[socket_create_tcp]

    # Extends a socket.
    module EmptyAtEnd
      def recv(...) = super || ''
    end

    def self.apply(plugin) = plugin.extend(self)

    def socket_create_tcp(...) = super.tap { |socket| socket.extend(EmptyAtEnd) if socket.is_a?(BasicSocket) }
  end
end
