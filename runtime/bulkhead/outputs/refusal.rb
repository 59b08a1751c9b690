# frozen_string_literal: true

module Bulkhead
  # For plugins that only log an answer such as 401, after which the chunk would count as delivered.
  module Refusal
    def self.check(response)
      return if response.code.start_with?('2')

      raise Fluent::UnrecoverableError, "#{response.code} #{response.message} #{response.body}"
    end
  end
end
