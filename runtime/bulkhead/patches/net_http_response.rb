# frozen_string_literal: true

# Older versions of Net::HTTP take any number of headers.

require_relative '../reliance'
require_relative '../outputs/answer'

module Bulkhead
  # Tells the Answer which part is its head.
  module NetHTTPResponsePatch
    Reliance.on 'Net::HTTPResponse', from: 'net/http', class_methods: ['read_new(sock)']

    def read_new(_socket) = Answer.head { super }

    Net::HTTPResponse.singleton_class.prepend(self)
  end
end
