# frozen_string_literal: true

# The splunk_hec plugin only logs an answer such as 401, and the chunk would count as delivered.

require_relative '../reliance'
require_relative '../outputs/refusal'

module Bulkhead
  # Raises for such an answer. The plugin has raised for 5xx before this.
  module SplunkHecOutputPatch
    Reliance.on 'Fluent::Plugin::SplunkHecOutput', methods: ['process_response(response, ...)']

    def self.apply(plugin) = plugin.extend(self)

    def process_response(response, *) = super.tap { Refusal.check(response) }
  end
end
