# frozen_string_literal: true

require_relative '../disk/inbox_file'
require_relative '../records/batch'
require_relative 'backoff'
require_relative 'pace'

module Bulkhead
  # Takes the batches of one inbox through the Flows, a slice in each turn.
  # Between turns it keeps no records, so thousands of busy namespaces take no memory.
  class InboxReader
    # The block gets each slice, and whether the global filters have had it.
    def initialize(account, turns, intake, &deliver)
      @account = account
      @turns = turns
      @intake = intake
      @deliver = deliver
      @places = []
      @offset = @passed = @unreadable = 0
      @pace = Pace.new(Pace::SECONDS, 8)
      @retries = Backoff.new(0.1, 5)
      @lock = Mutex.new
      @state = :resting
    end

    def add(path, offset) = @lock.synchronize { @places << [path, offset] }
    def waiting? = @state == :resting && !@places.empty?
    def idle? = @state == :resting && @places.empty?

    def resume
      @lock.synchronize do
        next unless waiting? && @retries.due?

        @state = :reading
        @turns.submit(@account) { step }
      end
    end

    private

    def step
      moved = false
      moved = read(*@places.first)
      @lock.synchronize { (@state = moved && @places.any? ? :reading : :resting) == :reading }
    rescue IOError, SystemCallError
      false
    ensure
      moved ? @retries.reset : @retries.failed.then { @state = :resting }
    end

    def read(path, offset)
      place, tag, bytes = InboxFile.read(path, offset)
      return finish(true) unless place

      cut = nil
      count = @pace.size_for(place.records - @passed)
      @pace.measure(count) do
        cut = Batch.cut(tag, bytes, @offset, count)
        cut.batch.empty? || @deliver.call(cut.batch.from(@account), place.filtered)
      end or return false
      @passed += cut.entries
      @unreadable += cut.unreadable
      (@offset = cut.offset) < bytes.bytesize || finish(@unreadable.nonzero?)
    end

    # `damaged` is a number of records, or true for all.
    def finish(damaged) # rubocop:disable Naming/PredicateMethod
      @offset = @passed = @unreadable = 0
      @intake.post('done', @account.namespace, @account.uid, *@lock.synchronize { @places.shift }, damaged)
      true
    end
  end
end
