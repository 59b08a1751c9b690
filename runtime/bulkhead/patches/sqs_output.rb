# frozen_string_literal: true

# The sqs plugin takes its keys from the defaults of the whole process, which AwsPatch keeps it from setting.
# It also ignores the messages of a batch that failed.

require_relative '../reliance'
require_relative '../sending/attempt'
require_relative '../sending/partial_answers'

module Bulkhead
  # Gives the client the Output's own keys, and tells the Attempt of each message.
  module SqsOutputPatch
    Reliance.on 'Fluent::Plugin::SQSOutput', methods: ['client()', 'aws_key_id', 'aws_sec_key', 'region']

    # Extends the plugin's client.
    module Client
      def send_message_batch(request)
        super.tap do |answer|
          next if answer.failed.empty?

          kinds = answer.failed.to_h { |failure| [failure.id, failure.sender_fault ? :invalid : :passing] }
          items = request[:entries].map { |entry| kinds.fetch(entry[:id], :accepted) }
          Attempt.current.conclude(PartialAnswers.mixed(items, answer.failed.first.code))
        end
      end
    end

    def self.apply(plugin) = plugin.extend(self)

    def client
      keys = { access_key_id: aws_key_id, secret_access_key: aws_sec_key, region: }
      @client ||= Aws::SQS::Client.new(keys.compact).extend(Client)
    end
  end
end
