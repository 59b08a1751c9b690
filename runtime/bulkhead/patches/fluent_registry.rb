# frozen_string_literal: true

# A plugin registers itself on its first line, so a second thread could get a class that is half loaded.

require_relative '../reliance'

module Bulkhead
  # Loads one plugin at a time.
  module RegistryPatch
    Reliance.on 'Fluent::Registry', methods: ['lookup(type)', 'map']

    LOCK = Monitor.new

    # For a plugin whose file failed after that first line.
    def self.forget(registry, type) = registry.map.delete(type.to_sym)

    def lookup(type) = Bulkhead.unkillable { LOCK.synchronize { super } }

    Fluent::Registry.prepend(self)
  end
end
