# frozen_string_literal: true

# Many plugins only log a bad answer or a broken connection, and their chunk would count as delivered.

require_relative '../reliance'
require_relative '../sending/attempt'

module Bulkhead
  # Tells the Attempt how each request went.
  module NetHTTPPatch
    Reliance.on 'Net::HTTP', from: 'net/http', methods: ['connect()', 'transport_request(req)']

    private

    def connect
      attempt = Attempt.current or return super
      attempt.watch(:net_http) { super }
    end

    def transport_request(_request)
      attempt = Attempt.current or return super
      attempt.watch(:net_http) { super }.tap do |response|
        body = block_given? ? '' : response.body.to_s
        attempt.answered(:net_http, Reply.new(response.code.to_i, body, response['retry-after']))
      end
    end

    Net::HTTP.prepend(self)
  end
end
