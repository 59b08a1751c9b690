# frozen_string_literal: true

require_relative 'keeper'
require_relative 'waiting_lines'

module Bulkhead
  # The multi-line filters of one chain, and what each namespace has waiting in them.
  class LineKeeping
    # What one such filter talks to. `rest` routes to the directives after it.
    Listener = Struct.new(:keeping, :rest) do
      def saw(tag) = keeping.saw(tag)
      def go_on(tag, time, record) = rest.emit(tag, time, record)
    end

    # `limit` is how many seconds a line may wait. The block gives the Flow's data folder for an account.
    def initialize(limit, turns, &folder_for)
      @limit = limit
      @turns = turns
      @folder_for = folder_for
      @keepers = []
      @waiting = {}.compare_by_identity
      @sweeps = {}.compare_by_identity
      @sources = {}
    end

    def none? = @keepers.empty?

    # The block makes the router for the directives after this one.
    def add(plugin, type)
      patch = Patches.keeper(type) or return
      patch.apply(plugin, Listener.new(self, yield))
      @keepers << Keeper.new(plugin)
    end

    def saw(tag)
      source = FilterRun.current&.source or return
      @sources[tag] = source
      of(source).saw(tag)
    end

    # For what a timer lets go.
    def source_of(tag) = @sources[tag]

    # Surrounds a batch's way through the filters and into buffers or holds.
    def during(batch)
      return yield if none?

      lines = of(batch.source)
      begin
        yield.tap { |taken| lines.keep(batch) if taken }
      rescue SystemCallError
        lines.close(lost: true)
        raise
      end
    end

    # Returns whether any lines may be waiting.
    def sweep?
      @sweeps.delete_if { |_, task| task.done? }
      @sources.shift while @sources.size > 10_000
      all = @waiting.to_a
      all.each do |account, lines|
        next unless lines.due?

        @sweeps[account] ||= @turns.submit(account) do
          lines.sweep && false
        end
      end
      !all.all? { |_, lines| lines.idle? }
    end

    def close(lost:)
      @sweeps.each_value(&:cancel)
      @waiting.values.each { |lines| lines.close(lost:) } # rubocop:disable Style/HashEachMethods
    end

    private

    def of(account) = @waiting[account] ||= WaitingLines.new(@folder_for.call(account), @keepers, @limit)
  end
end
