# frozen_string_literal: true

# Plugins write Secret values to Fluentd's log, in errors and in dumps of their configuration. Records and
# destinations' answers bring control characters. Some plugins say only in the log that they skip a record.

require_relative '../reliance'
require_relative '../pieces/current_piece'
require_relative '../sending/attempt'
require_relative '../text/printable'
require_relative 'standard_streams'

module Bulkhead
  # Makes every line printable, and scrubs those that are written on behalf of a piece.
  module LogPatch
    Reliance.on 'Fluent::Log',
                methods: ['event(level, args)', 'puts(msg)', 'write(data)', 'info', 'warn', 'error']

    # Before the log's level is looked at.
    %i[info warn error].each do |level|
      define_method(level) do |*line, &block|
        Attempt.current&.logged(line)
        super(*line, &block)
      end
    end

    def event(level, args)
      piece = CurrentPiece.get
      args = [piece.scrubber.excerpt(LogPatch.line(args))] if piece&.confidential?
      time, message = super
      [time, message && Printable.escape(message)]
    end

    def puts(msg) = StandardStreamsPatch.untouched { super }

    # The way of the `stdout` plugins, and of libraries that are given the log as a stream.
    def write(data) = StandardStreamsPatch.cleaned([data]) { |text| super(text) }
    alias << write

    def self.line(args)
      fields, words = args.partition { |arg| arg.is_a?(Hash) }
      words += fields.flat_map(&:to_a).map { |key, value| " #{key}=#{value.inspect}" }
      words.map { |word| word.to_s.b }.join
    end

    Fluent::Log.prepend(self)
  end
end
