# Generated from scripts/generate/values by `npm run generate`. Do not edit.

# Takes the place of "bulkhead" in names and labels, and names the Logging. Changing it deletes the Logging, and strands its buffers.
nameOverride: ''

# The name of the Deployment and of what goes with it.
fullnameOverride: ''

# The operator's namespace. The release's when empty.
namespaceOverride: ''

# One leads, and the others stand by.
replicaCount: 1

# The Deployment's. When empty, a rolling update, or Recreate without leader election.
strategy: {}

# The operator's image.
image:
  # The image that was released with the chart when empty. One that names kube-logging's operator is ignored, with its tag and digest.
  repository: ''
  # The chart's appVersion when empty.
  tag: ''
  # Wins over the tag.
  digest: ''
  # Always, IfNotPresent or Never.
  pullPolicy: IfNotPresent

# For the operator and the test receiver.
imagePullSecrets: []

# More flags for bulkhead run. Leader election is on, unless this has -enable-leader-election=false.
extraArgs: []

# The pod's annotations.
annotations: {}

# More labels for the pod.
podLabels: {}

# On OpenShift, set runAsUser and runAsGroup to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  seccompProfile:
    type: RuntimeDefault

# The container's. With the pod's, it meets the restricted Pod Security level.
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities:
    drop:
      - ALL

# When empty, requests of 100m and 384Mi, and a memory limit of 768Mi, which suits 10,000 tenants. Any other value replaces all three.
resources: {}

# More environment variables.
env: []

# More volumes.
volumes: []

# More mounts.
volumeMounts: []

# Labels that its node must have.
nodeSelector: {}

# Taints that it tolerates.
tolerations: []

# Its node and pod affinity.
affinity: {}

# How the replicas are spread.
topologySpreadConstraints: []

# Its PriorityClass.
priorityClassName: ''

# Metrics and probes.
http:
  # The port of /metrics, /healthz and /readyz.
  port: 8080
  service:
    # The type of the Service.
    type: ClusterIP
    # Its address, for the type ClusterIP. Empty has one assigned.
    clusterIP: None
    # Its annotations.
    annotations: {}
    # More labels for it.
    labels: {}

# Permissions.
rbac:
  # Creates the ServiceAccount, the roles and their bindings.
  enabled: true
  # An existing ServiceAccount to run as.
  serviceAccountName: ''
  # The only namespaces in which the operator may write Secrets, pods, workloads and roles. They must exist. The chart then makes the collectors' cluster roles. When empty, it may write anywhere.
  writeNamespaces: []
  # With writeNamespaces: the ServiceAccounts of Fluent Bit, as NAMESPACE/NAME, besides that of the chart's own Logging.
  collectorAccounts: []
  # The same for EventTailers.
  eventTailerAccounts: []
  # With writeNamespaces: gives the collectors nodes/proxy, for Use_Kubelet. That right can run commands in any pod.
  nodeProxy: false
  # Leaves the operator's ServiceAccount, roles and bindings in place at an uninstall.
  retainOnDelete: false
  # Lets a namespace's admins manage its Flows and Outputs.
  createAggregatedAdminClusterRole: true
  # The same for its editors.
  createAggregatedEditClusterRole: true
  # Lets its viewers read them. An Output can hold a password as a plain value.
  createAggregatedViewClusterRole: false

serviceAccount:
  # The ServiceAccount's annotations.
  annotations: {}

# The admission webhook, which only ever warns.
webhook:
  # Has kubectl apply print the problems of a resource at once.
  enabled: false
  # The port in the pod.
  port: 9443
  # How long the API server waits, before it goes on without an answer.
  timeoutSeconds: 5
  # Only resources in these namespaces are checked. Those without a namespace always are.
  namespaceSelector: {}
  # Only resources with these labels are checked.
  objectSelector: {}
  # The life of a new certificate. The operator renews one that has less than a third of this left.
  certificateDays: 3650

