# frozen_string_literal: true

# Fluentd gives each new connection the TLS context that it made at its start, also after a renewal.

require_relative '../reliance'
require_relative '../certificates'

module Bulkhead
  # Swaps in the latest context.
  module TLSServerPatch
    Reliance.on 'Fluent::PluginHelper::Server::EventHandler::TLSServer',
                from: 'fluent/plugin_helper/server', methods: ['initialize(sock, context, ...)']

    def initialize(socket, context, ...)
      super(socket, Certificates::FOLLOWED[context]&.context || context, ...)
    end

    Fluent::PluginHelper::Server::EventHandler::TLSServer.prepend(self)
  end
end
