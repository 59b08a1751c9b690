{{- $monitor := .Values.monitoring.serviceMonitor }}
{{- if or .Values.monitoring.enabled $monitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ include "bulkhead.fullname" . | quote }}
  namespace: {{ include "bulkhead.namespace" . | quote }}
  labels: {{- mergeOverwrite (include "bulkhead.labels" . | fromYaml) ($monitor.additionalLabels | default dict) | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels: {{- include "bulkhead.selector" . | nindent 6 }}
  namespaceSelector:
    matchNames: [{{ include "bulkhead.namespace" . | quote }}]
  endpoints:
    - port: http
      path: /metrics
      # A series names the tenant's namespace. A scrape would otherwise put the operator's in its place.
      honorLabels: true
      {{- range $key, $rules := pick $monitor "metricRelabelings" "relabelings" }}
      {{- with $rules }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
{{- end }}
