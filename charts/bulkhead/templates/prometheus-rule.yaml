{{- $monitoring := .Values.monitoring }}
{{- /* Beside Grafana's own rules, every alert would fire twice. */}}
{{- if or $monitoring.prometheusRule.enabled (and $monitoring.enabled (not $monitoring.grafana.alerts.enabled)) }}
{{- $alerts := include "bulkhead.alerts" (list . "monitoring/prometheus-rules.yaml") | fromJson }}
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ include "bulkhead.fullname" . }}
  namespace: {{ include "bulkhead.namespace" . }}
  labels: {{- mergeOverwrite (include "bulkhead.labels" . | fromYaml) (.Values.monitoring.prometheusRule.additionalLabels | default dict) | toYaml | nindent 4 }}
spec:
  groups: {{- toYaml $alerts.groups | nindent 4 }}
{{- end }}
