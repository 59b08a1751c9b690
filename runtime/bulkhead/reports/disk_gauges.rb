# frozen_string_literal: true

module Bulkhead
  # Each namespace's use of the disk, beside its budget. A namespace with nothing there has no series.
  class DiskGauges
    SECONDS = 2
    NAMES = %i[disk_bytes disk_files held_bytes disk_budget_bytes disk_budget_files].freeze

    def initialize(series)
      @series = series
      @shown = {}
      @at = -Float::INFINITY
    end

    def update(accounts, now)
      return if now - @at < SECONDS

      @at = now
      current = accounts.watched.group_by(&:namespace).transform_values { |own| figures(own) }
      outdated = @shown.reject { |namespace, before| current[namespace]&.count(nil) == before.count(nil) }
      @series.remove(*NAMES) { |set| outdated.key?(set[:namespace]) } unless outdated.empty?
      current.each { |namespace, values| show(namespace, values) unless values == @shown[namespace] }
      @shown = current
    end

    private

    # A namespace that was made again has an account for each uid. One without a limit has no budget.
    def figures(accounts)
      held = accounts.sum { |account| account.folders.sum { |folder| folder.hold.bytes } }
      budgets = [accounts.filter_map(&:most_bytes).max, accounts.filter_map(&:most_files).max]
      [accounts.sum(&:bytes), accounts.sum(&:files), held, *budgets]
    end

    def show(namespace, values)
      NAMES.zip(values) { |name, value| @series.set(name, value, namespace:) if value }
    end
  end
end
