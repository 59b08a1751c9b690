# frozen_string_literal: true

# Excon, the client of the Elasticsearch and OpenSearch plugins, reads an answer into memory however long
# it is.

require_relative '../reliance'
require_relative '../outputs/answer'

module Bulkhead
  # Counts what an Output reads after each request.
  module ExconSocketPatch
    Reliance.on 'Excon::Socket',
                from: 'excon',
                methods: ['write(data)', 'read([max_length])', 'readline()', 'read_nonblock(max_length)']

    # Excon asks for as much as the answer announces, and asks again when it gets less.
    AT_ONCE = 64 << 10

    def write(_data)
      Answer.current&.reset
      super
    end

    def read(max_length = nil)
      answer = Answer.current or return super
      super(max_length&.clamp(..AT_ONCE)).tap { |data| answer.add(data.bytesize) if data }
    end

    def readline
      @bulkhead_line = 0
      super.tap { |line| Answer.current&.add(line.bytesize) }
    ensure
      @bulkhead_line = nil
    end

    private

    # What is read past a line's end is put back, so it does not count yet.
    def read_nonblock(max_length)
      answer = (Answer.current if @bulkhead_line) or return super
      super(max_length.clamp(..AT_ONCE)).tap { |data| answer.check(@bulkhead_line += data.to_s.bytesize) }
    end

    Excon::Socket.prepend(self)
  end
end
