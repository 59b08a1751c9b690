# frozen_string_literal: true

# The rabbitmq plugin asks for no confirmations, so what a broker never got, or had no queue for, would count
# as delivered. It also keeps one channel, which a broker closes for good at a message that is too large.

require_relative '../reliance'
require_relative '../sending/attempt'

module Bulkhead
  # Publishes each flush on a channel of its own, and waits for the broker's word on each message.
  module RabbitMQOutputPatch
    RELIANCE = Reliance.on(
      'Fluent::Plugin::RabbitMQOutput',
      methods: ['start()', 'write(chunk)', 'process(tag, es)', 'exchange_type', 'exchange_durable'],
      variables: %i[@bunny @bunny_exchange]
    )
    Reliance.on 'Bunny::Session', from: 'bunny', methods: %w[automatically_recover?]
    Reliance.on 'Bunny::Channel', methods: %w[raise_if_continuation_resulted_in_a_channel_error!]

    # Stands in for the plugin's exchange.
    Messages = Struct.new(:list) do
      def publish(body, options) = list << [body.b, options.merge(mandatory: true)]
    end

    def self.apply(plugin) = plugin.extend(self)

    def start
      super
      RELIANCE.verify_variables(self)
      @bulkhead_lock = Mutex.new
      # A connection that recovers takes its unconfirmed messages for confirmed.
      @bunny.define_singleton_method(:automatically_recover?) { false }
    end

    def write(_chunk) = bulkhead_send(bulkhead_gather { super })
    def process(_tag, _stream) = bulkhead_send(bulkhead_gather { super })

    private

    def bulkhead_gather
      @bulkhead_lock.synchronize do
        @bunny_exchange = Messages.new([])
        yield
        @bunny_exchange.list
      end
    end

    def bulkhead_send(messages)
      taken, error = bulkhead_on_channel { |channel| bulkhead_publish(channel, messages) }
      Attempt.partly(taken, error) if error
    end

    # An Output that has lost its connection starts anew. The usual close would wait for answers.
    def bulkhead_on_channel
      channel = @bunny.create_channel
      yield(channel).tap { bulkhead_close(channel) }
    rescue Bunny::ChannelLevelException
      raise
    rescue StandardError => e
      @bunny.transport.close
      lost = Refusal.new("the connection to the broker is lost (#{e.class})")
      bulkhead.thread_died(lost) if is_a?(OutputPatch)
      raise lost
    end

    # What was confirmed stands, and the next flush finds out about the connection.
    def bulkhead_close(channel)
      channel.close if channel.open?
    rescue StandardError
      nil
    end

    # Returns whether each message is in a queue, and why some are not.
    def bulkhead_publish(channel, messages)
      returned = Set.new
      options = { durable: exchange_durable, no_declare: exchange_no_declare }
      target = Bunny::Exchange.new(channel, exchange_type, exchange, options)
      target.on_return { |info, _, body| returned << [body.b, info.routing_key] }
      confirmed = bulkhead_confirmed(channel) { messages.each { |message| target.publish(*message) } }
      taken = messages.map.with_index(1) do |(body, own), tag|
        confirmed.include?(tag) && !returned.include?([body, own[:routing_key].to_s])
      end
      [taken, (bulkhead_cause(channel, returned) unless taken.all?)]
    end

    # The numbers of the messages that the block published and the broker has confirmed.
    def bulkhead_confirmed(channel)
      channel.confirm_select
      begin
        yield
      rescue Bunny::ChannelAlreadyClosed
        nil
      end
      Timeout.timeout(@bunny.continuation_timeout / 1000.0) do
        sleep 0.005 until channel.closed? || channel.unconfirmed_set.empty?
      end
      (1...channel.next_publish_seq_no).to_set - channel.unconfirmed_set - channel.nacked_set
    end

    def bulkhead_cause(channel, returned)
      channel.send(:raise_if_continuation_resulted_in_a_channel_error!)
      Refusal.new(returned.any? ? 'no queue is bound for the message' : 'the broker did not take the message')
    rescue Bunny::ChannelLevelException => e
      e
    end
  end
end
