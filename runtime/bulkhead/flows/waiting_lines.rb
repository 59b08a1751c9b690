# frozen_string_literal: true

module Bulkhead
  # One namespace's lines that wait in one chain's multi-line filters. They are bounded in time and in size,
  # and until they have left, the journal has the records that they came from.
  # All of it runs in that namespace's turns, so its lines do not move meanwhile, but for the filters' timers.
  class WaitingLines
    SWEEP_SECONDS = 1
    SWEEP_BYTES = 256 << 10
    # For all of a namespace's chains together.
    MEMORY_BYTES = 24 << 20
    JOURNAL_BYTES = 64 << 20

    # What a namespace has in all chains, and how much has gone into them since the last sweep.
    Totals = Struct.new(:all, :fresh)
    # A stream that has lines. Those came from records that were journaled at `since` or later.
    Seen = Struct.new(:keeper, :stream, :first_line, :since, :bytes)

    attr_reader :bytes, :folder

    # `keepers` are the filters that keep lines, in their order.
    def initialize(folder, keepers, limit)
      @folder = folder
      @keepers = keepers
      @limit = limit
      @tags = Set.new
      @seen = {}
      @bytes = 0
      @horizons = Array.new(keepers.size, Time.now.to_f)
      @swept_at = Time.now.to_f
    end

    def due? = !journal.empty? && Time.now.to_f - @swept_at >= SWEEP_SECONDS
    def idle? = journal.empty?
    def saw(tag) = @tags << tag

    # After the filters have had the batch.
    def keep(batch)
      totals.all << self
      journal.append(batch)
      return if (totals.fresh += batch.bytes.bytesize) < SWEEP_BYTES

      totals.fresh = 0
      totals.all.to_a.each(&:sweep)
    end

    def sweep
      look
      let_go(overdue).then { look } if overdue.any?
      journal.forget(before: [@swept_at, *@horizons].min)
      [@tags, @seen].each(&:clear).then { totals.all.delete(self) } if journal.empty?
    rescue SystemCallError
      close(lost: true)
    end

    # With `lost`, some lines may have reached nothing, so their records go through the filters again.
    def close(lost:)
      lost ? folder.replay_journal : journal.forget
      totals.all.delete(self)
      @bytes = 0
    end

    private

    def journal = folder.journal
    def totals = folder.account.waiting_lines ||= Totals.new(Set.new.compare_by_identity, 0)

    # A line that is new in one filter came after the last look, or had waited in a filter before it.
    def look
      looked_at = @keepers.map(&:listed_at).min
      floor = @swept_at
      before = @seen
      @seen = {}
      @horizons = @keepers.zip(@horizons).map do |keeper, horizon|
        look_into(keeper, before, floor).tap { floor = [floor, horizon].min } || looked_at
      end
      @bytes = @seen.each_value.sum(&:bytes)
      @swept_at = looked_at
    end

    def look_into(keeper, before, floor)
      keeper.streams(@tags).map do |stream, first_line, bytes|
        known = before[[keeper, stream]]
        since = known&.first_line.equal?(first_line) ? known.since : floor
        (@seen[[keeper, stream]] = Seen.new(keeper, stream, first_line, since, bytes)).since
      end.min
    end

    def overdue
      cutoff = [Time.now.to_f - @limit, *(journal.middle if journals_full?)].max
      late, others = @seen.values.partition { |seen| seen.since < cutoff }
      over = totals.all.sum(&:bytes) - MEMORY_BYTES - late.sum(&:bytes)
      late + largest(others, over)
    end

    def largest(streams, bytes)
      streams.sort_by { |seen| -seen.bytes }.take_while { |seen| (bytes -= seen.bytes) > -seen.bytes }
    end

    def journals_full?
      most = [JOURNAL_BYTES, *folder.account.budget&.then { |budget| budget.bytes / 4 }].min
      totals.all.sum { |lines| lines.folder.journal.bytes } > most
    end

    def let_go(streams) = streams.each { |seen| seen.keeper.let_go(seen.stream) }
  end
end
