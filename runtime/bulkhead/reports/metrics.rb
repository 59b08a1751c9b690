# frozen_string_literal: true

require_relative '../ids'
require_relative 'filter_metrics'
require_relative 'namespace_counters'
require_relative 'series'

module Bulkhead
  # The series of kube-logging's label_router, those of Fluentd's monitors for hosted plugins, and our own.
  class Metrics
    # The losses of a Flow that is gone stay for long enough to be scraped and alerted on.
    LOSSES_SECONDS = 3600
    # Fluentd has some 20 series for each Output. Those of one that has stopped say nothing new.
    STOPPED_SECONDS = 900
    FILTER_ID = /\A(?<flow>.+):\d+\z/
    BY_NAMESPACE = %i[unrouted_records_total filtered_records_total delivered_records_total
                      processor_seconds_total output_bytes_total].freeze

    attr_reader :of_filters

    # `series` is nil with no metrics.
    def initialize(series, worker, workers = 1)
      @series = series
      @counters = NamespaceCounters.new(series, BY_NAMESPACE)
      @spent = Hash.new(0).compare_by_identity
      @of_filters = FilterMetrics.new(workers > 1 ? worker.to_s : nil)
      @plugins = Set.new.compare_by_identity
      @lock = Mutex.new
      start_tallies
      @gone_flows = Set.new
      @gone_plugins = Set.new
      # The ids of the Flows that a namespace's counters have counted for.
      @counted = Hash.new { |all, namespace| all[namespace] = Set.new }
      # When the losses of a Flow go, by its id. nil while it is there.
      @losses_until = {}
      @stopped_until = {}
      register if series
    end

    def plugins = @lock.synchronize { @plugins.to_a }
    def expose(plugins) = @lock.synchronize { @plugins.merge(plugins) }

    def conceal(plugins)
      @lock.synchronize do
        ids = plugins.filter_map { |plugin| plugin.plugin_id if @plugins.delete?(plugin) && @series }
        ids.each { |id| @stopped_until[id] = Bulkhead.now + STOPPED_SECONDS }
      end
    end

    # These two are on the records' way, so they only add up. The registry hears of it at the next tick.
    def routed(flow, count) = @series && @lock.synchronize { @routed[flow] += count }
    def held(flow, count) = @series && @lock.synchronize { @held[flow] += count }

    def rejected(flow, count) = @series&.add(:rejected_records_total, count, **labels(flow))

    def unrouted(source, count) = @counters.add(:unrouted_records_total, count, namespace: source.namespace)

    def filtered(source, filter, count)
      @counters.add(:filtered_records_total, count, namespace: source.namespace, filter:)
    end

    def delivered(slot, count)
      return unless @series

      labels = output_labels(slot).merge(namespace: slot.flow.account.namespace)
      @counters.add(:delivered_records_total, count, **labels)
    end

    def handed(slot, batch)
      return unless @series

      labels = output_labels(slot).merge(namespace: batch.source.namespace)
      @counters.add(:output_bytes_total, batch.bytes.bytesize, **labels)
    end

    def spent(account)
      seconds = account.processor_seconds - @spent[account]
      return unless @series && seconds.positive?

      @spent[account] += seconds
      @counters.add(:processor_seconds_total, seconds, namespace: account.namespace)
    end

    def page = @series ? ::Prometheus::Client::Formats::Text.marshal(@series.registry) : ''

    def dropped(flow, source, reason, count)
      return unless @series

      @series.add(:dropped_records_total, count, id: flow.id, namespace: source.namespace, reason:)
      @lock.synchronize { @losses_until[flow.id] = nil }
    end

    def failed(slot) = @series&.add(:output_failures_total, 1, **output_labels(slot), plugin_id: slot.id)

    def tick(now = Bulkhead.now)
      return unless @series

      count_up
      remove_gone(now)
      expire(now) if now > @next_expiry.to_f
      @counters.publish(now)
    end

    # An alert on the buffer of an Output that is gone would never end.
    def forget_plugin(id) = @series && (@gone_plugins << id)

    def forget(flow)
      of_filters.keep(flow)
      @gone_flows << flow if @series
    end

    private

    def register
      require_relative '../patches/fluent_monitor_agent_input'
      require_relative '../patches/prometheus_aggregator'
      require_relative '../patches/prometheus_text'
      MonitorAgentInputPatch.install(self)
    end

    def start_tallies
      @routed = Hash.new(0).compare_by_identity
      @held = Hash.new(0).compare_by_identity
    end

    def labels(flow) = { namespace: flow.account.namespace, id: flow.id }

    def output_labels(slot)
      Ids.output_of(slot.id) || { kind: 'ClusterOutput', namespace: slot.flow.account.namespace, name: '' }
    end

    def count_up
      return if @routed.empty? && @held.empty?

      routed, held = @lock.synchronize { [@routed, @held].tap { start_tallies } }
      routed.each { |flow, count| @series.route(flow, count) }
      { routed_records_total: routed, held_records_total: held }.each do |name, tally|
        tally.each do |flow, count|
          @counted[flow.account.namespace] << flow.id
          @series.add(name, count, namespace: flow.account.namespace)
        end
      end
    end

    # Each removal reads every series, so all that went since the last tick share one.
    def remove_gone(now)
      return if @gone_flows.empty? && @gone_plugins.empty?

      ids = @gone_flows.to_set(&:id)
      @series.remove_from_all(except: :dropped_records_total) do |set|
        plugin = set[:plugin_id]
        ids.include?(plugin ? plugin[FILTER_ID, :flow] : set[:id]) || @gone_plugins.include?(plugin)
      end
      remove_emptied_namespaces
      linger(ids, now + LOSSES_SECONDS)
      [@gone_flows, @gone_plugins].each(&:clear)
    end

    def remove_emptied_namespaces
      emptied = @gone_flows.filter_map do |flow|
        namespace = flow.account.namespace
        namespace if @counted[namespace].delete(flow.id).empty? && @counted.delete(namespace)
      end.to_set
      @series.remove(:routed_records_total, :held_records_total) { |set| emptied.include?(set[:namespace]) }
    end

    def linger(ids, deadline)
      @lock.synchronize { ids.each { |id| @losses_until[id] = deadline if @losses_until.key?(id) } }
    end

    def expire(now)
      @next_expiry = now + 60
      flows = take_due(@losses_until, now)
      @series.remove(:dropped_records_total) { |set| flows.include?(set[:id]) } unless flows.empty?
      stopped = take_due(@stopped_until, now) - plugins.map(&:plugin_id)
      @series.remove_from_monitors { |set| stopped.include?(set[:plugin_id]) } unless stopped.empty?
    end

    def take_due(deadlines, now)
      @lock.synchronize do
        deadlines.filter_map { |id, time| id if time && time < now }.each { deadlines.delete(_1) }.to_set
      end
    end
  end
end
