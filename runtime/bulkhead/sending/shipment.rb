# frozen_string_literal: true

require_relative 'outcome'

module Bulkhead
  # Sends records in as many requests as it takes to tell those that the destination accepts from those that
  # it never will. It does no I/O of its own: the block sends some records, and returns the Outcome.
  #
  # A refusal such as 400 may be of every request, so no record is given up for one until the destination has
  # shown that it accepts others.
  class Shipment
    # Single records that are tried to get that proof.
    PROBES = 3

    # The Outcome that keeps the `remaining` records from going now.
    attr_reader :obstacle
    attr_reader :rejected, :lost

    def initialize(requests, proven:, &request)
      @queue = requests
      @size = requests.sum(&:size)
      @proven = proven
      @request = request
      @kept = []
      @rejected = []
      @lost = 0
    end

    def accepted_any? = @accepted_any
    def progress? = accepted_any? || rejected.any?
    def remaining = @kept + @queue.flatten
    def delivered = @size - remaining.size - rejected.size - lost
    def more? = obstacle.nil? && @queue.any?

    # `outcome` is given if the next request has been made already.
    def step(outcome = nil)
      records = @queue.shift
      settle(records, outcome || @request.call(records))
    end

    private

    def settle(records, outcome)
      case outcome.kind
      when :accepted then accept(outcome)
      when :mixed then settle_each(records, outcome)
      when :impossible then divide(records)
      when :invalid then @proven ? divide(records) : probe(records, outcome)
      else keep(records, outcome)
      end
    end

    def accept(outcome)
      @proven = @accepted_any = true
      @lost += outcome.lost
    end

    def keep(records, outcome)
      @kept.concat(records)
      @obstacle = outcome unless obstacle&.kind == :passing
    end

    def divide(records)
      records.one? ? rejected.concat(records) : @queue.unshift(*records.each_slice((records.size + 1) / 2))
    end

    def probe(records, refusal)
      places = records.one? ? [] : records.each_index.to_a.sample(PROBES)
      places.each do |at|
        outcome = @request.call([records[at]])
        return keep(records, outcome) if outcome.blocked?
        next unless outcome.accepted?

        accept(outcome)
        return @queue.unshift(records[...at] + records[(at + 1)..])
      end
      keep(records, refusal)
    end

    def settle_each(records, outcome)
      return settle(records, as_whole(outcome)) unless outcome.items.size == records.size

      groups = records.group_by.with_index { |_, at| outcome.items[at] }
      accept(outcome) if groups.delete(:accepted)
      groups.each do |kind, group|
        if kind == :unsent then @queue.unshift(group)
        elsif kind == :impossible || (kind == :invalid && @proven) then rejected.concat(group)
        else keep(group, outcome.with(kind:))
        end
      end
    end

    # The plugin has skipped a record or made several requests, so the items fit no records.
    def as_whole(outcome) = outcome.with(kind: (%i[passing denied] & outcome.items).first || :impossible)
  end
end
