# frozen_string_literal: true

# Fluentd finds a buffer's chunks with a pattern so wide that `sink` would also take those of `sink.v2`.

require_relative '../reliance'
require_relative '../disk/buffer_path'

module Bulkhead
  # Extends a hosted file buffer.
  module FileBufferPatch
    Reliance.on 'Fluent::Plugin::FileBuffer', from: 'fluent/plugin/buf_file',
                                              methods: ['escaped_patterns(patterns)', 'path']

    def self.apply(buffer) = buffer.extend(self)

    private

    def escaped_patterns(patterns) = patterns.map { |pattern| BufferPath.from_pattern(pattern).glob }
  end
end
