# frozen_string_literal: true

# The sqs plugin takes its keys from the defaults of the whole process, which AwsPatch keeps it from setting.

require_relative '../reliance'

module Bulkhead
  # Gives the client the Output's own keys.
  module SqsOutputPatch
    Reliance.on 'Fluent::Plugin::SQSOutput', methods: ['client()', 'aws_key_id', 'aws_sec_key', 'region']

    def self.apply(plugin) = plugin.extend(self)

    def client
      keys = { access_key_id: aws_key_id, secret_access_key: aws_sec_key, region: }
      @client ||= Aws::SQS::Client.new(keys.compact)
    end
  end
end
