# frozen_string_literal: true

# The kafka2 plugin's producer keeps what it could not send, and gets it again with each retry of the chunk.
# So an outage would fill the memory and end in many copies, and one message that is too large would stay.

require_relative '../reliance'
require_relative '../sending/attempt'

module Bulkhead
  # Empties the producer after each flush, and tells the Attempt which messages had left it.
  module KafkaOutputPatch
    Reliance.on 'Fluent::Kafka2Output', methods: ['write(chunk)', 'get_producer()']
    Reliance.on 'Kafka::CustomProducer', methods: ['produce(value, ...)', 'buffer_messages', 'clear_buffer']

    # Extends the plugin's producers, of which each thread has one.
    module Producer
      attr_accessor :bulkhead_values

      def produce(value, **) = super.tap { bulkhead_values << value }
    end

    def self.apply(plugin) = plugin.extend(self)

    def write(_chunk)
      producer = get_producer.extend(Producer)
      producer.bulkhead_values = values = []
      super
    rescue Kafka::Error => e
      left = Set.new.compare_by_identity.merge(producer.buffer_messages.map(&:value))
      Attempt.partly(values.map { |value| !left.include?(value) }, e)
    ensure
      values&.clear
      producer&.clear_buffer
    end
  end
end
