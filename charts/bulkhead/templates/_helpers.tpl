{{- define "bulkhead.name" -}}
{{ .Values.nameOverride | default .Chart.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "bulkhead.fullname" -}}
{{- $name := include "bulkhead.name" . }}
{{- $joined := contains $name .Release.Name | ternary .Release.Name (printf "%s-%s" .Release.Name $name) }}
{{- .Values.fullnameOverride | default $joined | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "bulkhead.namespace" -}}
{{ .Values.namespaceOverride | default .Release.Namespace }}
{{- end }}

{{- define "bulkhead.serviceAccountName" -}}
{{ .Values.rbac.serviceAccountName | default (empty .Values.rbac.enabled | ternary "default" (include "bulkhead.fullname" .)) }}
{{- end }}

{{- define "bulkhead.selector" -}}
app.kubernetes.io/name: {{ include "bulkhead.name" . | quote }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "bulkhead.labels" -}}
{{ include "bulkhead.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version | replace "+" "_" }}
{{- end }}

{{/* Takes the context and more labels, which never displace the chart's own. */}}
{{- define "bulkhead.labelsWith" -}}
{{ merge (include "bulkhead.labels" (first .) | fromYaml) (last . | default dict) | toYaml }}
{{- end }}

{{/* Not empty when the values name kube-logging's operator, in any registry or as Rancher mirrors it. */}}
{{- define "bulkhead.namesForeignImage" -}}
{{ regexFind "(^|[/-])logging-operator$" (.Values.image.repository | default "") }}
{{- end }}

{{- define "bulkhead.image" -}}
{{- $image := empty (include "bulkhead.namesForeignImage" .) | ternary .Values.image dict }}
{{- $image.repository | default (index .Chart.Annotations "bulkhead/image") }}
{{- if $image.digest }}@{{ $image.digest }}{{ else }}:{{ $image.tag | default .Chart.AppVersion }}{{ end }}
{{- end }}

{{/* "on" or "off" as the last such flag in extraArgs has it, and empty without one. */}}
{{- define "bulkhead.givenElection" -}}
{{- $state := "" }}
{{- range .Values.extraArgs }}
{{- if regexMatch "^--?enable-leader-election(=|$)" . }}
{{- $state = regexMatch "(?i)=(false|f|0)$" . | ternary "off" "on" }}
{{- end }}
{{- end }}
{{- $state }}
{{- end }}

{{- define "bulkhead.retention" -}}
{{- if .Values.rbac.retainOnDelete }}helm.sh/resource-policy: keep{{ end }}
{{- end }}

{{- define "bulkhead.webhookName" -}}
{{ include "bulkhead.fullname" . | trunc 55 | trimSuffix "-" }}-webhook
{{- end }}

{{/* Of the webhook's Secret and configuration, which the operator fills in. */}}
{{- define "bulkhead.admissionName" -}}
{{ include "bulkhead.fullname" . }}-admission
{{- end }}

{{/* Not empty when the CRDs are part of the release. */}}
{{- define "bulkhead.ownsCrds" -}}
{{- if or .Values.createCustomResource (get .Values "logging-operator-crds").install (.Values.crds | default dict).install }}true{{ end }}
{{- end }}

{{/*
The labels of what a Logging needs in order to collect and deliver, which stays after an uninstall if the Logging does.
*/}}
{{- define "bulkhead.companionMetadata" -}}
labels: {{- include "bulkhead.labels" . | nindent 2 }}
{{- if and .Values.logging.enabled (eq (get (.Values.logging.annotations | default dict) "helm.sh/resource-policy") "keep") }}
annotations:
  {{- /*
  The capital K is meant. Helm's uninstall reads the policy in any case of letters, and its upgrade only in lower case.
  So an uninstall keeps these, while an upgrade still deletes one that is taken out of the values.
  */}}
  helm.sh/resource-policy: Keep
  argocd.argoproj.io/sync-options: Delete=false
{{- end }}
{{- end }}

{{/* Takes the context, and "fluentd" or "fluentbit". Gives those settings as YAML, over what monitoring.enabled adds. */}}
{{- define "bulkhead.workloadSettings" -}}
{{- $values := (first .).Values }}
{{- $settings := deepCopy (get $values.logging (last .) | default dict) }}
{{- include "bulkhead.dropNulls" $settings }}
{{- if and $values.monitoring.enabled $values.logging.enabled }}
{{- range $block := list "metrics" "bufferVolumeMetrics" }}
{{- $given := get $settings $block | default dict }}
{{- $scraped := dict "enabled" true "serviceMonitor" true }}
{{- with $values.monitoring.serviceMonitor.additionalLabels }}
{{- $_ := set $scraped "serviceMonitorConfig" (dict "additionalLabels" (deepCopy .)) }}
{{- end }}
{{- if ne (toString $given.enabled) "false" }}{{ $_ := set $settings $block (mergeOverwrite $scraped $given) }}{{ end }}
{{- end }}
{{- end }}
{{- toYaml $settings }}
{{- end }}

{{/* As in kube-logging's chart, so that an upgrade from that one keeps the Logging, and with it the buffers. */}}
{{- define "bulkhead.loggingName" -}}
{{ .Values.nameOverride | default .Release.Name | trunc 63 | trimSuffix "-" }}
{{- end }}

{{- define "bulkhead.controlNamespace" -}}
{{ .Values.logging.controlNamespace | default .Release.Namespace }}
{{- end }}

{{/* A map without its empty entries, and with no null at any depth, as YAML. */}}
{{- define "bulkhead.filled" -}}
{{- $filled := dict }}
{{- range $key, $value := . }}
{{- if $value }}{{ $_ := set $filled $key $value }}{{ end }}
{{- end }}
{{- $filled = deepCopy $filled }}
{{- include "bulkhead.dropNulls" $filled }}
{{- toYaml $filled }}
{{- end }}

{{/* Takes the nulls out of a map and those within it, in place. They mean "unset", and a server-side apply refuses them. */}}
{{- define "bulkhead.dropNulls" -}}
{{- range $key, $value := . }}
{{- if kindIs "invalid" $value }}{{ $_ := unset $ $key }}{{ else if kindIs "map" $value }}{{ include "bulkhead.dropNulls" $value }}{{ end }}
{{- end }}
{{- end }}
