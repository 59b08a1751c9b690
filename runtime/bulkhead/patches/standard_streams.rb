# frozen_string_literal: true

# Some plugins print past Fluentd's log: mattermost its destination's answers, and vmware_loginsight its
# requests. That ends up in the pod's log too.

require_relative '../reliance'
require_relative '../pieces/current_piece'
require_relative '../text/printable'

module Bulkhead
  # Cleans what a piece writes to standard output and standard error.
  module StandardStreamsPatch
    Reliance.on 'IO', behaviour: {
      'print through write' => lambda do
        IO.pipe do |_, writer|
          seen = false
          writer.define_singleton_method(:write) { |*| seen = true }
          writer.puts
          seen
        end
      end
    }

    class << self
      # For what has been cleaned already.
      def untouched
        outer = Thread.current[:bulkhead_cleaned]
        Thread.current[:bulkhead_cleaned] = true
        yield
      ensure
        Thread.current[:bulkhead_cleaned] = outer
      end

      # A piece gets one line for each write, so that a record cannot pass for a line of Fluentd's.
      # Tabs stay, since they part the fields of LTSV.
      def cleaned(texts)
        text = texts.map { |one| one.to_s.b }.join
        piece = CurrentPiece.get
        line = text.delete_suffix("\n")
        line = piece.scrubber.excerpt(line) if piece&.confidential?
        line = Printable.escape(line, keep: piece ? "\t" : "\t\n")
        untouched { yield text.end_with?("\n") ? "#{line}\n" : line }
        text.size
      end
    end

    def write(*texts)
      return super if Thread.current[:bulkhead_cleaned] || !CurrentPiece.get

      StandardStreamsPatch.cleaned(texts) { |text| super(text) }
    end

    [$stdout, $stderr].each { |stream| stream.extend(self) }
  end
end
