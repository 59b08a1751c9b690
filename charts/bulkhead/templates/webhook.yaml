{{- if .Values.webhook.enabled }}
{{- $webhook := .Values.webhook }}
{{- $name := include "bulkhead.webhookName" . }}
{{- $namespace := include "bulkhead.namespace" . }}
{{- $admission := include "bulkhead.admissionName" . }}
{{- /*
The operator writes the Secret's data, and the configuration's caBundle and path. Helm, Flux and Argo CD leave a field
alone as long as it is not rendered, not even empty.
*/}}
apiVersion: v1
kind: Secret
metadata:
  name: {{ $admission }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "bulkhead.labels" . | nindent 4 }}
type: Opaque
---
apiVersion: v1
kind: Service
metadata:
  name: {{ $name }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "bulkhead.labels" . | nindent 4 }}
spec:
  selector: {{- include "bulkhead.selector" . | nindent 4 }}
  ports:
    - name: webhook
      port: 443
      targetPort: webhook
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: {{ $admission }}
  labels: {{- include "bulkhead.labels" . | nindent 4 }}
webhooks:
  - name: warnings.bulkhead.logging.banzaicloud.io
    admissionReviewVersions: [v1]
    failurePolicy: Ignore
    sideEffects: None
    timeoutSeconds: {{ $webhook.timeoutSeconds }}
    {{- range $key, $selector := pick $webhook "namespaceSelector" "objectSelector" }}
    {{- with $selector }}
    {{ $key }}: {{- toYaml . | nindent 6 }}
    {{- end }}
    {{- end }}
    clientConfig:
      service:
        name: {{ $name }}
        namespace: {{ $namespace | quote }}
    rules:
      - apiGroups: [logging.banzaicloud.io]
        apiVersions: [v1beta1]
        operations: [CREATE, UPDATE]
        scope: '*'
        resources: [flows, outputs, clusterflows, clusteroutputs, loggings, fluentdconfigs, fluentbitagents, loggingroutes]
      - apiGroups: [logging-extensions.banzaicloud.io]
        apiVersions: [v1alpha1]
        operations: [CREATE, UPDATE]
        scope: '*'
        resources: [hosttailers, eventtailers]
{{- if .Values.rbac.enabled }}
{{- range $kind := list "Role" "ClusterRole" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  name: {{ $admission }}
  labels: {{- include "bulkhead.labels" $ | nindent 4 }}
  {{- if eq $kind "Role" }}
  namespace: {{ $namespace | quote }}
rules:
  - apiGroups: ['']
    resources: [secrets]
  {{- else }}
rules:
  - apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
  {{- end }}
    resourceNames: [{{ $admission }}]
    verbs: [get, patch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}Binding
metadata:
  name: {{ $admission }}
  labels: {{- include "bulkhead.labels" $ | nindent 4 }}
  {{- if eq $kind "Role" }}
  namespace: {{ $namespace | quote }}
  {{- end }}
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: {{ $kind }}
  name: {{ $admission }}
subjects:
  - kind: ServiceAccount
    name: {{ include "bulkhead.serviceAccountName" $ | quote }}
    namespace: {{ $namespace | quote }}
{{- end }}
{{- end }}
{{- end }}
