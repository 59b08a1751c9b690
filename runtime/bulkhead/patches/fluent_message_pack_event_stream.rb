# frozen_string_literal: true

# The forward input unpacks a chunk before the host sees it, and one record that is too deep fails them all.

require_relative '../reliance'
require_relative '../records/depth_cutter'

module Bulkhead
  # Unpacks again with the deep parts cut out.
  module MessagePackEventStreamPatch
    Reliance.on 'Fluent::MessagePackEventStream',
                methods: ['ensure_unpacked!(unpacker:)'], variables: %i[@data @unpacked_times],
                sample: -> { Fluent::MessagePackEventStream.new('') }

    def ensure_unpacked!(unpacker: nil)
      super
    rescue MessagePack::StackError
      unpacker&.reset
      @data = DepthCutter.cut(@data)
      @unpacked_times = nil
      super(unpacker: nil)
    end

    Fluent::MessagePackEventStream.prepend(self)
  end
end
