# frozen_string_literal: true

require_relative '../patches/fluent_event_router'

module Bulkhead
  # The router behind a label. It finds its Flow anew each time, since Flows come and go.
  class LabelRouter < PluginRouter
    # Old and new versions of Flows can form a cycle that neither has by itself.
    HOP_LIMIT = 8

    def initialize(host, flow_id, sender)
      super(sender)
      @host = host
      @flow_id = flow_id
    end

    def call(batch)
      hops = Thread.current[:bulkhead_hops] || 0
      flow = @host.flow(@flow_id) or return
      return flow.dropped(batch.size, :cycle, batch.source || flow.account) if hops >= HOP_LIMIT

      Thread.current[:bulkhead_hops] = hops + 1
      flow.emit(batch)
    ensure
      Thread.current[:bulkhead_hops] = hops
    end

    private

    def intercept(tag, stream) = listener.forward(self, tag, stream)
  end
end
