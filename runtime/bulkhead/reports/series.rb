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
      filtered_records_total: [:counter, %i[namespace filter worker_id], 'Records that a filter left out.'],
      delivered_records_total: [:counter, %i[namespace kind name worker_id], 'Records delivered.'],
      output_failures_total: [:counter, %i[kind namespace name plugin_id worker_id],
                              'Starts and flushes of an Output that failed or hung.'],
      received_bytes_total: [:counter, BY_NAMESPACE, 'Bytes of records that arrived.'],
      received_records_total: [:counter, BY_NAMESPACE, 'Records that arrived.'],
      unrouted_records_total: [:counter, BY_NAMESPACE, 'Records that fit no Flow.'],
      processor_seconds_total: [:counter, BY_NAMESPACE, 'Processor time of filters and Outputs.'],
      output_bytes_total: [:counter, %i[namespace kind name worker_id],
                           'Bytes of records handed to an Output.'],
      cell_deaths_total: [:counter, %i[cause worker_id], 'Processes that died or were ended.'],
      unknown_sender_records_total: [:counter, %i[outcome worker_id],
                                     "Records in a namespace's name from senders that are not let in."],
      unknown_sender_bytes: [:gauge, %i[worker_id], 'Bytes that are held until their senders are let in.'],
      input_closed: [:gauge, %i[worker_id], "1 while only known senders can write in a namespace's name."],
      suspect: [:gauge, BY_NAMESPACE, "1 while the namespace runs in the suspects' cell."],
      backlog_bytes: [:gauge, %i[worker_id], 'Bytes that wait for nothing but processor time.'],
      inbox_bytes: [:gauge, BY_NAMESPACE, 'Bytes that wait for their turn.'],
      oldest_waiting_seconds: [:gauge, BY_NAMESPACE, 'The age of the oldest record in the inbox or a hold.'],
      disk_bytes: [:gauge, BY_NAMESPACE, 'Bytes in the inbox, buffers and holds.'],
      disk_files: [:gauge, BY_NAMESPACE, 'Files of the inbox, buffers and holds.'],
      held_bytes: [:gauge, BY_NAMESPACE, 'Bytes in holds.'],
      disk_budget_bytes: [:gauge, BY_NAMESPACE, "The namespace's limit on bytes."],
      disk_budget_files: [:gauge, BY_NAMESPACE, "The namespace's limit on files."]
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
