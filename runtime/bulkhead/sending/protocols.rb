# frozen_string_literal: true

require_relative 'protocol'

module Bulkhead
  # The Protocol of each plugin that has more to it than raising an error when a flush fails.
  module Protocols
    bulk = { client: :bulk, partial: :bulk }
    kinesis = { records: 500, bytes: 4_000_000, signs: { /ValidationException|InvalidArgument/ => :invalid } }
    # A broker takes a megabyte at once, by default.
    kafka = {
      bytes: 800_000,
      signs: { /Skip (broken )?event|\AKafka::\w+TooLarge|\A\S+Error: .*msg_size_too_large/ => :impossible,
               /\AKafka::UnknownError: .*code 87|\ARdkafka.*invalid_record/ => :invalid,
               /\AKafka::\w+AuthorizationFailed|\A\S+Error: .*authorization_failed/ => :denied }
    }
    BY_TYPE = {
      'http' => { client: :net_http },
      # Loki answers 429 or 500, for ever, to a request of some megabytes.
      'loki' => { client: :net_http, bytes: 1_000_000 },
      # A receiver that passes requests on by gRPC takes 4 MiB.
      'bulkhead_otlp' => { client: :net_http, bytes: 2_000_000, partial: :otlp },
      'splunk_hec' => { client: :net_http, partial: :splunk },
      'datadog' => { client: :net_http, records: 500, bytes: 4_000_000,
                     signs: { /\ARetrying/ => :passing, /\AUncaught processing exception/ => :invalid } },
      'logzio_buffered' => { client: :net_http, bytes: 500_000, partial: :logzio,
                             signs: { /\ARecord with size|\AAdding record/ => :impossible } },
      'newrelic' => { client: :net_http, bytes: 2_000_000, signs: { /\ACan't compress/ => :impossible } },
      'lm' => { client: :net_http, partial: :logic_monitor, signs: { /Ignoring this event/ => :impossible } },
      'mattermost' => { client: :net_http, signs: { /\Aout_mattermost:/ => :invalid } },
      'vmware_loginsight' => { client: :net_http, bytes: 1_000_000,
                               signs: { /\Adropping event/ => :impossible, /\ADropped req/ => :passing } },
      'vmware_log_intelligence' => { client: :http_gem },
      'logdna' => { client: :http_gem },
      'elasticsearch' => bulk, 'elasticsearch_data_stream' => bulk, 'aws-elasticsearch-service' => bulk,
      'opensearch' => bulk, 'opensearch_data_stream' => bulk,
      'sqs' => { records: 10, bytes: 128_000,
                 signs: { /\ACould not push message|BatchRequestTooLong/ => :impossible,
                          /InvalidMessageContents/ => :invalid } },
      'cloudwatch_logs' => { records: 10_000, bytes: 700_000,
                             signs: { /\ALog (group|stream) '.*' does not exist/m => :denied,
                                      /\Astream_name is nil|\AWithin specified/ => :impossible,
                                      /TooLargeEvent|RequestEntityTooLarge/ => :impossible,
                                      /InvalidParameter/ => :invalid } },
      'rabbitmq' => { bytes: 1_000_000,
                      signs: { /message size \d+ is larger/ => :impossible,
                               /no queue is bound|ACCESS_REFUSED/ => :denied } },
      'kinesis_streams' => kinesis, 'kinesis_firehose' => kinesis, 'kafka2' => kafka, 'rdkafka2' => kafka
    }.freeze

    def self.of(type) = Protocol.new(**BY_TYPE.fetch(type, {}))
  end
end
