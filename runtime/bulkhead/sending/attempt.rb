# frozen_string_literal: true

require_relative 'outcome'
require_relative 'partial_answers'

module Bulkhead
  # One call of a plugin's `write`, judged by what happens during it and not by how it returns.
  # The patches of HTTP clients and of the log tell the thread's attempt. It ends the call by `throw`,
  # which no `rescue` of the plugin stops, before the plugin can swallow a failure or retry it for ever.
  class Attempt
    # Fluentd gives up on a chunk at these, and a record's content can cause each.
    INVALID = [*Fluent::Plugin::Output::UNRECOVERABLE_ERRORS, JSON::GeneratorError].freeze

    def self.invalid?(error) = INVALID.any? { |kind| error.is_a?(kind) }
    def self.current = Thread.current[:bulkhead_attempt]

    # Ends a call that failed, where `taken` says of each record whether it has arrived all the same.
    # The others are then tried by themselves, which shows why they fail.
    def self.partly(taken, error)
      raise error unless current && taken.any?

      current.conclude(PartialAnswers.mixed(taken.map { _1 ? :accepted : :unsent }, error.message))
    end

    # The seconds that the destination asked to be left alone for.
    attr_reader :retry_after

    def initialize(protocol, count)
      @protocol = protocol
      @count = count
      @outcome = Outcome.new(:accepted)
    end

    def call
      Thread.current[:bulkhead_attempt] = self
      catch(self) { yield.then { @outcome } }
    rescue StandardError => e
      kind = @protocol.kind_of_sign("#{e.class}: #{e.message}")
      Outcome.new(kind: kind || (Attempt.invalid?(e) ? :invalid : :passing), error: e)
    ensure
      Thread.current[:bulkhead_attempt] = nil
    end

    # Surrounds a step of a request.
    def watch(client)
      yield
    rescue StandardError => e
      @protocol.client == client ? conclude(Outcome.new(kind: :passing, error: e)) : raise
    end

    # An SDK expects answers such as 404 and raises the rest by itself, but it cannot make a request smaller,
    # and retries sooner than it is told to.
    def answered(client, reply)
      @retry_after = reply.seconds_to_wait if reply.kind == :passing
      return unless @protocol.client == client || reply.status == 413 || @retry_after

      outcome = @protocol.partial&.call(reply, @count) || reply.outcome
      return conclude(outcome) unless outcome.accepted?

      @outcome = outcome if outcome.lost > @outcome.lost
    end

    # What follows the line's first words may be the record.
    def logged(line)
      kind = @protocol.kind_of_sign(line.first)
      conclude(Outcome.of(kind, line.first.b[/\A[^:{]*/n])) if kind
    end

    def conclude(outcome) = throw(self, outcome)
  end
end
