{{/*
A role with sections of permissions.yaml, and its binding. Takes a map with `root`, `name`, `sections`, `accounts` as
NAMESPACE/NAME, `annotation`, and for a Role `namespace`. `resourceNames` narrows every rule.
*/}}
{{- define "bulkhead.grant" -}}
{{- $kind := empty .namespace | ternary "ClusterRole" "Role" }}
{{- $metadata := dict "name" .name "namespace" .namespace "labels" (include "bulkhead.labels" .root | fromYaml) "annotations" (.annotation | fromYaml) }}
{{- $permissions := .root.Files.Get "permissions.yaml" | required "The chart lacks its file permissions.yaml." | fromYaml }}
{{- $rules := list }}
{{- range .sections }}
{{- range index $permissions . }}{{ $rules = append $rules (merge (omit . "because") (pick $ "resourceNames")) }}{{ end }}
{{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata: {{- include "bulkhead.filled" $metadata | nindent 2 }}
rules: {{- toYaml $rules | nindent 2 }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- include "bulkhead.filled" $metadata | nindent 2 }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ .name | quote }}
{{- with .accounts }}
subjects:
  {{- range uniq . }}
  - kind: ServiceAccount
    name: {{ base . | quote }}
    namespace: {{ dir . | quote }}
  {{- end }}
{{- end }}
{{- end }}
