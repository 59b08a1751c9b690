# frozen_string_literal: true

# HTTP clients unpack a compressed answer whole, and it can grow a thousandfold.

require_relative '../reliance'
require_relative '../outputs/answer'

module Bulkhead
  # Stops an Output's stream where it outgrows an answer.
  module ZlibInflatePatch
    Reliance.on 'Zlib::Inflate', from: 'zlib', methods: %w[inflate total_out flush_next_out reset]

    def inflate(data, **)
      answer = Answer.current or return super
      whole = ''.b
      super do |part|
        answer.check(total_out)
        block_given? ? yield(part) : whole << part
      end
      whole << flush_next_out unless block_given?
    rescue Answer::TooLarge
      # Or closing the stream would unpack the rest.
      reset
      raise
    end

    Zlib::Inflate.prepend(self)
  end
end
