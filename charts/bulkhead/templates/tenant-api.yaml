{{- $api := .Values.tenantApi | default dict }}
{{- if $api.enabled }}
{{- $name := printf "%s-tenants" (include "bulkhead.fullname" . | trunc 55 | trimSuffix "-") }}
{{- $namespace := include "bulkhead.namespace" . }}
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "bulkhead.labels" . | nindent 4 }}
spec:
  selector: {{- include "bulkhead.selector" . | nindent 4 }}
  ports:
    - name: tenants
      port: 80
      targetPort: tenants
{{- if and .Values.rbac.enabled $api.subjects }}
{{- range $kind := list "Role" "ClusterRole" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $name }}
  labels: {{- include "bulkhead.labels" $ | nindent 4 }}
  {{- if eq $kind "Role" }}
  namespace: {{ $namespace | quote }}
rules:
  - apiGroups: ['']
    resources: [services/proxy]
    resourceNames: ['{{ $name }}:tenants']
    verbs: [get]
  {{- else }}
rules:
  # Nothing is served there. The command line finds the Service by this path among the user's own rights.
  - nonResourceURLs: [/bulkhead/tenant-api/{{ $namespace }}/{{ $name }}]
    verbs: [get]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $name }}
  labels: {{- include "bulkhead.labels" $ | nindent 4 }}
  {{- if eq $kind "Role" }}
  namespace: {{ $namespace | quote }}
  {{- end }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $name }}
subjects: {{- toYaml $api.subjects | nindent 2 }}
{{- end }}
{{- end }}
{{- end }}