# The Service that answers tenants' `status FLOW`, `tail` and `explain`, through the API server.
tenantApi:
  # Runs it, and lets the subjects reach it.
  enabled: true
  # The port in the pod. The API server has to be able to reach it.
  port: 8471
  # Who may reach it. Counts and records also take the right to edit the Flow.
  subjects:
    - apiGroup: rbac.authorization.k8s.io
      kind: Group
      name: system:authenticated

# Makes the CRDs part of the release, so that an upgrade updates them. Install with --skip-crds. An uninstall keeps them.
createCustomResource: false

logging-operator-crds:
  # The same as createCustomResource.
  install: false
  # Annotations for those CRDs.
  annotations: {}

# Accepted with a note: Bulkhead neither installs nor routes to the Telemetry Controller.
telemetry-controller:
  install: false

# A Fluent Bit that prints what it gets over HTTP, as a destination to try things with.
testReceiver:
  # Runs it, behind the Service <release>-test-receiver.
  enabled: false
  # Its image.
  image: fluent/fluent-bit
  # Always, IfNotPresent or Never.
  pullPolicy: IfNotPresent
  # The port that args has it listen on.
  port: 8080
  # Its arguments.
  args:
    - -i
    - http
    - -p
    - port=8080
    - -o
    - stdout
  # Its requests and limits.
  resources:
    limits:
      cpu: 100m
      memory: 50Mi
    requests:
      cpu: 20m
      memory: 25Mi

# More objects, or their YAML as text. Each is a Helm template.
extraManifests: []

# A Logging, named nameOverride or after the release. Its buffer claims outlive it.
logging:
  # Creates the Logging, a FluentbitAgent of the same name, and what is listed here.
  enabled: false
  # The Logging's annotations. helm.sh/resource-policy: keep has it outlive the release, with all that is listed here.
  annotations: {}
  # More labels for it, by which a LoggingRoute selects it.
  labels: {}
  # Where the aggregator runs and ClusterFlows are read. The release's namespace when empty.
  controlNamespace: ''
  # Lets everyone else's changes go live while a Flow is invalid.
  skipInvalidResources: true
  # The DNS suffix of the cluster.
  clusterDomain: cluster.local.
  # This Logging takes the resources that have the same loggingRef.
  loggingRef: ''
  # How tenants are kept apart.
  tenancy: {}
  # The namespaces whose Flows and Outputs are taken. All, with no list and no selector.
  watchNamespaces: []
  # Adds the namespaces with these labels to watchNamespaces.
  watchNamespaceSelector: {}
  # Reads ClusterFlows and ClusterOutputs in every namespace.
  allowClusterResourcesFromAllNamespaces: false
  # Where Fluent Bit runs. The control namespace when unset.
  fluentBitAgentNamespace: ''
  # The filters that every record passes through before it is routed.
  globalFilters: []
  # Takes the records that no Flow or ClusterFlow matched.
  defaultFlow: {}
  # The ClusterOutput for records that a filter or an Output rejects.
  errorOutputRef: ''
  # How a config is tried before it goes live.
  configCheck: {}
  # Deploys changes without trying them in a check pod.
  flowConfigCheckDisabled: false
  # Fluentd config to run in place of all Flows.
  flowConfigOverride: ''
  # Allows the raw filter, which is Fluentd config as text.
  enableRawFluentdFilter: false
  # Puts the lines of CRI containers under log, as Docker does.
  enableDockerParserCompatibilityForCRI: false
  # Deletes and recreates a workload when a change cannot be made in place.
  enableRecreateWorkloadOnImmutableFieldChange: false
  # The aggregator's settings.
  fluentd: {}
  # Leaves the aggregator out.
  fluentdDisabled: false
  fluentdConfig:
    # Puts fluentd in a FluentdConfig, and not in the Logging.
    create: false
  # The spec of the FluentbitAgent.
  fluentbit: {}
  # Leaves the FluentbitAgent out.
  fluentbitDisabled: false
  # Passed on to the Logging, where it is a problem: Bulkhead runs no syslog-ng.
  syslogNG: {}
  # ClusterFlows to create in the control namespace, each with a name and a spec.
  clusterFlows: []
  # ClusterOutputs to create in the control namespace, each with a name and a spec.
  clusterOutputs: []
  eventTailer:
    # Creates an EventTailer.
    enabled: false
    # Its name.
    name: event-tailer
    image:
      # Its image.
      repository: ghcr.io/kube-logging/eventrouter
      # The tag of that.
      tag: 1.0.0
      # Always, IfNotPresent or Never.
      pullPolicy: IfNotPresent
      # The Secrets to pull it with.
      imagePullSecrets: []
    pvc:
      # Keeps its position on a claim.
      enabled: true
      # The claim's access modes.
      accessModes:
        - ReadWriteOnce
      # Its volume mode.
      volumeMode: Filesystem
      # Its size.
      storage: 1Gi
      # Its class. The cluster's default when empty.
      storageClassName: ''
    # Labels and annotations for the pods.
    workloadMetaOverrides: {}
    # Changes to the pods.
    workloadOverrides: {}
    # Changes to the tailer's container.
    containerOverrides: {}
  hostTailers:
    # Creates the HostTailers that are listed.
    enabled: false
    # Each has a name, enabled: true, perhaps a namespace, and the fields of a HostTailer's spec.
    instances: []

