# frozen_string_literal: true

# The rdkafka2 plugin gives up on a flush after 30 s or at its first bad message, while librdkafka goes on
# sending the rest for five minutes. Each retry of the chunk would add another copy to its queue.

require_relative '../reliance'
require_relative '../sending/attempt'

module Bulkhead
  # Hands a flush to librdkafka once it is formatted, and waits for the fate of each message.
  module RdkafkaOutputPatch
    Reliance.on 'Fluent::Rdkafka2Output',
                methods: ['write(chunk)', 'build_config()', 'enqueue_with_retry(producer, ...)']

    # Until librdkafka lets go of a message. With this, a broker that is down shows in the status in time.
    MESSAGE_MILLISECONDS = 15_000

    # Stands in for a message's handle.
    module Deferred
      def self.wait(**) = nil
    end

    def self.apply(plugin) = plugin.extend(self)

    def build_config = super.merge('message.timeout.ms': MESSAGE_MILLISECONDS)

    # The plugin changes one hash of headers for all messages.
    def enqueue_with_retry(*message)
      arguments = message.map { |argument| argument.is_a?(Hash) ? argument.dup : argument }
      Thread.current[:bulkhead_messages] << -> { super(*arguments) }
      Deferred
    end

    def write(_chunk)
      Thread.current[:bulkhead_messages] = messages = []
      super
      handles = messages.map { |enqueue| bulkhead_try(&enqueue) }
      fates = handles.map { |handle| handle.is_a?(Exception) ? handle : bulkhead_try { handle.wait } }
      errors = fates.grep(Exception)
      Attempt.partly(fates.map { |fate| !fate.is_a?(Exception) }, errors.first) if errors.any?
    ensure
      Thread.current[:bulkhead_messages] = nil
    end

    private

    def bulkhead_try
      yield
    rescue Rdkafka::RdkafkaError, Fluent::UnrecoverableError => e
      e
    end
  end
end
