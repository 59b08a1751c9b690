# Generated from src/workloads/monitoring/alerts by `npm run generate`. Do not edit.
apiVersion: 1
groups:
  - orgId: 1
    name: bulkhead-tenants
    folder: Bulkhead
    interval: 1m
    rules:
      - uid: bulkhead-resourceinvalid
        title: BulkheadResourceInvalid
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind, name, reason) (label_replace(bulkhead_problems{kind=~"Flow|ClusterFlow|Output|ClusterOutput", reason!~"OutputFailing|RecordsAtRisk|RecordsDropped|RecordsRejected"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A Flow or an Output cannot run as it is written.
          description: "{{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} has the problem {{ .Labels.reason }}. Its status names the field."
          runbook_url: docs/runbooks.md#bulkheadresourceinvalid
      - uid: bulkhead-flowstale
        title: BulkheadFlowStale
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind, name) (label_replace(bulkhead_flow_stale_seconds, "namespace", "$1", "exported_namespace", "(.+)")) > 1800
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 1m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A Flow runs an old version, or none.
          description: The current spec of {{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} has not been running for over 30 minutes.
          runbook_url: docs/runbooks.md#bulkheadflowstale
      - uid: bulkhead-holdfilling
        title: BulkheadHoldFilling
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace) (label_replace(label_replace(bulkhead_disk_bytes / bulkhead_disk_budget_bytes, "unit", "bytes", "", "") or label_replace(bulkhead_disk_files / bulkhead_disk_budget_files, "unit", "files", "", ""), "namespace", "$1", "exported_namespace", "(.+)")) > 0.7
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A namespace is using up its disk budget.
          description: Buffers and holds of {{ .Labels.namespace }} take over 70% of its budget. Past it, records are lost.
          runbook_url: docs/runbooks.md#bulkheadholdfilling
      - uid: bulkhead-holdfilling-2
        title: BulkheadHoldFilling (critical)
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace) (label_replace(label_replace(bulkhead_disk_bytes / bulkhead_disk_budget_bytes, "unit", "bytes", "", "") or label_replace(bulkhead_disk_files / bulkhead_disk_budget_files, "unit", "files", "", ""), "namespace", "$1", "exported_namespace", "(.+)")) > 0.9
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 1m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A namespace is using up its disk budget.
          description: Buffers and holds of {{ .Labels.namespace }} take over 90% of its budget. Past it, records are lost.
          runbook_url: docs/runbooks.md#bulkheadholdfilling
      - uid: bulkhead-recordsatrisk
        title: BulkheadRecordsAtRisk
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace) (label_replace(bulkhead_problems{reason="RecordsAtRisk"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 1m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A namespace is behind, and about to lose records.
          description: Records wait for their turn in Fluentd, and some will be lost if that goes on. The Flows of {{ .Labels.namespace }}, or its Logging, say how far behind they are and why.
          runbook_url: docs/runbooks.md#bulkheadrecordsatrisk
      - uid: bulkhead-recordsdropped
        title: BulkheadRecordsDropped
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: group by (namespace) (label_replace(increase(bulkhead_dropped_records_total[5m]) > 0 or ((bulkhead_dropped_records_total unless bulkhead_dropped_records_total offset 5m) and on (job, instance) up offset 5m == 1) or bulkhead_problems{reason="RecordsDropped"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 0s
        labels:
          service: bulkhead
          severity: critical
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: Log records are being lost.
          description: Records of {{ .Labels.namespace }} were dropped within the last 5 minutes.
          runbook_url: docs/runbooks.md#bulkheadrecordsdropped
      - uid: bulkhead-recordsrejected
        title: BulkheadRecordsRejected
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind, name) (label_replace(bulkhead_problems{reason="RecordsRejected"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 1m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: A Flow's filters reject most of its records.
          description: Most records of {{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} do not reach its Outputs. Its status names the filter and the error.
          runbook_url: docs/runbooks.md#bulkheadrecordsrejected
      - uid: bulkhead-outputfailing
        title: BulkheadOutputFailing
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind, name) (label_replace(bulkhead_problems{kind=~"Output|ClusterOutput", reason="OutputFailing"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
          tenant: "{{ .Labels.namespace }}"
        annotations:
          summary: An Output cannot deliver.
          description: "{{ .Labels.kind }} {{ .Labels.namespace }}/{{ .Labels.name }} cannot start or reach its destination. Its records wait on disk."
          runbook_url: docs/runbooks.md#bulkheadoutputfailing
  - orgId: 1
    name: bulkhead-platform
    folder: Bulkhead
    interval: 1m
    rules:
      - uid: bulkhead-checksinconclusive
        title: BulkheadChecksInconclusive
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="CheckInconclusive"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: Config checks end without a verdict.
          description: Check pods of Logging {{ .Labels.name }} do not finish, so edits do not go live.
          runbook_url: docs/runbooks.md#bulkheadchecksinconclusive
      - uid: bulkhead-configfrozen
        title: BulkheadConfigFrozen
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="Frozen"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: One invalid Flow holds up everyone's changes.
          description: No change goes live in Logging {{ .Labels.name }}. Its status names the Flows that block.
          runbook_url: docs/runbooks.md#bulkheadconfigfrozen
      - uid: bulkhead-aggregatorunavailable
        title: BulkheadAggregatorUnavailable
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="AggregatorUnavailable"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: Fluentd is not ready, or does not report.
          description: Logging {{ .Labels.name }} has no ready Fluentd pod, or one that the operator cannot hear.
          runbook_url: docs/runbooks.md#bulkheadaggregatorunavailable
      - uid: bulkhead-podsunready
        title: BulkheadPodsUnready
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind, name) (label_replace(bulkhead_problems{kind!="FluentbitAgent", reason="PodsUnready"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: A Fluentd replica, a collector or a tailer stays unready.
          description: Some logs of {{ .Labels.kind }} {{ .Labels.name }} wait or are not collected. Its status names the pod, with Kubernetes' reason.
          runbook_url: docs/runbooks.md#bulkheadpodsunready
      - uid: bulkhead-collectorblocked
        title: BulkheadCollectorBlocked
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, name) (label_replace(bulkhead_problems{kind="Logging", reason="CollectorBlocked"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: A collector cannot send to Fluentd.
          description: Logs pile up on a node of Logging {{ .Labels.name }}, and are lost when its room is used up. The status names the pod and the cause.
          runbook_url: docs/runbooks.md#bulkheadcollectorblocked
      - uid: bulkhead-cellrestarting
        title: BulkheadCellRestarting
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: sum by (namespace, instance) (((bulkhead_cell_deaths_total unless bulkhead_cell_deaths_total offset 15m) and on (job, instance) up offset 15m == 1) or increase(bulkhead_cell_deaths_total[15m])) > 2.5
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 0s
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: Fluentd's cells are ended again and again.
          description: Three or more cells of the Fluentd at {{ .Labels.instance }} ended within 15 minutes. Records are delayed, and may arrive twice.
          runbook_url: docs/runbooks.md#bulkheadcellrestarting
      - uid: bulkhead-unknownsender
        title: BulkheadUnknownSender
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: sum by (namespace, job) (increase(bulkhead_unknown_sender_records_total{outcome=~"held|dropped"}[5m])) > 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: A sender that is not let in keeps writing in a namespace's name.
          description: The Fluentd of {{ .Labels.job }} holds its records, and drops them when the room is used up. The Logging's status has its address.
          runbook_url: docs/runbooks.md#bulkheadunknownsender
      - uid: bulkhead-loggingproblem
        title: BulkheadLoggingProblem
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind, name, reason) (label_replace(bulkhead_problems{kind!~"Flow|ClusterFlow|Output|ClusterOutput", reason!~"CheckInconclusive|Frozen|AggregatorUnavailable|RecordsAtRisk|PodsUnready|CollectorBlocked"}, "namespace", "$1", "exported_namespace", "(.+)"))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: warning
        annotations:
          summary: An administrator's resource has a problem.
          description: "{{ .Labels.kind }} {{ .Labels.name }} has the problem {{ .Labels.reason }}. Its status has the details."
          runbook_url: docs/runbooks.md#bulkheadloggingproblem
      - uid: bulkhead-operatordown
        title: BulkheadOperatorDown
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: absent(bulkhead_leader == 1)
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 5m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: No operator is at work.
          description: Logs keep flowing, but no change goes live, and statuses and most alerts are blind.
          runbook_url: docs/runbooks.md#bulkheadoperatordown
      - uid: bulkhead-operatorstuck
        title: BulkheadOperatorStuck
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace) (max_over_time(bulkhead_stuck[15m])) == 1
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 0s
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: The operator hung in a pass.
          description: Within the last 15 minutes, a pass of the operator in {{ .Labels.namespace }} ran for over 5 minutes.
          runbook_url: docs/runbooks.md#bulkheadoperatorstuck
      - uid: bulkhead-watchfailing
        title: BulkheadWatchFailing
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: max by (namespace, kind) (bulkhead_watch_healthy and on (job, instance) bulkhead_leader == 1) == 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        keepFiringFor: 2m
        labels:
          service: bulkhead
          severity: critical
        annotations:
          summary: The operator does not see changes.
          description: Its watch of {{ .Labels.kind }} is failing.
          runbook_url: docs/runbooks.md#bulkheadwatchfailing
  - orgId: 1
    name: fluentd
    folder: Bulkhead
    interval: 1m
    rules:
      - uid: bulkhead-fluentdnodedown
        title: FluentdNodeDown
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: up{job=~".+-fluentd-metrics"} == 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: critical
        annotations:
          summary: A Fluentd pod does not answer scrapes.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} has given no metrics for 10 minutes.
          runbook_url: docs/runbooks.md#fluentdnodedown
      - uid: bulkhead-fluentdqueuelength
        title: FluentdQueueLength
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: rate(fluentd_status_buffer_queue_length{job=~".+-fluentd-metrics"}[5m]) > 0.3
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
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
      - uid: bulkhead-fluentdqueuelength-2
        title: FluentdQueueLength (critical)
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: rate(fluentd_status_buffer_queue_length{job=~".+-fluentd-metrics"}[5m]) > 0.5
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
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
      - uid: bulkhead-fluentdrecordscountshigh
        title: FluentdRecordsCountsHigh
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: sum(rate(fluentd_output_status_emit_records{job=~".+-fluentd-metrics"}[5m])) by (job,pod,namespace) > (3 * sum(rate(fluentd_output_status_emit_records{job=~".+-fluentd-metrics"}[15m])) by (job,pod,namespace))
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 1m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: critical
        annotations:
          summary: Far more records than usual pass through Fluentd.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} took nearly all of its last 15 minutes' records within the last 5.
          runbook_url: docs/runbooks.md#fluentdrecordscountshigh
      - uid: bulkhead-fluentdretry
        title: FluentdRetry
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: increase(fluentd_status_retry_count{job=~".+-fluentd-metrics"}[10m]) > 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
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
      - uid: bulkhead-fluentdoutputerror
        title: FluentdOutputError
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: increase(fluentd_output_status_num_errors{job=~".+-fluentd-metrics"}[10m]) > 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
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
      - uid: bulkhead-fluentdpredictedbuffergrowth
        title: FluentdPredictedBufferGrowth
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: sum(predict_linear(fluentd_output_status_buffer_total_bytes{job=~".+-fluentd-metrics"}[10m], 600)) by (job,namespace) > sum(fluentd_output_status_buffer_total_bytes{job=~".+-fluentd-metrics"}) by (job,namespace) * 1.5 and sum(fluentd_output_status_buffer_total_bytes{job=~".+-fluentd-metrics"}) by (job,namespace) > 10 * 1024 * 1024
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          rulegroup: fluentd
          service: fluentd
          severity: warning
        annotations:
          summary: Fluentd's buffers are growing fast.
          description: They hold over 10 MiB, and at this pace will be half as large again in 10 minutes.
          runbook_url: docs/runbooks.md#fluentdpredictedbuffergrowth
  - orgId: 1
    name: fluentd-buffervolume
    folder: Bulkhead
    interval: 1m
    rules:
      - uid: bulkhead-fluentdbuffersize
        title: FluentdBufferSize
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} * 100 < 10
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          rulegroup: fluentd-buffervolume
          service: fluentd
          severity: warning
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 10% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentdbuffersize
      - uid: bulkhead-fluentdbuffersize-2
        title: FluentdBufferSize (critical)
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentd-buffer-metrics"} * 100 < 5
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          rulegroup: fluentd-buffervolume
          service: fluentd
          severity: critical
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 5% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentdbuffersize
  - orgId: 1
    name: fluentbit
    folder: Bulkhead
    interval: 1m
    rules:
      - uid: bulkhead-fluentbittoomanyerrors
        title: FluentbitTooManyErrors
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: rate(fluentbit_output_retries_failed_total{job=~".+-fluentbit-metrics"}[10m]) > 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          service: fluentbit
          severity: warning
        annotations:
          summary: A collector is giving up on chunks.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} has used up its retries, and logs of its node are lost.
          runbook_url: docs/runbooks.md#fluentbittoomanyerrors
      - uid: bulkhead-fluentbitlosingrecords
        title: FluentbitLosingRecords
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: sum without (name) (increase(fluentbit_output_dropped_records_total{job=~".+-fluentbit-metrics"}[10m])) > 0 or sum without (name) (increase(fluentbit_input_long_line_skipped_total{job=~".+-fluentbit-metrics"}[10m])) > 0
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 0s
        labels:
          service: fluentbit
          severity: warning
        annotations:
          summary: A collector has dropped records.
          description: Pod {{ .Labels.namespace }}/{{ .Labels.pod }} has run out of room for unsent chunks, or has skipped a line that is too long.
          runbook_url: docs/runbooks.md#fluentbitlosingrecords
  - orgId: 1
    name: fluentbit-buffervolume
    folder: Bulkhead
    interval: 1m
    rules:
      - uid: bulkhead-fluentbitbuffersize
        title: FluentbitBufferSize
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} * 100 < 10
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          rulegroup: fluentbit-buffervolume
          service: fluentbit
          severity: warning
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 10% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentbitbuffersize
      - uid: bulkhead-fluentbitbuffersize-2
        title: FluentbitBufferSize (critical)
        condition: B
        data:
          - refId: A
            datasourceUid: prometheus
            relativeTimeRange:
              from: 600
              to: 0
            model:
              refId: A
              expr: node_filesystem_avail_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} / node_filesystem_size_bytes{mountpoint="/buffers", job=~".+-fluentbit-buffer-metrics"} * 100 < 5
              instant: true
              range: false
          - refId: B
            datasourceUid: __expr__
            relativeTimeRange:
              from: 0
              to: 0
            model:
              refId: B
              type: math
              expression: is_number($A) || is_nan($A) || is_inf($A)
        noDataState: OK
        execErrState: Error
        for: 10m
        labels:
          rulegroup: fluentbit-buffervolume
          service: fluentbit
          severity: critical
        annotations:
          summary: A buffer volume is nearly full.
          description: Less than 5% of the buffer volume of pod {{ .Labels.namespace }}/{{ .Labels.pod }} is free.
          runbook_url: docs/runbooks.md#fluentbitbuffersize
