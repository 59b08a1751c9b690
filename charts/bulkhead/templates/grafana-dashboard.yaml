{{- if or .Values.monitoring.enabled .Values.monitoring.grafana.dashboard.enabled }}
{{- $grafana := .Values.monitoring.grafana }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ include "bulkhead.fullname" . }}-grafana-dashboard
  namespace: {{ $grafana.namespace | default (include "bulkhead.namespace" .) }}
  labels: {{- mergeOverwrite (include "bulkhead.labels" . | fromYaml) ($grafana.dashboard.labels | default dict) | toYaml | nindent 4 }}
  {{- with $grafana.dashboard.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  bulkhead.json: {{ .Files.Get "monitoring/dashboard.json" | fromJson | toJson | quote }}
{{- end }}
