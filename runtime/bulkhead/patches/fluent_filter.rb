# frozen_string_literal: true

# A filter that takes a whole stream makes a plain one for the next, whose progress the watchdog cannot see.
# In a chain of the other kind, a record at which a filter fails goes on as it is, unmasked.
# Neither says which filter it was.

require_relative '../reliance'
require_relative 'fluent_event_stream'

module Bulkhead
  # Extends a hosted filter.
  module FilterPatch
    Reliance.on 'Fluent::Plugin::Filter',
                methods: ['filter_stream(tag, es)', 'filter(tag, time, record)',
                          'filter_with_time(tag, time, record)', 'router']

    def self.apply(plugin) = plugin.extend(self)

    def filter_stream(tag, stream) = super(tag, MeteredStream.new(stream))

    def filter(tag, time, record)
      super || FilterRun.current&.leave_out(self)
    rescue StandardError => e
      router.emit_error_event(tag, time, record, e)
      nil
    end

    def filter_with_time(tag, time, record)
      super
    rescue StandardError => e
      router.emit_error_event(tag, time, record, e)
      nil
    end

    # A filter asks for its router as it rejects a record.
    def router = super.tap { FilterRun.current&.filter = self }
  end
end
