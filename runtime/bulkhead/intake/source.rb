# frozen_string_literal: true

require_relative '../flows/losses'
require_relative '../recent'
require_relative 'inbox'

module Bulkhead
  # One namespace that records come from: its inbox, its rate, and all that it has on the volume.
  class Source
    # What one cell has of it. `oldest` is when the first waiting record came, in Unix seconds, and `late` is
    # that of those that wait for turns or for shared filters that have `stalled`. `abandoned` has the ids of
    # Flows that are gone and still hold some.
    Usage = Data.define(:bytes, :files, :held, :oldest, :late, :stalled, :abandoned)
    ACTIVE_SECONDS = 300

    attr_reader :namespace, :uid, :inbox, :usage, :losses
    # What `globalFilters` have lately done to some of its records.
    attr_reader :remark
    attr_accessor :budget
    # Set while the volume is nearly full and this namespace has more than its fair share.
    attr_accessor :blamed
    # The link of the cell that has its batches.
    attr_accessor :link

    # News lasts for `seconds`. The block gets the number of records that were damaged in the inbox.
    def initialize(namespace, uid, dir, paths, seconds, &)
      @namespace = namespace
      @uid = uid
      @inbox = Inbox.new(dir, namespace, uid, paths, &)
      @losses = Losses.new(seconds)
      @remark = Recent.new(seconds)
      @usage = {}
      @allowance = 0
      @allowed_at = @sent_at = -Float::INFINITY
    end

    def key = [namespace, uid]
    def in_cells(figure) = usage.each_value.sum(&figure)
    def bytes = inbox.bytes + in_cells(:bytes)
    def files = inbox.files + in_cells(:files)
    def stalled? = usage.each_value.any?(&:stalled)
    def abandoned = usage.each_value.flat_map(&:abandoned)
    def oldest = [inbox.oldest, *usage.each_value.map(&:oldest)].compact.min

    def behind_since = [inbox.oldest, *usage.each_value.map(&:late)].compact.min
    def sent = @sent_at = Bulkhead.now
    def active? = bytes.positive? || Bulkhead.now - @sent_at < ACTIVE_SECONDS
    # Nothing of it is on the volume, and there is nothing to say of it.
    def blank? = inbox.files.zero? && usage.empty? && !losses.message && !remark.value

    # The bytes that the inbox may have.
    def inbox_room = budget ? [budget.bytes - in_cells(:bytes), budget.passage].max : Float::INFINITY

    # How much of its room the backlog has taken.
    def fullness
      held_up = budget && usage.each_value.any?(&:late)
      held_up ? bytes.fdiv(budget.bytes) : inbox.bytes.fdiv(inbox_room)
    end

    # Why new records cannot be kept, or nil. An empty inbox takes one batch of any size.
    def refusal(size)
      return :volume if blamed && inbox.bytes > blamed

      :budget if !inbox.empty? && inbox.bytes + size > inbox_room
    end

    # What counts against the budget outside one cell. Records that only pass through the inbox do not.
    def elsewhere(number)
      others = usage.except(number).values
      [others.sum(&:bytes) + (budget ? [inbox.bytes - budget.passage, 0].max : 0), others.sum(&:files)]
    end

    # A namespace may send a second's worth at once.
    def within_rate?
      rate = budget&.rate or return true
      now = Bulkhead.now
      @allowance = [@allowance + ((now - @allowed_at) * rate), rate].min
      @allowed_at = now
      @allowance.positive?
    end

    def lift_rate = self.budget &&= budget.with(rate: nil)
    def spend(size) = (@allowance -= size if budget&.rate)
    def throttled? = budget&.rate && @allowance < budget.rate / 2
  end
end
