# frozen_string_literal: true

# The forward input reads its certificates only once, so a renewal would need a restart. It also
# unpacks a whole message at once, which takes as much time and memory as its sender likes, and
# does not tell an output who has sent it. Its event loop sees the port only half a second after the start.

require_relative '../reliance'
require_relative '../certificates'
require_relative '../intake/origin'
require_relative 'fluent_tls_server'

module Bulkhead
  # Has Certificates follow the files of each TLS context that the input makes, and has messages read in
  # batches once there are `connections`. A key goes no further than here.
  module ForwardInputPatch
    # Stands in for the connection, to get Fluentd's own reader.
    JsonConnection = Struct.new(:feeder) { def data(&block) = self.feeder = block }

    # SelfGuard learns from `port` where tenants may not connect to.
    Reliance.on 'Fluent::Plugin::ForwardInput',
                from: 'fluent/plugin/in_forward',
                methods: ['cert_option_create_context(version, insecure, ciphers, conf)', 'port',
                          'read_messages(conn)', 'chunk_size_limit', 'deny_keepalive', 'skip_invalid_event=',
                          'on_message(msg, chunk_size, conn)', 'event_loop_attach(watcher)']

    class << self
      attr_accessor :connections
    end

    def start
      alarm = event_loop_attach(Coolio::AsyncWatcher.new)
      super
      alarm.signal
    end

    # Two settings are about whole messages, and JSON has no framing.
    def read_messages(conn, &)
      connections = ForwardInputPatch.connections
      return super if connections.nil? || chunk_size_limit || deny_keepalive

      # The default from 1.19 on would unpack every record, and drop one whose time is odd.
      self.skip_invalid_event = false
      json = JsonConnection.new
      super(json, &)
      connections.read(conn, json.feeder, &)
    end

    def on_message(message, size, conn)
      return super unless message.is_a?(Array)

      origin = Origin.new(conn, message.first)
      message[0] = origin.tag
      origin.as_current { super }
    end

    def cert_option_create_context(version, insecure, ciphers, transport)
      certificates = Certificates.new(transport, log) { super(version, insecure, ciphers, transport) }
      certificates.context.tap { |first| Certificates::FOLLOWED[first] = certificates }
    end

    Fluent::Plugin::ForwardInput.prepend(self)
  end
end
