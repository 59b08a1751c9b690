# frozen_string_literal: true

# The newrelic plugin falls back on the aggregator's own key, and sends it to the Output's address.

require_relative '../reliance'
require_relative '../pieces/current_piece'

module Bulkhead
  # Hides those keys from tenants' pieces.
  module EnvPatch
    Reliance.on 'ENV', class_methods: ['[]', 'fetch']

    NAMES = %w[NEW_RELIC_API_KEY NEW_RELIC_LICENSE_KEY].freeze

    def self.hidden?(name) = NAMES.include?(name) && CurrentPiece.get && !CurrentPiece.get.trusted?

    def [](name) = (super unless EnvPatch.hidden?(name))
    def fetch(name, ...) = EnvPatch.hidden?(name) ? {}.fetch(name, ...) : super

    ENV.singleton_class.prepend(self)
  end
end
