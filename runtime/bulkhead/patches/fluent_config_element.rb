# frozen_string_literal: true

# Fluentd's errors seldom name the parameter, so the checker notes which one was read last.

require_relative '../reliance'

module Bulkhead
  # Tells the Locator of each parameter as it is read.
  module ConfigElementPatch
    Reliance.on 'Fluent::Config::Element', methods: ['[](key)']

    def [](key)
      Locator.last_read = [self, key] if key?(key)
      super
    end

    def self.install = Fluent::Config::Element.prepend(self)
  end
end
