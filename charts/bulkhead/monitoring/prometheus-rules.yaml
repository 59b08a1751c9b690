# Generated from src/workloads/monitoring/alerts by `npm run generate`. Do not edit.
groups:
  - name: bulkhead-tenants
    rules:
      - alert: BulkheadResourceInvalid
        expr: max by (namespace, kind, name, reason) (label_replace(bulkhead_problems{kind=~"Flow|ClusterFlow|Output|ClusterOutput", reason!~"OutputFailing|RecordsAtRisk|RecordsDropped|RecordsRejected"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A Flow or an Output cannot run as it is written.
          description: "{{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} has the problem {{ .Labels.reason }}. Its status names the field."
          runbook_url: docs/runbooks.md#bulkheadresourceinvalid
      - alert: BulkheadFlowStale
        expr: max by (namespace, kind, name) (label_replace(bulkhead_flow_stale_seconds, "namespace", "$1", "exported_namespace", "(.+)")) > 1800
        for: 1m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A Flow runs an old version, or none.
          description: The current spec of {{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} has not been running for over 30 minutes.
          runbook_url: docs/runbooks.md#bulkheadflowstale
      - alert: BulkheadHoldFilling
        expr: max by (namespace) (label_replace(label_replace(bulkhead_disk_bytes / bulkhead_disk_budget_bytes, "unit", "bytes", "", "") or label_replace(bulkhead_disk_files / bulkhead_disk_budget_files, "unit", "files", "", ""), "namespace", "$1", "exported_namespace", "(.+)")) > 0.7
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A namespace is using up its disk budget.
          description: Buffers and holds of {{ .Labels.namespace }} take over 70% of its budget. Past it, records are lost.
          runbook_url: docs/runbooks.md#bulkheadholdfilling
      - alert: BulkheadHoldFilling
        expr: max by (namespace) (label_replace(label_replace(bulkhead_disk_bytes / bulkhead_disk_budget_bytes, "unit", "bytes", "", "") or label_replace(bulkhead_disk_files / bulkhead_disk_budget_files, "unit", "files", "", ""), "namespace", "$1", "exported_namespace", "(.+)")) > 0.9
        for: 1m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A namespace is using up its disk budget.
          description: Buffers and holds of {{ .Labels.namespace }} take over 90% of its budget. Past it, records are lost.
          runbook_url: docs/runbooks.md#bulkheadholdfilling
      - alert: BulkheadRecordsAtRisk
        expr: max by (namespace) (label_replace(bulkhead_problems{reason="RecordsAtRisk"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 1m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A namespace is behind, and about to lose records.
          description: Records wait for their turn in Fluentd, and some will be lost if that goes on. The Flows of {{ .Labels.namespace }}, or its Logging, say how far behind they are and why.
          runbook_url: docs/runbooks.md#bulkheadrecordsatrisk
      - alert: BulkheadRecordsDropped
        expr: group by (namespace) (label_replace(increase(bulkhead_dropped_records_total[5m]) > 0 or ((bulkhead_dropped_records_total unless bulkhead_dropped_records_total offset 5m) and on (job, instance) up offset 5m == 1) or bulkhead_problems{reason="RecordsDropped"}, "namespace", "$1", "exported_namespace", "(.+)"))
        labels:
          service: bulkhead
          severity: critical
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: Log records are being lost.
          description: Records of {{ .Labels.namespace }} were dropped within the last 5 minutes.
          runbook_url: docs/runbooks.md#bulkheadrecordsdropped
      - alert: BulkheadRecordsRejected
        expr: max by (namespace, kind, name) (label_replace(bulkhead_problems{reason="RecordsRejected"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 1m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A Flow's filters reject most of its records.
          description: Most records of {{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} do not reach its Outputs. Its status names the filter and the error.
          runbook_url: docs/runbooks.md#bulkheadrecordsrejected
      - alert: BulkheadOutputFailing
        expr: max by (namespace, kind, name) (label_replace(bulkhead_problems{kind=~"Output|ClusterOutput", reason="OutputFailing"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: An Output cannot deliver.
          description: "{{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} cannot start or reach its destination. Its records wait on disk."
          runbook_url: docs/runbooks.md#bulkheadoutputfailing
  - name: bulkhead-platform
    rules:
      - alert: BulkheadChecksInconclusive
        expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="CheckInconclusive"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 10m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: Config checks end without a verdict.
          description: Check pods of Logging {{ .Labels.name }} do not finish, so edits do not go live.
          runbook_url: docs/runbooks.md#bulkheadchecksinconclusive
      - alert: BulkheadConfigFrozen
        expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="Frozen"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: One invalid Flow holds up everyone's changes.
          description: No change goes live in Logging {{ .Labels.name }}. Its status names the Flows that block.
          runbook_url: docs/runbooks.md#bulkheadconfigfrozen
      - alert: BulkheadAggregatorUnavailable
        expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="AggregatorUnavailable"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: Fluentd is not ready, or does not report.
          description: Logging {{ .Labels.name }} has no ready Fluentd pod, or one that the operator cannot hear.
          runbook_url: docs/runbooks.md#bulkheadaggregatorunavailable
      - alert: BulkheadPodsUnready
        expr: max by (namespace, kind, name) (label_replace(bulkhead_problems{kind!="FluentbitAgent", reason="PodsUnready"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: A Fluentd replica, a collector or a tailer stays unready.
          description: Some logs of {{ .Labels.kind }} {{ .Labels.name }} wait or are not collected. Its status names the pod, with Kubernetes' reason.
          runbook_url: docs/runbooks.md#bulkheadpodsunready
      - alert: BulkheadCollectorBlocked
        expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="CollectorBlocked"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: A collector cannot send to Fluentd.
          description: Logs pile up on a node of Logging {{ .Labels.name }}, and are lost when its room is used up. The status names the pod and the cause.
          runbook_url: docs/runbooks.md#bulkheadcollectorblocked
      - alert: BulkheadCellRestarting
        expr: sum by (namespace, instance) (((bulkhead_cell_deaths_total unless bulkhead_cell_deaths_total offset 15m) and on (job, instance) up offset 15m == 1) or increase(bulkhead_cell_deaths_total[15m])) > 2.5
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: Fluentd's cells are ended again and again.
          description: Three or more cells of the Fluentd at {{ .Labels.instance }} ended within 15 minutes. Records are delayed, and may arrive twice.
          runbook_url: docs/runbooks.md#bulkheadcellrestarting
      - alert: BulkheadUnknownSender
        expr: sum by (namespace, job) (increase(bulkhead_unknown_sender_records_total{outcome=~"held|dropped"}[5m])) > 0
        for: 10m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: A sender that is not let in keeps writing in a namespace's name.
          description: The Fluentd of {{ .Labels.job }} holds its records, and drops them when the room is used up. The Logging's status has its address.
          runbook_url: docs/runbooks.md#bulkheadunknownsender
      - alert: BulkheadLoggingProblem
        expr: max by (namespace, kind, name, reason) (label_replace(bulkhead_problems{kind!~"Flow|ClusterFlow|Output|ClusterOutput", reason!~"CheckInconclusive|Frozen|AggregatorUnavailable|RecordsAtRisk|PodsUnready|CollectorBlocked"}, "namespace", "$1", "exported_namespace", "(.+)"))
        for: 10m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: An administrator's resource has a problem.
          description: "{{ .Labels.kind }} {{ .Labels.name }} has the problem {{ .Labels.reason }}. Its status has the details."
          runbook_url: docs/runbooks.md#bulkheadloggingproblem
      - alert: BulkheadOperatorDown
        expr: absent(bulkhead_leader == 1)
        for: 5m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: No operator is at work.
          description: Logs keep flowing, but no change goes live, and statuses and most alerts are blind.
          runbook_url: docs/runbooks.md#bulkheadoperatordown
      - alert: BulkheadOperatorStuck
        expr: max by (namespace) (max_over_time(bulkhead_stuck[15m])) == 1
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: The operator hung in a pass.
          description: Within the last 15 minutes, a pass of the operator in {{ .Labels.namespace }} ran for over 5 minutes.
          runbook_url: docs/runbooks.md#bulkheadoperatorstuck
      - alert: BulkheadWatchFailing
        expr: max by (namespace, kind) (bulkhead_watch_healthy and on (job, instance) bulkhead_leader == 1) == 0
        for: 10m
        keep_firing_for: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: The operator does not see changes.
          description: Its watch of {{ .Labels.kind }} is failing.
          runbook_url: docs/runbooks.md#bulkheadwatchfailing
  - name: fluentd
    rules:
      - alert: FluentdNodeDown
        expr: up{job=~".+-fluentd-metrics"} == 0
        for: 10m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: critical
        annotations:
          summary: A Fluentd pod does not answer scrapes.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} has given no metrics for 10 minutes.
          runbook_url: docs/runbooks.md#fluentdnodedown
      - alert: FluentdQueueLength
        expr: rate(fluentd_status_buffer_queue_length{job=~".+-fluentd-metrics"}[5m]) > 0.3
        for: 1m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: warning
          tenant: '{{ if match "^(cluster)?flow:" .Labels.plugin_id }}{{ reReplaceAll "^([^:]*:){4}|:.*" "" .Labels.plugin_id }}{{ end }}'
        annotations:
          summary: Chunks queue up faster than an Output sends them.
          description: The queue of Output {{ .Labels.plugin_id }} in pod {{ .Labels.namespace }}/{{ .Labels.pod }} grows by more than 0.3 chunks a second.
          runbook_url: docs/runbooks.md#fluentdqueuelength
      - alert: FluentdQueueLength
        expr: rate(fluentd_status_buffer_queue_length{job=~".+-fluentd-metrics"}[5m]) > 0.5
        for: 1m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: critical
          tenant: '{{ if match "^(cluster)?flow:" .Labels.plugin_id }}{{ reReplaceAll "^([^:]*:){4}|:.*" "" .Labels.plugin_id }}{{ end }}'
        annotations:
          summary: Chunks queue up faster than an Output sends them.
          description: The queue of Output {{ .Labels.plugin_id }} in pod {{ .Labels.namespace }}/{{ .Labels.pod }} grows by more than 0.5 chunks a second.
          runbook_url: docs/runbooks.md#fluentdqueuelength
      - alert: FluentdRecordsCountsHigh
        expr: sum(rate(fluentd_output_status_emit_records{job=~".+-fluentd-metrics"}[5m])) by (job,pod,namespace) > (3 * sum(rate(fluentd_output_status_emit_records{job=~".+-fluentd-metrics"}[15m])) by (job,pod,namespace))
        for: 1m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: critical
        annotations:
          summary: Far more records than usual pass through Fluentd.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} took nearly all of its last 15 minutes' records within the last 5.
          runbook_url: docs/runbooks.md#fluentdrecordscountshigh
      - alert: FluentdRetry
        expr: increase(fluentd_status_retry_count{job=~".+-fluentd-metrics"}[10m]) > 0
        for: 20m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: warning
          tenant: '{{ if match "^(cluster)?flow:" .Labels.plugin_id }}{{ reReplaceAll "^([^:]*:){4}|:.*" "" .Labels.plugin_id }}{{ end }}'
        annotations:
          summary: An Output keeps having to retry.
          description: Output {{ .Labels.plugin_id }} in pod {{ .Labels.namespace }}/{{ .Labels.pod }} has needed retries for 20 minutes.
          runbook_url: docs/runbooks.md#fluentdretry
      - alert: FluentdOutputError
        expr: increase(fluentd_output_status_num_errors{job=~".+-fluentd-metrics"}[10m]) > 0
        for: 1s
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: warning
          tenant: '{{ if match "^(cluster)?flow:" .Labels.plugin_id }}{{ reReplaceAll "^([^:]*:){4}|:.*" "" .Labels.plugin_id }}{{ end }}'
        annotations:
          summary: A flush of an Output has failed.
          description: Output {{ .Labels.plugin_id }} in pod {{ .Labels.namespace }}/{{ .Labels.pod }} had an error within the last 10 minutes.
          runbook_url: docs/runbooks.md#fluentdoutputerror
      - alert: FluentdPredictedBufferGrowth
        expr: sum(predict_linear(fluentd_output_status_buffer_total_bytes{job=~".+-fluentd-metrics"}[10m], 600)) by (job,namespace) > sum(fluentd_output_status_buffer_total_bytes{job=~".+-fluentd-metrics"}) by (job,namespace) * 1.5 and sum(fluentd_output_status_buffer_total_bytes{job=~".+-fluentd-metrics"}) by (job,namespace) > 10 * 1024 * 1024
        for: 10m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: warning
        annotations:
          summary: Fluentd's buffers are growing fast.
          description: They hold over 10 MiB, and at this pace will be half as large again in 10 minutes.
          runbook_url: docs/runbooks.md#fluentdpredictedbuffergrowth
  - name: fluentd-buffervolume
    rules:
      - alert: FluentdBufferSize
        expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} * 100 < 10
        for: 10m
        labels:
          rulegroup: fluentd-buffervolume
          service: fluentd
          severity: warning
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 10% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentdbuffersize
      - alert: FluentdBufferSize
        expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} * 100 < 5
        for: 10m
        labels:
          rulegroup: fluentd-buffervolume
          service: fluentd
          severity: critical
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 5% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentdbuffersize
  - name: fluentbit
    rules:
      - alert: FluentbitTooManyErrors
        expr: rate(fluentbit_output_retries_failed_total{job=~".+-fluentbit-metrics"}[10m]) > 0
        for: 10m
        labels:
          service: fluentbit
          severity: warning
        annotations:
          summary: A collector is giving up on chunks.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} has used up its retries, and logs of its node are lost.
          runbook_url: docs/runbooks.md#fluentbittoomanyerrors
      - alert: FluentbitLosingRecords
        expr: sum without (name) (increase(fluentbit_output_dropped_records_total{job=~".+-fluentbit-metrics"}[10m])) > 0 or sum without (name) (increase(fluentbit_input_long_line_skipped_total{job=~".+-fluentbit-metrics"}[10m])) > 0
        labels:
          service: fluentbit
          severity: warning
        annotations:
          summary: A collector has dropped records.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} has run out of room for unsent chunks, or has skipped a line that is too long.
          runbook_url: docs/runbooks.md#fluentbitlosingrecords
  - name: fluentbit-buffervolume
    rules:
      - alert: FluentbitBufferSize
        expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} * 100 < 10
        for: 10m
        labels:
          rulegroup: fluentbit-buffervolume
          service: fluentbit
          severity: warning
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 10% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentbitbuffersize
      - alert: FluentbitBufferSize
        expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} * 100 < 5
        for: 10m
        labels:
          rulegroup: fluentbit-buffervolume
          service: fluentbit
          severity: critical
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 5% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentbitbuffersize
