# frozen_string_literal: true

# A rejected record is kept as it came to the Flow. Filters make new records, and do not say of which.

require_relative '../reliance'
require_relative '../flows/filter_run'

module Bulkhead
  # Notes, for each record that a filter adds to a stream, which record the filter was at.
  module MultiEventStreamPatch
    Reliance.on 'Fluent::MultiEventStream', methods: ['add(time, record)', 'size']

    # Gives the FilterRun#origin of each position.
    attr_accessor :bulkhead_origins

    def add(time, record)
      filter_run = FilterRun.current
      (@bulkhead_origins ||= [])[size] = filter_run.origin if filter_run
      super
    end

    Fluent::MultiEventStream.prepend(self)
  end
end
