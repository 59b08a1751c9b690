# frozen_string_literal: true

require_relative '../text/printable'

module Bulkhead
  # The metrics that the host adds to Fluentd's registry, and the removal of series that are out of date.
  class Series
    BY_FLOW = %i[namespace id worker_id].freeze
    BY_NAMESPACE = %i[namespace worker_id].freeze
    OWN = {
      routed_records_total: [:counter, BY_NAMESPACE, "Records routed to the namespace's Flows."],
      held_records_total: [:counter, BY_NAMESPACE, 'Records put into a hold.'],
      dropped_records_total: [:counter, [*BY_FLOW, :reason], 'Records lost.'],
      rejected_records_total: [:counter, BY_FLOW, 'Records rejected by a plugin.'],
      output_failures_total: [:counter, %i[kind namespace name plugin_id worker_id],
                              'Starts and flushes of an Output that failed or hung.'],
      disk_bytes: [:gauge, BY_NAMESPACE, 'Bytes in buffers and holds.'],
      disk_files: [:gauge, BY_NAMESPACE, 'Files of buffers and holds.'],
      held_bytes: [:gauge, BY_NAMESPACE, 'Bytes in holds.'],
      disk_budget_bytes: [:gauge, BY_NAMESPACE, "The worker's share of the namespace's limit on bytes."],
      disk_budget_files: [:gauge, BY_NAMESPACE, "The worker's share of the namespace's limit on files."]
    }.freeze

    def initialize(worker, workers)
      require_relative '../patches/prometheus_store'
      @worker = { worker_id: worker.to_s }
      @own = OWN.to_h do |name, (type, labels, docstring)|
        [name, registry.public_send(type, :"bulkhead_#{name}", docstring:, labels:)]
      end
      # The labels of kube-logging's label_router. Several workers would all export one series under them.
      @router_worker = workers > 1 ? @worker : {}
      @router = registry.counter(:fluentd_router_records_total, docstring: 'Records routed to the Flow.',
                                                                labels: [:flow, :id, *@router_worker.keys])
    end

    def registry = ::Prometheus::Client.registry
    def add(name, count, **labels) = @own.fetch(name).increment(by: count, labels: { **labels, **@worker })
    def set(name, value, **labels) = @own.fetch(name).set(value, labels: { **labels, **@worker })

    def route(flow, count)
      label = Printable.escape(flow.label.to_s)
      @router.increment(by: count, labels: { flow: label, id: flow.id, **@router_worker })
    end

    # The block gets each series's labels.
    def remove(*names, &) = remove_from(@own.values_at(*names), &)

    def remove_from_all(except:, &test)
      remove_from(registry.metrics.select { |metric| reserved?(metric) } - [@own.fetch(except)], &test)
    end

    # The count of records stays, for alerts on an Output that has gone quiet.
    def remove_from_monitors(&)
      names = /\Afluentd_(output_)?status_(?!emit_records\z)/
      remove_from(registry.metrics.select { |metric| names.match?(metric.name) }, &)
    end

    private

    def reserved?(metric) = metric.name.start_with?('fluentd_', 'bulkhead_')

    def remove_from(metrics, &test)
      metrics.each { |metric| PrometheusStorePatch.remove_series(metric, &test) }
    end
  end
end
