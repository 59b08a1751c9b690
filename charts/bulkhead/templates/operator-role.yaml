{{- if .Values.rbac.enabled }}
{{- $name := include "bulkhead.fullname" . }}
{{- $namespace := include "bulkhead.namespace" . }}
{{- $confined := .Values.rbac.writeNamespaces | default list | uniq }}
{{- $account := printf "%s/%s" $namespace (include "bulkhead.serviceAccountName" .) }}
{{- $common := dict "root" . "accounts" (list $account) "annotation" (include "bulkhead.retention" .) }}

{{- $sections := list "everywhere" }}
{{- if not $confined }}
{{- $sections = concat $sections (list "workloads" "granting" "nodeProxy" "eventTailers") }}
{{- end }}
{{- if or $confined .Values.webhook.enabled }}
{{- $sections = append $sections "reviews" }}
{{- end }}
{{- include "bulkhead.grant" (merge (dict "name" $name "sections" $sections) $common) }}
{{- include "bulkhead.grant" (merge (dict "name" $name "namespace" $namespace "sections" (list "election")) $common) }}
{{- range $confined }}
{{- include "bulkhead.grant" (merge (dict "name" (printf "%s-workloads" $name) "namespace" . "sections" (list "workloads")) $common) }}
{{- end }}
{{- end }}
