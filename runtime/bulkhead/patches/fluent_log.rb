# frozen_string_literal: true

# Plugins write Secret values to Fluentd's log, in errors and in dumps of their configuration.

require_relative '../reliance'
require_relative '../pieces/current_piece'

module Bulkhead
  # Scrubs every line that is written on behalf of a piece.
  module LogPatch
    Reliance.on 'Fluent::Log', methods: ['event(level, args)']

    def event(level, args)
      piece = CurrentPiece.get
      return super unless piece&.confidential?

      fields, words = args.partition { |arg| arg.is_a?(Hash) }
      words += fields.flat_map(&:to_a).map { |key, value| " #{key}=#{value.inspect}" }
      words.map! { |word| word.to_s.b }
      super(level, [piece.scrubber.scrub(words.join)])
    end

    Fluent::Log.prepend(self)
  end
end
