# frozen_string_literal: true

# The plugins that use the http gem swallow bad answers, or treat them all alike.

require_relative '../reliance'
require_relative '../outputs/answer'
require_relative '../sending/attempt'

module Bulkhead
  # Tells the Attempt how each request went.
  module HTTPClientPatch
    Reliance.on 'HTTP::Client', from: 'http', methods: ['perform(req, options)']

    def perform(*)
      attempt = Attempt.current or return super
      response = attempt.watch(:http_gem) { super.tap(&:flush) }
      attempt.answered(:http_gem,
                       Reply.new(response.code, response.to_s, response.headers.get('Retry-After').first))
      response
    end

    HTTP::Client.prepend(self)
  end
end
