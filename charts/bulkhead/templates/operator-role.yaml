{{- define "bulkhead.roleMetadata" -}}
name: {{ include "bulkhead.fullname" . | quote }}
labels: {{- include "bulkhead.labels" . | nindent 2 }}
{{- with include "bulkhead.retention" . }}
annotations:
  {{ . }}
{{- end }}
{{- end }}

{{- if .Values.rbac.enabled }}
{{- $manage := "[get, list, watch, create, patch, delete]" }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {{- include "bulkhead.roleMetadata" . | nindent 2 }}
rules:
  {{- $kinds := list "loggings" "flows" "clusterflows" "outputs" "clusteroutputs" "fluentdconfigs" "fluentbitagents" "loggingroutes" }}
  {{- $refused := list "syslogngconfigs" "syslogngflows" "syslogngclusterflows" "syslogngoutputs" "syslogngclusteroutputs" "axosyslogs" }}
  {{- range $group, $resources := dict "logging" (concat $kinds $refused) "logging-extensions" (list "hosttailers" "eventtailers") }}
  - apiGroups: [{{ $group }}.banzaicloud.io]
    resources: [{{ join ", " $resources }}]
    verbs: [get, list, watch]
  - apiGroups: [{{ $group }}.banzaicloud.io]
    resources: [{{ join "/status, " $resources }}/status]
    verbs: [patch]
  {{- end }}
  # To remove the finalizers of kube-logging's operator.
  - apiGroups: [logging.banzaicloud.io]
    resources: [loggings]
    verbs: [patch]
  - apiGroups: ['']
    resources: [namespaces, nodes]
    verbs: [get, list, watch]
  # The aggregator, the collectors, check pods and drain Jobs. Secrets are also read wherever a spec refers to one.
  - apiGroups: ['']
    resources: [secrets, configmaps, services, serviceaccounts, pods, persistentvolumeclaims]
    verbs: {{ $manage }}
  - apiGroups: [apps]
    resources: [statefulsets, daemonsets]
    verbs: {{ $manage }}
  - apiGroups: [batch]
    resources: [jobs]
    verbs: {{ $manage }}
  - apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: {{ $manage }}
  - apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors, prometheusrules]
    verbs: {{ $manage }}
  - apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings, clusterroles, clusterrolebindings]
    verbs: {{ $manage }}
  # Logs have a check's verdicts, and why a collector cannot send. The proxy is for pod addresses that are out of reach.
  - apiGroups: ['']
    resources: [pods/log, pods/proxy]
    verbs: [get]
  - apiGroups: ['']
    resources: [events]
    verbs: [create, list]
  # Held only to be granted, which takes no escalate or bind: to the event tailer, to a Fluent Bit that asks
  # the kubelet, and on OpenShift.
  - apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: [get, list, watch]
  - apiGroups: ['']
    resources: [nodes/proxy]
    verbs: [get, list, watch]
  - apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    resourceNames: [anyuid, privileged]
    verbs: [use]
  {{- if .Values.webhook.enabled }}
  # Whether the author of a resource may read the Secrets that it refers to.
  - apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {{- include "bulkhead.roleMetadata" . | nindent 2 }}
  namespace: {{ include "bulkhead.namespace" . | quote }}
rules:
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [logging-operator.logging.banzaicloud.io]
    verbs: [get, patch]
{{- range $kind := list "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata: {{- include "bulkhead.roleMetadata" $ | nindent 2 }}
  {{- if eq $kind "Role" }}
  namespace: {{ include "bulkhead.namespace" $ | quote }}
  {{- end }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ include "bulkhead.fullname" $ | quote }}
subjects:
  - kind: ServiceAccount
    name: {{ include "bulkhead.serviceAccountName" $ | quote }}
    namespace: {{ include "bulkhead.namespace" $ | quote }}
{{- end }}
{{- end }}
