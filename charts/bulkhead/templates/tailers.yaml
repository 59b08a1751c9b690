{{- $logging := .Values.logging }}
{{- if and $logging.enabled $logging.eventTailer.enabled }}
{{- $tailer := $logging.eventTailer }}
{{- $image := merge (dict "tag" ($tailer.image.tag | default "" | toString)) $tailer.image }}
{{- $spec := pick $tailer "workloadMetaOverrides" "workloadOverrides" "containerOverrides" }}
{{- $_ := set $spec "controlNamespace" (include "bulkhead.controlNamespace" .) }}
{{- $_ = set $spec "image" (include "bulkhead.filled" $image | fromYaml) }}
{{- if $tailer.pvc.enabled }}
{{- $claim := include "bulkhead.filled" (omit $tailer.pvc "enabled" "storage") | fromYaml }}
{{- $_ = set $claim "resources" (dict "requests" (pick $tailer.pvc "storage")) }}
{{- $_ = set $spec "positionVolume" (dict "pvc" (dict "spec" $claim)) }}
{{- end }}
apiVersion: logging-extensions.banzaicloud.io/v1alpha1
kind: EventTailer
metadata:
  name: {{ $tailer.name | quote }}
  {{- include "bulkhead.companionMetadata" . | nindent 2 }}
spec: {{- include "bulkhead.filled" $spec | nindent 2 }}
{{- end }}

{{- if $logging.enabled }}
{{- $listed := empty $logging.hostTailers.enabled | ternary list ($logging.hostTailers.instances | default list) }}
{{- range append $listed (merge dict ($logging.hostTailer | default dict) (dict "name" "hosttailer")) }}
{{- if .enabled }}
---
apiVersion: logging-extensions.banzaicloud.io/v1alpha1
kind: HostTailer
metadata:
  name: {{ .name | quote }}
  namespace: {{ .namespace | default $.Release.Namespace | quote }}
  {{- include "bulkhead.companionMetadata" $ | nindent 2 }}
{{- $spec := mergeOverwrite (pick $logging "enableRecreateWorkloadOnImmutableFieldChange") (omit . "name" "namespace" "enabled" "image") }}
spec: {{- include "bulkhead.filled" $spec | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
