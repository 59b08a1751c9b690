# frozen_string_literal: true

# The rabbitmq plugin asks for no confirmations, so what a broker never got would count as delivered.

require_relative '../reliance'

module Bulkhead
  # Waits for the broker to confirm each flush.
  module RabbitMQOutputPatch
    RELIANCE = Reliance.on 'Fluent::Plugin::RabbitMQOutput',
                           methods: ['start()', 'write(chunk)', 'process(tag, es)'], variables: %i[@channel]

    def self.apply(plugin) = plugin.extend(self)

    def start
      super
      RELIANCE.verify_variables(self)
      @bulkhead_lock = Mutex.new
      @channel.confirm_select
    end

    def write(_chunk) = confirmed { super }
    def process(_tag, _stream) = confirmed { super }

    private

    # A channel's confirmations are not told apart by thread.
    def confirmed
      @bulkhead_lock.synchronize do
        yield
        @channel.wait_for_confirms or raise IOError, 'the broker did not take every message'
      end
    end
  end
end
