{{- $subchart := get .Values "logging-operator-crds" }}
{{- if or .Values.createCustomResource $subchart.install }}
{{- /* Deleting a CRD deletes every Flow and every Logging. */}}
{{- $annotations := merge dict ($subchart.annotations | default dict) (dict "helm.sh/resource-policy" "keep") }}
{{- range $_, $file := .Files.Glob "crds/*.yaml" }}
{{- $crd := toString $file | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (merge dict $annotations ($crd.metadata.annotations | default dict)) }}
---
{{- /* JSON has no indentation, which leaves more of the 1 MiB in which Helm stores a release. */}}
{{ toRawJson $crd }}
{{- end }}
{{- else if and .Release.IsUpgrade .Values.rbac.enabled }}
{{- /* Without rbac.enabled, whoever installs may have no right to look at CRDs. */}}
{{- $crd := lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "loggings.logging.banzaicloud.io" }}
{{- $marks := dig "metadata" "annotations" dict $crd }}
{{- $isOwned := and (eq (get $marks "meta.helm.sh/release-name") .Release.Name) (eq (get $marks "meta.helm.sh/release-namespace") .Release.Namespace) }}
{{- if and $isOwned (ne (get $marks "helm.sh/resource-policy") "keep") }}
{{- fail "createCustomResource: This release owns the CRDs, and this upgrade would delete them, with every Flow and every Logging. Set it to true." }}
{{- end }}
{{- end }}
