# frozen_string_literal: true

require 'net/http/status'
require 'time'

module Bulkhead
  # What came of one try to send some records. `kind` is one of:
  # - :accepted, where `lost` may count records that the destination refused without saying which;
  # - :passing, a failure that time may mend;
  # - :denied, one that somebody has to mend, such as a wrong password;
  # - :invalid, a refusal that may be of one record or of every request;
  # - :impossible, a refusal that is certainly of the request's size or of a record in it;
  # - :mixed, where `items` has a kind for each record, or :unsent for one that was not looked at.
  Outcome = Data.define(:kind, :error, :items, :lost) do
    def self.of(kind, message) = new(kind:, error: Refusal.new(message))

    def initialize(kind:, error: nil, items: nil, lost: 0) = super

    def accepted? = kind == :accepted
    def blocked? = %i[passing denied].include?(kind)
  end

  # A destination's answer, or a plugin's own word that it has not sent something.
  class Refusal < StandardError; end

  # An HTTP answer, whichever client got it.
  Reply = Data.define(:status, :body, :retry_after) do
    def summary = "#{status} #{Net::HTTP::STATUS_CODES[status]} #{body}"
    def outcome = Outcome.of(kind, summary)

    def kind
      case status
      when 200..299 then :accepted
      when 408, 425, 429, 500.. then :passing
      when 413 then :impossible
      when 400, 422 then :invalid
      else :denied
      end
    end

    def json
      parsed = JSON.parse(body)
      parsed.is_a?(Hash) ? parsed : {}
    rescue JSON::ParserError, EncodingError
      {}
    end

    def seconds_to_wait
      retry_after && (Integer(retry_after, 10, exception: false) || (Time.httpdate(retry_after) - Time.now))
    rescue ArgumentError
      nil
    end
  end
end
