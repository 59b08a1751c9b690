# frozen_string_literal: true

module Bulkhead
  # The records that a Flow's filters have rejected, as they came. Other filters get to try them again.
  # Each folder's info names the filters that have had their try.
  class RejectedHold
    # Of a namespace's budget, for all Flows together.
    SHARE = 8
    WITHOUT_BUDGET = Budget.new(2 << 30, 2000, nil)
    # Records that have waited this long make room for new ones.
    LEAST_SECONDS = 3600
    SWEEP_SECONDS = 10

    def initialize(flow)
      @flow = flow
      @holds = flow.new_holds { { DataFolder::REJECTED_BY => '' } }
    end

    def folders = @holds.folders
    def empty? = @holds.empty?
    def restore(folder) = @holds.restore(folder)
    def records_of(account) = @holds[account]&.hold&.records || 0

    def keep(batch, piece)
      source = batch.source || @flow.account
      folder = @holds.folder(source)
      return @flow.dropped(batch.size, :rejected, source) unless room?(folder)

      folder.hold.lock.synchronize do
        try_again(folder, piece)
        @flow.keep(folder, batch)
      end
    end

    # `piece` has the filters that are to run, or is nil. Returns the seconds until the next step.
    def step(piece)
      folders.each do |folder|
        folder.hold.lock.synchronize { try_again(folder, piece) } if piece
        @flow.sweep(folder)
      end
      SWEEP_SECONDS unless empty?
    end

    private

    def try_again(folder, piece)
      return if folder.info[DataFolder::REJECTED_BY] == piece.content_hash

      @flow.hold.folder(folder.account).hold.absorb(folder.hold).then { @flow.wake } unless folder.hold.empty?
      folder.note(DataFolder::REJECTED_BY => piece.content_hash)
    end

    # A folder that has a file goes on writing to it, however many files the others have.
    def room?(folder)
      all = folder.account.folders.grep(DataFolder).select(&:rejected?)
      budget = folder.account.budget || WITHOUT_BUDGET
      nil while (full?(all, budget) || crowded?(all, budget)) && discard_old?(all)
      !full?(all, budget) && !(folder.empty? && crowded?(all, budget))
    end

    def full?(folders, budget) = folders.sum(&:bytes) >= budget.bytes / SHARE
    def crowded?(folders, budget) = folders.sum(&:files) >= [budget.files / SHARE, 2].max

    def discard_old?(folders)
      oldest = folders.min_by { |folder| folder.hold.oldest || Float::INFINITY }
      return false unless (since = oldest&.hold&.oldest) && since < Time.now.to_f - LEAST_SECONDS

      @flow.host.lost(oldest, oldest.hold.discard_oldest, :expired)
      true
    end
  end
end
