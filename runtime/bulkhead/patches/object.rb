# frozen_string_literal: true

# Some plugins rescue everything and sleep before they connect again, which would hang a check.

require_relative '../reliance'

module Bulkhead
  # For the checker and `try`.
  module ObjectPatch
    Reliance.on 'Object', methods: %w[sleep]

    def self.block = Object.prepend(self)

    private

    def sleep(*) = Offline.reached && Offline.checking? ? raise(Offline::Reached) : super
  end
end
