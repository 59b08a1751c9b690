{{- if .Values.networkPolicy.enabled }}
{{- $logging := .Values.logging }}
{{- $namespace := include "bulkhead.controlNamespace" . }}
{{- $fluentd := include "bulkhead.workloadSettings" (list . "fluentd") | fromYaml }}
{{- $workers := until (int ($fluentd.workers | default 1)) }}
{{- /* The Services send to `port`, where a sidecar may stand before Fluentd's own listener. */}}
{{- $input := $fluentd.port | default (get ($fluentd.forwardInputConfig | default dict) "port") | default 24240 | int }}
{{- $metrics := list }}
{{- if kindIs "map" $fluentd.metrics }}
{{- range $workers }}{{ $metrics = append $metrics (add ($fluentd.metrics.port | default 24231) .) }}{{ end }}
{{- end }}
{{- if kindIs "map" $fluentd.bufferVolumeMetrics }}
{{- $metrics = append $metrics ($fluentd.bufferVolumeMetrics.port | default 9200 | int) }}
{{- end }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "bulkhead.loggingName" . }}-fluentd
  namespace: {{ $namespace | quote }}
  {{- include "bulkhead.companionMetadata" . | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: fluentd
      app.kubernetes.io/component: fluentd
      {{- if $logging.enabled }}
      app.kubernetes.io/managed-by: {{ include "bulkhead.loggingName" . | quote }}
      {{- end }}
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: {{ $logging.fluentBitAgentNamespace | default $namespace | quote }}
          podSelector:
            matchLabels:
              app.kubernetes.io/name: fluentbit
        {{- with .Values.networkPolicy.extraCollectors }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      ports:
        - { protocol: TCP, port: {{ $input }} }
        - { protocol: UDP, port: {{ $input }} }
    - from:
        - namespaceSelector:
            matchLabels:
              kubernetes.io/metadata.name: {{ include "bulkhead.namespace" . | quote }}
          podSelector:
            matchLabels: {{- include "bulkhead.selector" . | nindent 14 }}
      ports:
        {{- range $workers }}
        - { protocol: TCP, port: report{{ if . }}-{{ . }}{{ end }} }
        {{- end }}
    {{- with $metrics }}
    - ports:
        {{- range . }}
        - { protocol: TCP, port: {{ . }} }
        {{- end }}
    {{- end }}
    {{- with .Values.networkPolicy.extraIngress }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
{{- end }}
