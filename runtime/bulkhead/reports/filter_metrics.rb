# frozen_string_literal: true

require_relative 'filter_export'
require_relative 'series_budget'

module Bulkhead
  # The metrics of `prometheus` filters. Flows share one only if they have one owner and define it alike.
  # It outlives a swap of the filters, and goes with the last Flow that has it.
  class FilterMetrics
    # `owner` is a namespace, or nil for the administrators.
    Definition = Data.define(:owner, :name, :type, :labels, :buckets)
    Entry = Struct.new(:metric, :help, :flow_ids)

    REFUSED = Definition.new(nil, 'bulkhead_filter_series_refused_total', 'counter', [], nil)
    REFUSED_HELP = 'Updates that prometheus filters left out, because their namespace has too many series.'
    Counts = Data.define(:values)

    # What one version of a Flow's filters takes for prometheus-client's registry.
    Registry = Struct.new(:filter_metrics, :flow, :used) do
      def counter(...) = register(::Prometheus::Client::Counter.new(...))
      def gauge(...) = register(::Prometheus::Client::Gauge.new(...))
      def summary(...) = register(::Prometheus::Client::Summary.new(...))
      def histogram(...) = register(::Prometheus::Client::Histogram.new(...))

      private

      def register(metric)
        owner = flow.account.namespace unless flow.shared?
        buckets = metric.buckets if metric.type == :histogram
        # The library lets a final line break through.
        used << Definition.new(owner, metric.name.to_s.chomp, metric.type.to_s, metric.labels.sort, buckets)
        filter_metrics.share(flow, used.last, metric)
      end
    end

    # `worker` is nil when there is only one.
    def initialize(worker, log = $log) # rubocop:disable Style/GlobalVars
      @worker = worker
      @log = log
      @budgets = {}
      @entries = {}
      @by_flow = {}
      @lock = Mutex.new
    end

    def registry_for(flow) = Registry.new(self, flow, [])

    # The metric that the owner has under this definition, which is `fresh` if it had none.
    def share(flow, definition, fresh)
      @lock.synchronize do
        (@by_flow[flow.id] ||= Set.new) << definition
        entry = @entries[definition] ||= Entry.new(bounded(fresh, definition.owner), nil, Set.new)
        entry.help = fresh.docstring
        entry.flow_ids << flow.id
        entry.metric
      end
    end

    # Lets go of the Flow's metrics but these.
    def keep(flow, definitions = [])
      @lock.synchronize do
        outdated = @by_flow.delete(flow.id)&.subtract(definitions)
        outdated&.each { |one| forget(one) if @entries[one].flow_ids.delete(flow.id).empty? }
        present = definitions.select { |one| @entries[one]&.flow_ids&.include?(flow.id) }
        @by_flow[flow.id] = present.to_set unless present.empty?
      end
    end

    # `beside` are the other metrics on the page.
    def text(beside:) = FilterExport.new(@lock.synchronize { @entries.merge(refusals) }, beside, @worker).to_s

    private

    def bounded(metric, owner) = (@budgets[owner] ||= SeriesBudget.new(owner, @log)).bound(metric)

    def forget(definition)
      @entries.delete(definition).metric.close
      @budgets.delete(definition.owner) if @budgets[definition.owner].unused?
    end

    def refusals
      counts = @budgets.select { |_, budget| budget.refused.positive? }.to_h do |owner, budget|
        [{ namespace: owner.to_s, worker_id: @worker }.compact, budget.refused.to_f]
      end
      counts.empty? ? {} : { REFUSED => Entry.new(Counts.new(counts), REFUSED_HELP) }
    end
  end
end
