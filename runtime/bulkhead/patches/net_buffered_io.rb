# frozen_string_literal: true

# Net::HTTP reads an answer into memory however long it is.

require_relative '../reliance'
require_relative '../outputs/answer'

module Bulkhead
  # Counts what an Output reads after each request.
  module NetBufferedIOPatch
    Reliance.on 'Net::BufferedIO', from: 'net/protocol', methods: ['write', 'rbuf_fill()', 'rbuf_size()']

    def write(*)
      Answer.current&.reset
      super
    end

    private

    def rbuf_fill
      before = rbuf_size
      super.tap { Answer.current&.add(rbuf_size - before) }
    end

    Net::BufferedIO.prepend(self)
  end
end
