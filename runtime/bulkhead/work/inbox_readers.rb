# frozen_string_literal: true

require_relative 'inbox_reader'

module Bulkhead
  # The readers of the inboxes that have had batches lately.
  class InboxReaders
    # A reader that stays knows how fast its namespace's records go.
    REST_SECONDS = 60

    def initialize(turns, intake, &deliver)
      @new_reader = ->(account) { InboxReader.new(account, turns, intake, &deliver) }
      @readers = {}.compare_by_identity
      @busy = Set.new.compare_by_identity
      @lock = Mutex.new
      @pruned_at = Bulkhead.now
    end

    def idle? = @busy.empty?

    def add(account, path, offset)
      @lock.synchronize do
        @busy << (reader = @readers[account] ||= @new_reader.call(account))
        reader.add(path, offset)
        reader.resume
      end
    end

    # For those that could not go on, as on a full disk.
    def resume
      @lock.synchronize do
        @busy.reject!(&:idle?)
        @busy.each(&:resume)
        next if Bulkhead.now - @pruned_at < REST_SECONDS

        @readers.select! { |_, reader| @busy.include?(reader) }
        @pruned_at = Bulkhead.now
      end
    end
  end
end
