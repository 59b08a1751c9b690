# frozen_string_literal: true

# The loki plugin only logs an answer such as 401, and the chunk would count as delivered.

require_relative '../reliance'
require_relative '../outputs/refusal'

module Bulkhead
  # Raises for such an answer. The plugin does that for 429 and 5xx by itself.
  module LokiOutputPatch
    Reliance.on 'Fluent::Plugin::LokiOutput', methods: %w[loki_http_request]

    def self.apply(plugin) = plugin.extend(self)

    def loki_http_request(...)
      super.tap { |response| Refusal.check(response) unless response.code.match?(/\A(429|5)/) }
    end
  end
end