# A NetworkPolicy on the aggregator, which takes its namespace and ports from logging.
networkPolicy:
  # Lets only Fluent Bit reach the input, and only the operator the reports. Metrics stay open.
  enabled: false
  # More peers that may reach the input, such as the nodes of a Fluent Bit with hostNetwork.
  extraCollectors: []
  # More ingress rules, such as one for a sidecar's port.
  extraIngress: []

# Prometheus and Grafana.
monitoring:
  # Turns on the ServiceMonitor, the PrometheusRule and the dashboard, and the metrics and ServiceMonitors of the chart's Fluentd and Fluent Bit.
  enabled: false
  serviceMonitor:
    # Creates a ServiceMonitor for the operator. Needs the Prometheus operator's CRDs.
    enabled: false
    # Labels on it, and on those of monitoring.enabled, for Prometheus's serviceMonitorSelector.
    additionalLabels: {}
    # Applied to the samples.
    metricRelabelings: []
    # Applied to the targets.
    relabelings: []
  prometheusRule:
    # Creates a PrometheusRule with the alerts. Needs the Prometheus operator's CRDs.
    enabled: false
    # Labels on it, for Prometheus's ruleSelector.
    additionalLabels: {}
  alerts:
    # Names of alerts to leave out, of the PrometheusRule and of Grafana's.
    disabled: []
    # Includes the Fluentd and Fluent Bit alerts for all Loggings. Turn it off where they set prometheusRules themselves.
    workloads: true
    # Labels on every alert.
    additionalLabels: {}
    # Where your readers find docs/runbooks.md. Each alert adds its section.
    runbookUrl: docs/runbooks.md
  grafana:
    # The namespace of the two ConfigMaps. The operator's when empty.
    namespace: ''
    dashboard:
      # Creates a ConfigMap with the dashboard, for Grafana's sidecar.
      enabled: false
      # The labels that the sidecar looks for.
      labels:
        grafana_dashboard: '1'
      # Annotations on the ConfigMap, such as the sidecar's folder.
      annotations: {}
    alerts:
      # Creates a ConfigMap with the alerts as Grafana-managed rules.
      enabled: false
      # The labels that the sidecar looks for.
      labels:
        grafana_alert: '1'
      # The uid of the Prometheus data source.
      datasourceUid: prometheus
      # The Grafana folder of the rules.
      folder: Bulkhead
