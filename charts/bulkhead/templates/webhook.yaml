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
{{- $account := printf "%s/%s" $namespace (include "bulkhead.serviceAccountName" .) }}
{{- $common := dict "root" . "name" $admission "accounts" (list $account) "annotation" "" "resourceNames" (list $admission) }}
{{- include "bulkhead.grant" (merge (dict "namespace" $namespace "sections" (list "webhookSecret")) $common) }}
{{- include "bulkhead.grant" (merge (dict "sections" (list "webhookConfiguration")) $common) }}
{{- end }}
{{- end }}
