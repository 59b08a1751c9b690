{{- $rbac := .Values.rbac }}
{{- if and $rbac.enabled $rbac.writeNamespaces }}
{{- $logging := .Values.logging }}
{{- $control := include "bulkhead.controlNamespace" . }}
{{- $security := ($logging.fluentbit | default dict).security | default dict }}
{{- $own := dict "collectors" list "eventTailers" list }}
{{- if and $logging.enabled (not $logging.fluentbitDisabled) (ne (toString $security.roleBasedAccessControlCreate) "false") }}
{{- $account := $security.serviceAccount | default (printf "%s-fluentbit" (include "bulkhead.loggingName" .)) }}
{{- $_ := set $own "collectors" (list (printf "%s/%s" ($logging.fluentBitAgentNamespace | default $control) $account)) }}
{{- end }}
{{- if and $logging.enabled $logging.eventTailer.enabled }}
{{- $_ := set $own "eventTailers" (list (printf "%s/%s-event-tailer" $control $logging.eventTailer.name)) }}
{{- end }}
{{- $isKept := eq (get ($logging.annotations | default dict) "helm.sh/resource-policy") "keep" }}

{{- /* No name ends as one of the operator's or of kube-logging's does, which Helm would refuse to take over. */}}
{{- $collectors := dict "suffix" "collectors" "own" $own.collectors "listed" $rbac.collectorAccounts "sections" (empty $rbac.nodeProxy | ternary (list "collectors") (list "collectors" "nodeProxy")) }}
{{- $tailers := dict "suffix" "event-readers" "own" $own.eventTailers "listed" $rbac.eventTailerAccounts "sections" (list "eventTailers") }}
{{- /* Also with no account: a kept binding that was no longer rendered would keep its last ones. */}}
{{- range list $collectors $tailers }}
{{- /* Listed accounts belong to resources from outside the release, which outlive it. */}}
{{- $outlives := or .listed (and .own $isKept) }}
{{- $annotation := empty $outlives | ternary (include "bulkhead.retention" $) "helm.sh/resource-policy: keep" }}
{{- $name := printf "%s-%s" (include "bulkhead.fullname" $) .suffix }}
{{- include "bulkhead.grant" (dict "root" $ "name" $name "sections" .sections "accounts" (concat .own (.listed | default list)) "annotation" $annotation) }}
{{- end }}
{{- end }}
