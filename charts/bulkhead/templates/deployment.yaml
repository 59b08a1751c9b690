{{- $name := include "bulkhead.fullname" . }}
{{- $namespace := include "bulkhead.namespace" . }}
{{- $webhook := .Values.webhook }}
{{- $election := include "bulkhead.givenElection" . }}
{{- if and (eq $election "off") (gt (int .Values.replicaCount) 1) }}
{{- fail "replicaCount: Without leader election, replicas would undo each other's work. Run one, or take -enable-leader-election=false out of extraArgs." }}
{{- end }}
{{- if and $webhook.enabled (eq (int $webhook.port) (int .Values.http.port)) }}
{{- fail "webhook.port: This is also http.port. Give each its own." }}
{{- end }}
{{- $tenants := .Values.tenantApi | default dict }}
{{- if and $tenants.enabled (has (int $tenants.port) (list (int .Values.http.port) (int $webhook.port))) }}
{{- fail "tenantApi.port: This is also http.port or webhook.port. Give each its own." }}
{{- end }}
{{- with lookup "apps/v1" "Deployment" $namespace $name }}
{{- if not (deepEqual .spec.selector.matchLabels (include "bulkhead.selector" $ | fromYaml)) }}
{{- fail (printf "Deployment %s/%s has another selector, which cannot be changed. Delete it and try again: logs keep flowing meanwhile. Do not set nameOverride to match, since that renames the Logging." $namespace $name) }}
{{- end }}
{{- end }}

{{- $args := list "run" (printf "--metrics-addr=:%d" (int .Values.http.port)) }}
{{- if not $election }}
{{- $args = append $args "--enable-leader-election" }}
{{- end }}
{{- with .Values.rbac.writeNamespaces }}
{{- $args = append $args (printf "--write-namespaces=%s" (join "," .)) }}
{{- end }}
{{- if $tenants.enabled }}
{{- $args = append $args (printf "--tenant-addr=:%d" (int $tenants.port)) }}
{{- end }}
{{- if $webhook.enabled }}
{{- $args = append $args (printf "--webhook-addr=:%d" (int $webhook.port)) }}
{{- $args = append $args (printf "--webhook-config=%s" (include "bulkhead.admissionName" .)) }}
{{- $args = append $args (printf "--webhook-cert-days=%d" (int $webhook.certificateDays)) }}
{{- end }}
{{- /* Not in values.yaml, where Helm would merge these with lower limits or higher requests of the user's. */}}
{{- $resources := .Values.resources | default (dict "requests" (dict "cpu" "100m" "memory" "384Mi") "limits" (dict "memory" "768Mi")) }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ $name | quote }}
  namespace: {{ $namespace | quote }}
  labels: {{- include "bulkhead.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicaCount }}
  strategy: {{- .Values.strategy | default (dict "type" (eq $election "off" | ternary "Recreate" "RollingUpdate")) | toYaml | nindent 4 }}
  selector:
    matchLabels: {{- include "bulkhead.selector" . | nindent 6 }}
  template:
    metadata:
      labels: {{- include "bulkhead.labelsWith" (list . .Values.podLabels) | nindent 8 }}
      {{- with .Values.annotations }}
      annotations: {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "bulkhead.serviceAccountName" . | quote }}
      containers:
        - name: bulkhead
          image: {{ include "bulkhead.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: {{- concat $args (.Values.extraArgs | default list) | toYaml | nindent 12 }}
          ports:
            - name: http
              containerPort: {{ .Values.http.port }}
            {{- if $webhook.enabled }}
            - name: webhook
              containerPort: {{ $webhook.port }}
            {{- end }}
            {{- if $tenants.enabled }}
            - name: tenants
              containerPort: {{ $tenants.port }}
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          {{- include "bulkhead.filled" (dict "resources" $resources | merge (pick .Values "env" "securityContext" "volumeMounts")) | nindent 10 }}
      {{- $pod := pick .Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" "topologySpreadConstraints" "priorityClassName" "volumes" }}
      {{- range $key, $value := dict "securityContext" .Values.podSecurityContext | merge $pod }}
      {{- with $value }}
      {{ $key }}: {{- toYaml . | nindent 8 }}
      {{- end }}
      {{- end }}
