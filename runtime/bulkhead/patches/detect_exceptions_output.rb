# frozen_string_literal: true

# detect_exceptions keeps acknowledged lines in memory, by default until the pod's next line. At shutdown it
# waits for its timer's next turn.

require_relative '../reliance'

module Bulkhead
  # Extends a hosted detect_exceptions. `bulkhead` hears of its tags.
  module DetectExceptionsOutputPatch
    RELIANCE = Reliance.on(
      'Fluent::DetectExceptionsOutput',
      from: 'fluent/plugin/out_detect_exceptions', variables: %i[@accumulators @thread],
      methods: ['multiline_flush_interval', 'process_record(tag, time_sec, record)', 'synchronize',
                'flush_buffers'],
      sample: lambda do
        parameters = { 'remove_tag_prefix' => 'a', 'multiline_flush_interval' => '1' }
        Fluent::DetectExceptionsOutput.new.tap do |plugin|
          plugin.context_router = Fluent::EventRouter.new(nil, nil)
          plugin.configure(Fluent::Config::Element.new('match', '**', parameters, []))
          plugin.start
          plugin.instance_variable_get(:@thread)&.kill
        end
      end
    )
    Reliance.on 'Fluent::TraceAccumulator', methods: %w[force_flush], variables: %i[@messages @buffer_size],
                                            sample: -> { Fluent::TraceAccumulator.new('message', []) }

    def self.apply(plugin, listener) = plugin.extend(self).bulkhead = listener

    attr_accessor :bulkhead

    # Pairs of a stream and its tag.
    def bulkhead_streams
      @accumulators.keys.select { bulkhead_waiting(_1) }.map { |stream| [stream, stream.first] }
    end

    def bulkhead_waiting(stream)
      accumulator = @accumulators[stream]
      lines = accumulator.instance_variable_get(:@messages)
      [lines, accumulator.instance_variable_get(:@buffer_size) + (80 * lines.size)] unless lines.empty?
    end

    def bulkhead_let_go(stream) = synchronize { @accumulators[stream].force_flush }

    def shutdown
      synchronize { @thread&.kill }
      super
    end

    private

    def process_record(tag, *)
      bulkhead.saw(tag)
      FilterRun.current&.origin = nil
      super
    end
  end
end
