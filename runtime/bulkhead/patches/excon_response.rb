# frozen_string_literal: true

# Excon takes any number of headers.

require_relative '../reliance'
require_relative '../outputs/answer'

module Bulkhead
  # Tells the Answer which part is its head.
  module ExconResponsePatch
    Reliance.on 'Excon::Response', from: 'excon', class_methods: ['parse_headers(socket, datum)']

    def parse_headers(*) = Answer.head { super }

    Excon::Response.singleton_class.prepend(self)
  end
end
