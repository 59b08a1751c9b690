# frozen_string_literal: true

# The Elasticsearch and OpenSearch plugins give up on items that a later try would deliver, and their
# data stream plugins on every item that fails.

require_relative '../reliance'
require_relative '../sending/attempt'

module Bulkhead
  # Tells the Attempt the answer to a bulk request, whichever back end made it.
  module FaradayConnectionPatch
    Reliance.on 'Faraday::Connection', from: 'faraday', methods: ['run_request(method, url, body, headers)']

    def run_request(_method, url, *)
      attempt = Attempt.current
      return super unless attempt && url.to_s.match?(%r{/_bulk(\?|\z)})

      super.tap do |response|
        body = response.body.to_s
        body = Zlib::GzipReader.new(StringIO.new(body)).read if body.b.start_with?("\x1F\x8B".b)
        # The status 0 is libcurl's for no answer, which the client raises by itself.
        reply = Reply.new(response.status.to_i, body, response.headers['retry-after'])
        attempt.answered(:bulk, reply) if reply.status.positive?
      end
    end

    Faraday::Connection.prepend(self)
  end
end
