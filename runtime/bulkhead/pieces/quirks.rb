# frozen_string_literal: true

require_relative 'current_piece'
require_relative 'refusals'

module Bulkhead
  # Things that plugins do to the whole process, which is harmless only while it has one owner.
  module Quirks
    # record_modifier collects garbage in every `configure`, which stops all threads.
    module NoForcedCollection
      def start(...) = (super unless CurrentPiece.get)
    end
    GC.singleton_class.prepend(NoForcedCollection)

    # newrelic prefers the aggregator's own key to the Output's, and sends it to the Output's address.
    module HiddenKeys
      NAMES = %w[NEW_RELIC_API_KEY NEW_RELIC_LICENSE_KEY].freeze

      def [](name) = (super unless NAMES.include?(name) && CurrentPiece.get && !CurrentPiece.get.trusted?)
    end
    ENV.singleton_class.prepend(HiddenKeys)

    # sqs makes its keys the default of every AWS client in the process.
    module OwnAwsKeys
      def self.prepare(plugin)
        ::Aws.singleton_class.prepend(FixedDefaults)
        plugin.extend(self)
      end

      def client
        keys = { access_key_id: @aws_key_id, secret_access_key: @aws_sec_key, region: @region }
        @client ||= ::Aws::SQS::Client.new(keys.compact)
      end
    end

    # The other half of OwnAwsKeys.
    module FixedDefaults
      def config=(config)
        super unless CurrentPiece.get
      end
    end

    def self.apply(plugin, type)
      OwnAwsKeys.prepare(plugin) if type == 'sqs'
      Refusals::BY_TYPE[type]&.then { |refusals| plugin.extend(refusals) }
    end
  end
end
