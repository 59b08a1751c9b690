{{- $logging := .Values.logging }}
{{- if $logging.enabled }}
{{- $name := include "bulkhead.loggingName" . }}
{{- $namespace := include "bulkhead.controlNamespace" . }}
{{- $fluentd := include "bulkhead.workloadSettings" (list . "fluentd") | fromYaml }}
{{- $chartsOwn := list "enabled" "annotations" "labels" "fluentd" "fluentdDisabled" "fluentdConfig" "fluentbit" "fluentbitDisabled" "clusterFlows" "clusterOutputs" "eventTailer" "hostTailers" "hostTailer" }}
{{- range $path, $_ := .Files.Get "idle-values.yaml" | fromYaml }}
{{- if hasPrefix "logging." $path }}{{ $chartsOwn = append $chartsOwn (trimPrefix "logging." $path) }}{{ end }}
{{- end }}
{{- $spec := include "bulkhead.filled" $logging | fromYaml }}
{{- range $chartsOwn }}{{ $_ := unset $spec . }}{{ end }}
{{- $_ := set $spec "controlNamespace" $namespace }}
{{- if not (or $logging.fluentdDisabled $logging.fluentdConfig.create) }}
{{- $_ := set $spec "fluentd" $fluentd }}
{{- end }}
apiVersion: logging.banzaicloud.io/v1beta1
kind: Logging
metadata:
  name: {{ $name | quote }}
  labels: {{- include "bulkhead.labelsWith" (list . $logging.labels) | nindent 4 }}
  {{- with $logging.annotations }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec: {{- toYaml $spec | nindent 2 }}

{{- if and $logging.fluentdConfig.create (not $logging.fluentdDisabled) }}
---
apiVersion: logging.banzaicloud.io/v1beta1
kind: FluentdConfig
metadata:
  name: {{ $name | quote }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "bulkhead.labels" . | nindent 4 }}
  {{- /* It has the Logging's Fluentd settings, so it stays when the Logging does. */}}
  {{- with pick ($logging.annotations | default dict) "helm.sh/resource-policy" }}
  annotations: {{- toYaml . | nindent 4 }}
  {{- end }}
spec: {{- toYaml $fluentd | nindent 2 }}
{{- end }}

{{- if not $logging.fluentbitDisabled }}
---
apiVersion: logging.banzaicloud.io/v1beta1
kind: FluentbitAgent
metadata:
  name: {{ $name | quote }}
  {{- include "bulkhead.companionMetadata" . | nindent 2 }}
spec: {{- merge (include "bulkhead.workloadSettings" (list . "fluentbit") | fromYaml) (pick $spec "loggingRef") | toYaml | nindent 2 }}
{{- end }}

{{- range $kind, $entries := dict "ClusterFlow" $logging.clusterFlows "ClusterOutput" $logging.clusterOutputs }}
{{- range $entries }}
---
apiVersion: logging.banzaicloud.io/v1beta1
kind: {{ $kind }}
metadata:
  name: {{ .name | quote }}
  namespace: {{ $namespace | quote }}
  {{- include "bulkhead.companionMetadata" $ | nindent 2 }}
spec: {{- toYaml .spec | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
