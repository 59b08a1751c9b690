# frozen_string_literal: true

# The forward input reads its certificates only once, so a renewal would need a restart.

require_relative '../reliance'
require_relative '../certificates'
require_relative 'fluent_tls_server'

module Bulkhead
  # Has Certificates follow the files of each TLS context that the input makes.
  module ForwardInputPatch
    # SelfGuard learns from `port` where tenants may not connect to.
    Reliance.on 'Fluent::Plugin::ForwardInput',
                from: 'fluent/plugin/in_forward',
                methods: ['cert_option_create_context(version, insecure, ciphers, conf)', 'port']

    def cert_option_create_context(version, insecure, ciphers, transport)
      certificates = Certificates.new(transport, log) { super(version, insecure, ciphers, transport) }
      certificates.context.tap { |first| Certificates::FOLLOWED[first] = certificates }
    end

    Fluent::Plugin::ForwardInput.prepend(self)
  end
end
