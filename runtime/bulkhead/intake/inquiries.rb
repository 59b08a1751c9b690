# frozen_string_literal: true

module Bulkhead
  # Passes questions about one Flow on to the cells, and adds what only the intake knows.
  class Inquiries
    def initialize(lock, directory, sources, cells)
      @lock = lock
      @directory = directory
      @sources = sources
      @cells = cells
    end

    # These two return nil for a Flow that is not here.
    def counts(id)
      entry = @lock.synchronize { @directory[id] } or return
      key = [entry.namespace, entry.uid]
      answers = @cells.ask('counts', id, *key)
      files, dropped = @lock.synchronize { [@sources.find(*key).inbox.all_files, @sources.dropped(key)] }
      waiting = files.sum(&:records)
      own = { namespace: { received: waiting + dropped, waiting:, dropped: } }
      { version: 1, parts: [own, *answers.compact], complete: answers.any? && answers.all? }
    end

    def records(id, watcher, rejected)
      return unless @lock.synchronize { @directory[id] }

      answers = @cells.ask('records', id, watcher, rejected).compact
      samples = answers.flat_map { |answer| answer[:samples].map { |text| JSON.parse(text) } }
      { version: 1, samples:, skipped: answers.sum { _1[:skipped] }, refused: answers.any? { _1[:refused] } }
    end
  end
end
