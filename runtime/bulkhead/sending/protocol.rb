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
  end
end
