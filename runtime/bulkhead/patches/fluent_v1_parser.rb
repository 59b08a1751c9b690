# frozen_string_literal: true

# Fluentd's parse errors quote the text around them, which can hold Secret values, and its `@include` would
# let a tenant read any file.

require_relative '../reliance'

module Bulkhead
  # Reads a piece. Only one with a `context` may embed Ruby or include files.
  class PieceParser < Fluent::Config::V1Parser
    Reliance.on(
      'Fluent::Config::V1Parser',
      from: 'fluent/config/v1_parser',
      methods: ['initialize(strscan, include_basepath, fname, eval_context, ...)', 'error_sample()',
                'eval_include', 'eval_embedded_code(code)', 'parse!', 'parse_error!'],
      variables: %i[@ss @eval_context],
      sample: -> { Fluent::Config::V1Parser.new(StringScanner.new(''), '.', 'sample', nil) }
    )

    def self.read(text, context = nil) = new(StringScanner.new(text), Dir.pwd, 'piece', context).parse!

    def error_sample = "line #{@ss.string.byteslice(0, @ss.pos).b.count("\n") + 1}"

    def eval_include(*) = @eval_context ? super : parse_error!('@include is not allowed')

    # Reads the structure of any piece without running anything.
    class Inert < self
      def eval_embedded_code(_code) = ''
      def eval_include(*) = nil
    end
  end
end
