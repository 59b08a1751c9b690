# frozen_string_literal: true

require_relative '../work/backoff'
require_relative 'destinations'

module Bulkhead
  # Finds out whether an Output that has delivered nothing yet can reach its destination, since its first
  # flush may be minutes away. It connects, sends nothing, and has no bearing on what becomes of records.
  class Probe
    SECONDS = 3
    FAILURES = 3
    MOST_ADDRESSES = 8

    def initialize(flow, piece, addresses)
      @flow = flow
      @piece = piece
      @addresses = addresses.first(MOST_ADDRESSES)
      @retries = Backoff.new(flow.host.parameters.retry_wait, 30)
      @failures = 0
      @done = addresses.empty?
    end

    def done? = @done

    def report
      return if done?
      return { state: 'starting' } unless @message

      { state: @failures >= FAILURES ? 'failing' : 'retrying', message: @message }
    end

    # Returns the seconds until the next step, or nil when its job will ask for that.
    def step
      return if done? || (@job && !@job.done?)
      return @retries.remaining unless @retries.due?

      @job = @flow.submit(:probe) { attempt }
      nil
    end

    private

    def attempt
      errors = @addresses.lazy.map { |host, port| connect(host, port) }.take_while(&:itself).to_a
      return @done = true if errors.size < @addresses.size

      @message ||= "the destination cannot be reached: #{@piece.scrubber.describe(errors.first)}"
      @failures += 1
      @retries.failed
    end

    # Returns the error, if there is one.
    def connect(host, port)
      CurrentPiece.with(@piece) do
        Bulkhead.killable { Socket.tcp(host, port, connect_timeout: SECONDS).close }
      end
      nil
    rescue StandardError => e
      e.message.include?(host) ? e : e.exception("#{e.message} (#{host}:#{port})")
    end
  end
end
