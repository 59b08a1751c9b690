# frozen_string_literal: true

require_relative 'journal'
require_relative 'taps'

module Bulkhead
  module Try
    # Feeds the samples, waits until nothing moves any more, notes what is held, and ends the process.
    class SamplesInput < Fluent::Plugin::Input
      Fluent::Plugin.register_input('bulkhead_samples', self)

      CHUNK = 200

      def after_start
        super
        Thread.new do
          run
          exit!(0)
        rescue *ALL_ERRORS => e
          $stderr.puts(Try.journal&.describe(e) || e.class) # rubocop:disable Style/StderrPuts
          exit!(1)
        end
      end

      private

      def run
        header, *samples = File.readlines('samples.jsonl', encoding: 'UTF-8').map { |line| JSON.parse(line) }
        pods = samples.filter_map { |sample| record_of(sample)['kubernetes'] }.to_set
        journal = Try.journal = Journal.new('events.jsonl', header.fetch('secrets'), pods)
        @flows = header.fetch('flows').map { |id| Try.host.flow(id) }
        feed(samples)
        wait_until_quiet
        empty_filters
        @flows.each { |flow| note_held(flow) }
        journal.close
      end

      def feed(samples)
        samples.chunk { |sample| sample.fetch('tag') }.each do |tag, run|
          run.each_slice(CHUNK) do |slice|
            records = slice.map { |sample| record_of(sample) }
            router.emit_array(tag, records.map { |record| [Fluent::EventTime.now, record] })
            # Or another namespace's samples could overtake these.
            sleep 0.001 until Try.intake.empty?
          end
        end
      end

      def record_of(sample)
        fields = JSON.parse(sample.fetch('fields', '{}'), allow_duplicate_key: true)
        sample.fetch('base').merge(fields)
      end

      # A record that moves on while the Flows are looked at one by one leaves an event behind.
      def wait_until_quiet
        loop do
          before = Try.journal.size
          quiet = Try.intake.empty? && @flows.all? { |flow| flow.caught_up? && flow.hold.idle? }
          return if quiet && Try.journal.size == before

          sleep 0.01
        end
      end

      def empty_filters
        Try.journal.late = true
        until Try.fed.empty?
          let_go(Try.fed.shift.first)
          wait_until_quiet
        end
        Try.journal.late = false
      end

      # At shutdown, filters emit what their timers would. The chain stays open for what comes from upstream.
      def let_go(chain)
        chain.plugins.each do |plugin|
          Teardown.attempt(plugin, :before_shutdown)
          Teardown.attempt(plugin, :shutdown)
        end
      end

      def note_held(flow)
        cause = flow.report.values_at(:message, :waiting).compact.first&.then do |message|
          Try.journal.plain(message)
        end
        flow.hold.folders.map(&:hold).each do |hold|
          until hold.empty?
            hold.replay(Pace.unhurried) do |batch|
              Try.journal.records(:held, batch, flow: flow.id, cause:)
              true
            end
          end
        end
      end
    end
  end
end
