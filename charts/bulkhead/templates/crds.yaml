{{- /* Deleting a CRD deletes every resource of its kind, and Helm deletes what a release stops rendering. */}}
{{- $files := .Files.Glob "crds/*.yaml" }}
{{- if lt (len $files) 16 }}
{{- fail (printf "crds: This copy of the chart has %d of the 16 files of that folder. Package it with all of them. To leave the CRDs alone, use --skip-crds." (len $files)) }}
{{- end }}

{{- $rendered := list }}
{{- if include "bulkhead.ownsCrds" . }}
{{- $given := merge dict ((get .Values "logging-operator-crds").annotations | default dict) ((.Values.crds | default dict).annotations | default dict) }}
{{- $syncOptions := "argocd.argoproj.io/sync-options" }}
{{- range $_, $file := $files }}
{{- $crd := toString $file | fromYaml }}
{{- /* The file's own annotations keep the CRD, so none of the user's displaces them. */}}
{{- $annotations := merge $crd.metadata.annotations $given }}
{{- with get $given $syncOptions }}
{{- $_ := set $annotations $syncOptions (printf "%s,%s" (get $annotations $syncOptions) .) }}
{{- end }}
{{- $rendered = append $rendered $crd.metadata.name }}
---
{{- /* JSON has no indentation, which leaves more of the 1 MiB in which Helm stores a release. */}}
{{ toRawJson $crd }}
{{- end }}
{{- end }}

{{- if .Release.IsUpgrade }}
{{- /*
Without rbac.enabled, whoever upgrades may have no right to list CRDs. They need none once an upgrade to this chart
has succeeded, since it renders no CRD that Helm would delete.
*/}}
{{- $operator := lookup "apps/v1" "Deployment" (include "bulkhead.namespace" .) (include "bulkhead.fullname" .) }}
{{- $previous := lookup "v1" "Secret" .Release.Namespace (printf "sh.helm.release.v1.%s.v%d" .Release.Name (sub .Release.Revision 1)) }}
{{- $wasThisChart := dig "metadata" "labels" "helm.sh/chart" "" $operator | hasPrefix (print .Chart.Name "-") }}
{{- $hasSucceeded := dig "metadata" "labels" "status" "" $previous | eq "deployed" }}
{{- if or .Values.rbac.enabled (not (and $wasThisChart $hasSucceeded)) }}
{{- $doomed := list }}
{{- range (lookup "apiextensions.k8s.io/v1" "CustomResourceDefinition" "" "").items }}
{{- $marks := .metadata.annotations | default dict }}
{{- $isOwned := and (eq (get $marks "meta.helm.sh/release-name") $.Release.Name) (eq (get $marks "meta.helm.sh/release-namespace") $.Release.Namespace) }}
{{- /* In a release with other charts, the rest are theirs. */}}
{{- $isKubeLoggings := regexMatch "^logging(-extensions)?\\.banzaicloud\\.io$|\\.kube-logging\\.dev$" .spec.group }}
{{- if and $isOwned $isKubeLoggings (ne (get $marks "helm.sh/resource-policy") "keep") (not (has .metadata.name $rendered)) }}
{{- $doomed = append $doomed .metadata.name }}
{{- end }}
{{- end }}
{{- with $doomed }}
{{- fail (printf "This upgrade would delete CRDs that the release owns, with every resource of their kinds. To keep them, first run: kubectl annotate --overwrite crd %s helm.sh/resource-policy=keep" (join " " .)) }}
{{- end }}
{{- end }}
{{- end }}
