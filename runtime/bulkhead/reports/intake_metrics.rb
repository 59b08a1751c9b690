# frozen_string_literal: true

require_relative 'namespace_counters'

module Bulkhead
  # What each namespace sends and has on the volume, beside its budget. One with nothing there has no gauges.
  class IntakeMetrics
    GAUGES = %i[disk_bytes disk_files held_bytes inbox_bytes oldest_waiting_seconds disk_budget_bytes
                disk_budget_files suspect].freeze

    # `series` is nil with no metrics.
    def initialize(series)
      @series = series
      @counters = NamespaceCounters.new(series, %i[received_bytes_total received_records_total
                                                   dropped_records_total])
      @shown = {}
      @set_apart = {}
      @deaths = Hash.new(0)
    end

    def received(namespace, bytes, records)
      @counters.add(:received_bytes_total, bytes, namespace:)
      @counters.add(:received_records_total, records, namespace:)
    end

    def dropped(namespace, reason, count)
      @counters.add(:dropped_records_total, count, namespace:, id: '', reason:)
    end

    def unknown(outcome, count) = @series&.add(:unknown_sender_records_total, count, outcome: outcome.to_s)

    # The counts are there from zero on, or an alert would miss the first.
    def input(closed, held_bytes)
      %i[held released dropped].each { |outcome| unknown(outcome, 0) }
      @series&.set(:input_closed, closed ? 1 : 0)
      @series&.set(:unknown_sender_bytes, held_bytes)
    end

    def survey(sources, suspicions, now = Bulkhead.now)
      return unless @series

      @counters.publish(now)
      current = sources.select { |source| source.bytes.positive? }.group_by(&:namespace)
      current.transform_values! { |own| figures(own) }
      suspicions.suspects.each_key { |namespace| (current[namespace] ||= {})[:suspect] = 1 }
      show(current)
      count_deaths(suspicions.deaths)
    end

    # What more replicas would cure. The block says whether a source waits for nothing but processor time.
    # What has piled up for another reason never counts, or the end of that reason would look like a flood.
    def backlog(sources)
      return unless @series

      @set_apart = sources.reject { |source| source.inbox.empty? }.to_h do |source|
        bytes = source.inbox.bytes
        [source, yield(source) ? [@set_apart.fetch(source, 0), bytes].min : bytes]
      end
      @series.set(:backlog_bytes, @set_apart.sum { |source, apart| source.inbox.bytes - apart })
    end

    private

    # A namespace that was made again has a source for each uid. One without a limit has no budget.
    def figures(sources)
      budget = sources.last.budget
      oldest = sources.filter_map(&:oldest).min
      { disk_bytes: sources.sum(&:bytes), disk_files: sources.sum(&:files),
        held_bytes: sources.sum { _1.in_cells(:held) }, inbox_bytes: sources.sum { _1.inbox.bytes },
        oldest_waiting_seconds: oldest ? (Time.now.to_f - oldest).floor : 0,
        disk_budget_bytes: budget&.bytes, disk_budget_files: budget&.files }.compact
    end

    def show(current)
      outdated = @shown.reject { |namespace, before| current[namespace]&.keys == before.keys }
      @series.remove(*GAUGES) { |set| outdated.key?(set[:namespace]) } unless outdated.empty?
      current.each do |namespace, values|
        values.each { |name, value| @series.set(name, value, namespace:) } unless values == @shown[namespace]
      end
      @shown = current
    end

    # From zero on, or an alert would miss the first.
    def count_deaths(deaths)
      Suspicions::CAUSES.each_key do |cause|
        @series.add(:cell_deaths_total, deaths.fetch(cause, 0) - @deaths[cause], cause:)
        @deaths[cause] = deaths.fetch(cause, 0)
      end
    end
  end
end
