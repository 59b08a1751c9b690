# frozen_string_literal: true

require_relative 'partial_answers'

module Bulkhead
  # What has to be known of an Output's plugin to tell how a flush went.
  # - `client` is the HTTP client whose every request delivers records, so that each answer counts.
  # - `records` and `bytes` keep a call of `write` to one request, so that a failure repeats no earlier one.
  # - `partial` is one of the PartialAnswers.
  # - `signs` has the Outcome's kind for errors, and for lines that the plugin logs as it skips something.
  class Protocol
    ANY = Float::INFINITY

    attr_reader :client, :partial

    def initialize(client: nil, records: ANY, bytes: ANY, partial: nil, signs: {})
      @client = client
      @records = records
      @bytes = bytes
      @partial = partial && PartialAnswers.method(partial)
      @signs = signs
    end

    def kind_of_sign(text) = (@signs.find { |sign, _| sign.match?(text.b) }&.last if text.is_a?(String))
    def one_request?(records, bytes) = records <= 1 || (records <= @records && bytes <= @bytes)

    def requests(records)
      count = bytes = 0
      records.slice_before do |record|
        full = !one_request?(count += 1, bytes += record.bytesize)
        count, bytes = 1, record.bytesize if full # rubocop:disable Style/ParallelAssignment
        full
      end.to_a
    end

    bulk = new(client: :bulk, partial: :bulk)
    kinesis = new(records: 500, bytes: 4_000_000, signs: { /ValidationException|InvalidArgument/ => :invalid })
    kafka = new(signs: {
                  /Skip (broken )?event|MessageSizeTooLarge|RecordListTooLarge|msg_size_too_large/ => :impossible,
                  /Discard broken event/ => :invalid
                })
    BY_TYPE = {
      'http' => new(client: :net_http),
      # Loki answers 429 or 500, for ever, to a request of some megabytes.
      'loki' => new(client: :net_http, bytes: 1_000_000),
      'splunk_hec' => new(client: :net_http, partial: :splunk),
      'datadog' => new(client: :net_http, records: 500, bytes: 4_000_000,
                       signs: { /\ARetrying/ => :passing, /\AUncaught processing exception/ => :invalid }),
      'logzio_buffered' => new(client: :net_http, bytes: 500_000, partial: :logzio,
                               signs: { /\ARecord with size|\AAdding record/ => :impossible }),
      'newrelic' => new(client: :net_http, bytes: 2_000_000, signs: { /\ACan't compress record/ => :impossible }),
      'lm' => new(client: :net_http, partial: :logic_monitor, signs: { /Ignoring this event/ => :impossible }),
      'mattermost' => new(client: :net_http, signs: { /\Aout_mattermost:/ => :invalid }),
      'vmware_loginsight' => new(client: :net_http, bytes: 1_000_000,
                                 signs: { /\Adropping event/ => :impossible, /\ADropped request/ => :passing }),
      'vmware_log_intelligence' => new(client: :http_gem),
      'logdna' => new(client: :http_gem),
      'elasticsearch' => bulk, 'elasticsearch_data_stream' => bulk, 'aws-elasticsearch-service' => bulk,
      'opensearch' => bulk, 'opensearch_data_stream' => bulk,
      'sqs' => new(records: 10, bytes: 128_000, signs: {
                     /\ACould not push message|BatchRequestTooLong/ => :impossible, /InvalidMessageContents/ => :invalid
                   }),
      'cloudwatch_logs' => new(records: 10_000, bytes: 700_000, signs: {
                                 /\ALog (group|stream) '.*' does not exist/m => :denied,
                                 /\Astream_name is nil|\AWithin specified|TooLargeEventError/ => :impossible,
                                 /InvalidParameter|ArgumentError/ => :invalid
                               }),
      'kinesis_streams' => kinesis, 'kinesis_firehose' => kinesis, 'kafka2' => kafka, 'rdkafka2' => kafka
    }.freeze
    PLAIN = new

    def self.of(type) = BY_TYPE.fetch(type, PLAIN)
  end
end
