# frozen_string_literal: true

# A filter that takes a whole stream makes a plain one for the next, whose progress the watchdog cannot see.

require_relative '../reliance'
require_relative 'fluent_event_stream'

module Bulkhead
  # Extends a hosted filter.
  module FilterPatch
    Reliance.on 'Fluent::Plugin::Filter', methods: ['filter_stream(tag, es)']

    def self.apply(plugin) = plugin.extend(self)

    def filter_stream(tag, stream) = super(tag, MeteredStream.new(stream))
  end
end
