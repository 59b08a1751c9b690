---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: loggings.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Cluster
  names:
    kind: Logging
    listKind: LoggingList
    singular: logging
    plural: loggings
    categories:
      - logging-all
  versions:
    - name: v1alpha1
      served: true
      storage: false
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: LoggingRef
          type: string
          jsonPath: .spec.loggingRef
        - name: ControlNamespace
          type: string
          jsonPath: .spec.controlNamespace
        - name: WatchNamespaces
          type: string
          jsonPath: .status.watchNamespaces
        - name: Problems
          type: integer
          jsonPath: .status.problemsCount
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: "One logging system: its aggregator, and the resources that it takes."
          type: object
          x-kubernetes-preserve-unknown-fields: true
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: LoggingRef
          type: string
          jsonPath: .spec.loggingRef
        - name: ControlNamespace
          type: string
          jsonPath: .spec.controlNamespace
        - name: WatchNamespaces
          type: string
          jsonPath: .status.watchNamespaces
        - name: Problems
          type: integer
          jsonPath: .status.problemsCount
        - name: Ready
          type: string
          jsonPath: .status.conditions[?(@.type=="Ready")].status
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: "One logging system: its aggregator, and the resources that it takes."
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: "One logging system: its aggregator, and the resources that it takes."
              type: object
              required:
                - controlNamespace
              properties:
                loggingRef:
                  description: This Logging takes the resources that have the same loggingRef.
                  type: string
                controlNamespace:
                  description: Where the aggregator runs, and where ClusterFlows and ClusterOutputs are read.
                  type: string
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: This cannot change. Delete the resource and create it again.
                fluentBitAgentNamespace:
                  description: Where Fluent Bit runs. The control namespace when unset.
                  type: string
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: This cannot change. Delete the resource and create it again.
                allowClusterResourcesFromAllNamespaces:
                  description: Reads ClusterFlows and ClusterOutputs in every namespace.
                  type: boolean
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: This cannot change. Delete the resource and create it again.
                watchNamespaces:
                  description: The namespaces whose Flows and Outputs are taken. All, with no list and no selector.
                  type: array
                  items:
                    type: string
                watchNamespaceSelector:
                  description: Adds the namespaces with these labels to watchNamespaces.
                  type: object
                  properties:
                    matchLabels:
                      description: Labels that must all have these values.
                      type: object
                      additionalProperties:
                        type: string
                    matchExpressions:
                      description: Conditions on labels that must all hold.
                      type: array
                      items:
                        type: object
                        required:
                          - key
                          - operator
                        properties:
                          key:
                            description: The label to test.
                            type: string
                          operator:
                            description: In, NotIn, Exists or DoesNotExist.
                            type: string
                          values:
                            description: The values for In and NotIn.
                            type: array
                            items:
                              type: string
                skipInvalidResources:
                  description: Lets everyone else's changes go live while a Flow is invalid.
                  type: boolean
                tenancy:
                  description: How tenants are kept apart.
                  type: object
                  properties:
                    tolerate:
                      description: The reasons that skipInvalidResources steps over. Any other stops all changes. All of them when unset.
                      type: array
                      items:
                        type: string
                        enum:
                          - InvalidField
                          - UnknownField
                          - PluginCount
                          - UnsafeText
                          - MissingSecret
                          - NoOutputs
                          - MissingOutput
                          - ProtectedOutput
                          - InvalidOutput
                          - InvalidMatch
                          - InvalidLabel
                          - LabelClash
                          - MetricClash
                          - TooLarge
                          - LimitExceeded
                          - PolicyViolation
                          - CheckFailed
                    lastKnownGood:
                      description: Keeps running a broken Flow's last good version. With false, its records are held.
                      type: boolean
                    policy:
                      description: With warn, what the tenant policy would refuse runs and gets a warning.
                      type: string
                      enum:
                        - enforce
                        - warn
                    trustedNamespaces:
                      description: "The namespaces that are exempt from the tenant policy: a list of names, or a label selector."
                      x-kubernetes-preserve-unknown-fields: true
                    input:
                      description: Who can write records in a namespace's name. With closed, only senders that have the Logging's key, and trustedSenders. With open, anybody. When unset, it is closed if the operator runs the Logging's collectors.
                      type: string
                      enum:
                        - closed
                        - open
                    trustedSenders:
                      description: The IP addresses and CIDR ranges from which a closed input takes records without the key.
                      type: array
                      items:
                        type: string
                    limits:
                      description: What each namespace may use.
                      type: object
                      properties:
                        disk:
                          description: The space for buffers and held records in each Fluentd pod. 2Gi when unset.
                          anyOf:
                            - type: integer
                            - type: string
                          x-kubernetes-int-or-string: true
                          minimum: 0
                          pattern: ^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$
                        files:
                          description: The number of buffer files in each Fluentd pod. 2000 when unset.
                          type: integer
                          minimum: 0
                        bytesPerSecond:
                          description: The bytes of records that each Fluentd pod takes up in a second. The rest waits on disk. No limit when unset or 0.
                          anyOf:
                            - type: integer
                            - type: string
                          x-kubernetes-int-or-string: true
                          minimum: 0
                          pattern: ^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$
                        flows:
                          description: The number of Flows. 1000 when unset.
                          type: integer
                          minimum: 0
                        configBytes:
                          description: The size of all rendered config and mounted files. 4Mi when unset.
                          anyOf:
                            - type: integer
                            - type: string
                          x-kubernetes-int-or-string: true
                          minimum: 0
                          pattern: ^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$
                        overrides:
                          description: Other limits for single namespaces, by name.
                          type: object
                          additionalProperties:
                            type: object
                            properties:
                              disk:
                                description: The space for buffers and held records in each Fluentd pod. 2Gi when unset.
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                minimum: 0
                                pattern: ^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$
                              files:
                                description: The number of buffer files in each Fluentd pod. 2000 when unset.
                                type: integer
                                minimum: 0
                              bytesPerSecond:
                                description: The bytes of records that each Fluentd pod takes up in a second. The rest waits on disk. No limit when unset or 0.
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                minimum: 0
                                pattern: ^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$
                              flows:
                                description: The number of Flows. 1000 when unset.
                                type: integer
                                minimum: 0
                              configBytes:
                                description: The size of all rendered config and mounted files. 4Mi when unset.
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                minimum: 0
                                pattern: ^(\d+(\.\d*)?|\.\d+)([KMGTPE]i|[kMGTPE]|[eE]\+?\d{1,2})?$
                fluentd:
                  description: The Fluentd aggregator.
                  type: object
                  properties:
                    image:
                      description: The image of the main container.
                      type: object
                      properties:
                        repository:
                          description: The image, without its tag.
                          type: string
                        tag:
                          description: The tag of the image.
                          type: string
                        pullPolicy:
                          description: Always, IfNotPresent or Never.
                          type: string
                        imagePullSecrets:
                          description: The Secrets with the credentials for pulling images.
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                description: The name of the Secret.
                                type: string
                                default: ""
                    resources:
                      description: The CPU and memory requests and limits of the main container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    envVars:
                      description: More environment variables for the main container.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              configMapKeyRef:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  name:
                                    type: string
                                    default: ""
                              secretKeyRef:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  name:
                                    type: string
                                    default: ""
                              fileKeyRef:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  optional:
                                    type: boolean
                                    default: false
                    logLevel:
                      description: How much the process itself logs, such as info or debug.
                      type: string
                    annotations:
                      description: Annotations for the pods.
                      type: object
                      additionalProperties:
                        type: string
                    labels:
                      description: Labels for the pods and the other objects. They become part of the selector.
                      type: object
                      additionalProperties:
                        type: string
                    affinity:
                      description: Which nodes and neighbours the pods prefer or require.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    nodeSelector:
                      description: The labels that a node needs in order to run the pods.
                      type: object
                      additionalProperties:
                        type: string
                    tolerations:
                      description: The node taints that the pods put up with.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    podPriorityClassName:
                      description: The PriorityClass of the pods.
                      type: string
                    terminationGracePeriodSeconds:
                      description: How long a pod may take to stop.
                      type: integer
                      minimum: 0
                    dnsConfig:
                      description: The resolver settings of the pods.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    dnsPolicy:
                      description: The DNS policy of the pods.
                      type: string
                    enabledIPv6:
                      description: Listens on IPv6 too, and makes the Services dual-stack.
                      type: boolean
                    livenessDefaultCheck:
                      description: Adds the standard liveness probe, unless livenessProbe is set.
                      type: boolean
                    livenessProbe:
                      description: The liveness probe of the main container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                    readinessProbe:
                      description: The readiness probe of the main container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                    metrics:
                      description: The Prometheus metrics of the process.
                      type: object
                      properties:
                        enabled:
                          description: Serves the metrics. When unset, a port or a path turns them on; Fluentd needs neither.
                          type: boolean
                        port:
                          description: The port that serves the metrics.
                          type: integer
                        path:
                          description: The HTTP path of the metrics.
                          type: string
                        interval:
                          description: The time between scrapes, such as 15s.
                          type: string
                        timeout:
                          description: How long a scrape may take.
                          type: string
                        prometheusAnnotations:
                          description: Puts the prometheus.io scrape annotations on the pods.
                          type: boolean
                        serviceMonitor:
                          description: Creates a ServiceMonitor.
                          type: boolean
                        serviceMonitorConfig:
                          description: More settings for the ServiceMonitor.
                          type: object
                          properties:
                            additionalLabels:
                              description: Labels to put on the ServiceMonitor.
                              type: object
                              additionalProperties:
                                type: string
                            honorLabels:
                              description: Lets scraped labels win over those of the target.
                              type: boolean
                            relabelings:
                              description: Rules that rewrite the labels of the target.
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            metricRelabelings:
                              description: Rules that rewrite the labels of each sample.
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            scheme:
                              description: http or https.
                              type: string
                            tlsConfig:
                              description: The TLS settings that Prometheus scrapes with.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                ca:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                cert:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                keySecret:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        prometheusRules:
                          description: Creates a PrometheusRule with the standard alerts.
                          type: boolean
                        prometheusRulesLabels:
                          description: Labels to put on the PrometheusRule.
                          type: object
                          additionalProperties:
                            type: string
                        prometheusRulesOverride:
                          description: Changes to the standard alerts.
                          type: array
                          default: []
                          items:
                            type: object
                            properties:
                              alert:
                                description: The name of the alert to change.
                                type: string
                              record:
                                description: The name of the recording rule to change.
                                type: string
                              expr:
                                description: The PromQL expression to use.
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              for:
                                description: How long the expression must hold before the alert fires.
                                type: string
                              keep_firing_for:
                                description: How long the alert goes on after the expression stops holding.
                                type: string
                              labels:
                                description: The labels of the alert.
                                type: object
                                additionalProperties:
                                  type: string
                              annotations:
                                description: The annotations of the alert.
                                type: object
                                additionalProperties:
                                  type: string
                    bufferStorageVolume:
                      description: The volume that holds the buffers.
                      type: object
                      properties:
                        hostPath:
                          description: A folder of the node.
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              description: The folder on the node. Empty means one under /opt/logging-operator.
                              type: string
                            type:
                              description: What must be at the path, such as DirectoryOrCreate.
                              type: string
                        host_path:
                          description: The old spelling of hostPath. Deprecated. Use hostPath. See spec.fluentd.bufferStorageVolume.hostPath.
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        emptyDir:
                          description: A folder that lasts as long as the pod.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        secret:
                          description: A Secret to mount.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        configMap:
                          description: A ConfigMap to mount.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            name:
                              type: string
                              default: ""
                        pvc:
                          description: A persistent volume.
                          type: object
                          properties:
                            annotations:
                              description: Annotations to add.
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              description: Labels to add.
                              type: object
                              additionalProperties:
                                type: string
                            spec:
                              description: The claim to make for each pod.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            source:
                              description: The claim to mount.
                              type: object
                              required:
                                - claimName
                              properties:
                                claimName:
                                  description: The name of the claim, or of the claim template.
                                  type: string
                                readOnly:
                                  description: Mounts the volume without write access.
                                  type: boolean
                    bufferVolumeMetrics:
                      description: Metrics about the buffer volume. See spec.fluentd.metrics.
                      type: object
                      properties:
                        enabled:
                          type: boolean
                        port:
                          type: integer
                        path:
                          type: string
                        interval:
                          type: string
                        timeout:
                          type: string
                        prometheusAnnotations:
                          type: boolean
                        serviceMonitor:
                          type: boolean
                        serviceMonitorConfig:
                          type: object
                          properties:
                            additionalLabels:
                              type: object
                              additionalProperties:
                                type: string
                            honorLabels:
                              type: boolean
                            relabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            metricRelabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            scheme:
                              type: string
                            tlsConfig:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                ca:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                cert:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                keySecret:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        prometheusRules:
                          type: boolean
                        prometheusRulesLabels:
                          type: object
                          additionalProperties:
                            type: string
                        prometheusRulesOverride:
                          type: array
                          default: []
                          items:
                            type: object
                            properties:
                              alert:
                                type: string
                              record:
                                type: string
                              expr:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              for:
                                type: string
                              keep_firing_for:
                                type: string
                              labels:
                                type: object
                                additionalProperties:
                                  type: string
                              annotations:
                                type: object
                                additionalProperties:
                                  type: string
                    bufferVolumeImage:
                      description: The image of Fluent Bit's buffer metrics sidecar. See spec.fluentd.image.
                      type: object
                      properties:
                        repository:
                          type: string
                        tag:
                          type: string
                        pullPolicy:
                          type: string
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                    bufferVolumeArgs:
                      description: The arguments of Fluent Bit's buffer metrics sidecar.
                      type: array
                      items:
                        type: string
                    bufferVolumeResources:
                      description: The CPU and memory requests and limits of Fluent Bit's buffer metrics sidecar.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    bufferVolumeLivenessProbe:
                      description: The liveness probe of Fluent Bit's buffer metrics sidecar.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                    tls:
                      description: TLS between the collectors and the aggregator.
                      type: object
                      required:
                        - enabled
                      properties:
                        enabled:
                          description: Turns TLS on.
                          type: boolean
                        secretName:
                          description: The Secret with ca.crt, tls.crt and tls.key.
                          type: string
                        sharedKey:
                          description: The key that both ends of the forward protocol must know.
                          type: string
                    security:
                      description: Who the pods run as.
                      type: object
                      properties:
                        serviceAccount:
                          description: An existing ServiceAccount to use.
                          type: string
                        roleBasedAccessControlCreate:
                          description: Creates the ServiceAccount and its roles. On when unset.
                          type: boolean
                        podSecurityPolicyCreate:
                          description: Has no effect, since Kubernetes dropped PodSecurityPolicy.
                          type: boolean
                        createOpenShiftSCC:
                          description: Lets the pods use the SecurityContextConstraints that they need on OpenShift.
                          type: boolean
                        securityContext:
                          description: The security context of the main container.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        podSecurityContext:
                          description: The security context of the pods.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                    serviceAccount:
                      description: Changes to the ServiceAccount that is created.
                      type: object
                      properties:
                        metadata:
                          description: Its labels and annotations.
                          type: object
                          properties:
                            annotations:
                              description: Annotations to add.
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              description: Labels to add.
                              type: object
                              additionalProperties:
                                type: string
                        automountServiceAccountToken:
                          description: Whether pods get its token.
                          type: boolean
                        imagePullSecrets:
                          description: The Secrets with the credentials for pulling images.
                          type: array
                          items:
                            description: See spec.fluentd.image.imagePullSecrets.
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                        secrets:
                          description: The Secrets that its pods may use.
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                    port:
                      description: The port that takes records from the collectors. 24240 when unset.
                      type: integer
                    forwardInputConfig:
                      description: The input that collectors send records to.
                      type: object
                      properties:
                        bind:
                          description: The address to listen on.
                          type: string
                        port:
                          description: The port to listen on.
                          type: string
                        tag:
                          description: A tag for every record.
                          type: string
                        add_tag_prefix:
                          description: A prefix for every tag.
                          type: string
                        chunk_size_limit:
                          description: Drop chunks above this size.
                          type: string
                        chunk_size_warn_limit:
                          description: Warn about chunks above this size.
                          type: string
                        deny_keepalive:
                          description: Close the connection after each chunk.
                          type: boolean
                        send_keepalive_packet:
                          description: Send TCP keep-alive probes.
                          type: boolean
                        linger_timeout:
                          description: Seconds that closing a socket may take.
                          type: integer
                        resolve_hostname:
                          description: Look up each client's name.
                          type: boolean
                        skip_invalid_event:
                          description: Meant to skip malformed records. A bad time is always mended, and what is no record is skipped.
                          type: boolean
                        source_address_key:
                          description: The key for the client's address.
                          type: string
                        sourceHostnameKey:
                          description: The key for the client's name.
                          type: string
                        transport:
                          description: TLS. The tls setting of Fluentd takes its place.
                          type: object
                          properties:
                            ca_path:
                              description: The CA certificate that clients are checked against.
                              type: string
                            cert_path:
                              description: The server certificate.
                              type: string
                            private_key_path:
                              description: The server's private key.
                              type: string
                            ca_cert_path:
                              description: A CA certificate to issue the server certificate with.
                              type: string
                            ca_private_key_path:
                              description: That CA's private key.
                              type: string
                            protocol:
                              description: tcp or tls.
                              type: string
                            version:
                              description: The TLS version, such as TLSv1_2.
                              type: string
                            ciphers:
                              description: The allowed ciphers.
                              type: string
                            insecure:
                              description: Make up a certificate.
                              type: boolean
                            client_cert_auth:
                              description: Require a client certificate.
                              type: boolean
                            private_key_passphrase:
                              description: The passphrase of the server's key.
                              type: string
                            ca_private_key_passphrase:
                              description: The passphrase of the CA's key.
                              type: string
                        security:
                          description: The shared-key handshake. The tls setting of Fluentd takes its place.
                          type: object
                          required:
                            - self_hostname
                            - shared_key
                          properties:
                            self_hostname:
                              description: The name that this end gives in the handshake.
                              type: string
                            shared_key:
                              description: The key that both ends know.
                              type: string
                            user_auth:
                              description: Require a user name and password.
                              type: boolean
                            allow_anonymous_source:
                              description: Accept clients that are not listed.
                              type: boolean
                    workers:
                      description: The number of Fluentd worker processes in each pod.
                      type: integer
                    rootDir:
                      description: Fluentd's root_dir, under which several workers keep their buffers.
                      type: string
                    extraArgs:
                      description: More command-line arguments for Fluentd.
                      type: array
                      items:
                        type: string
                    enableMsgpackTimeSupport:
                      description: Lets records hold Ruby time values.
                      type: boolean
                    logFormat:
                      description: "The format of Fluentd's own log: text or json."
                      type: string
                    ignoreSameLogInterval:
                      description: Fluentd logs the same message at most once in this time.
                      type: string
                    ignoreRepeatedLogInterval:
                      description: Fluentd logs a message that repeats in a row at most once in this time.
                      type: string
                    fluentLogDestination:
                      description: The output type that takes Fluentd's own log events, such as null or stdout.
                      type: string
                    fluentOutLogrotate:
                      description: Writes Fluentd's own log to a rotated file.
                      type: object
                      required:
                        - enabled
                      properties:
                        enabled:
                          description: Turns the file on.
                          type: boolean
                        path:
                          description: Where the file is.
                          type: string
                        age:
                          description: How many old files are kept.
                          type: string
                        size:
                          description: The size in bytes at which the file is rotated.
                          type: string
                    scaling:
                      description: How many pods run, and what becomes of the buffers of one that is removed.
                      type: object
                      properties:
                        replicas:
                          description: The number of pods. Leave it unset for an autoscaler.
                          type: integer
                        podManagementPolicy:
                          description: OrderedReady or Parallel.
                          type: string
                        drain:
                          description: Delivery of the records that a removed pod left on its volume.
                          type: object
                          properties:
                            annotations:
                              description: Annotations to add.
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              description: Labels to add.
                              type: object
                              additionalProperties:
                                type: string
                            enabled:
                              description: Runs a Job for each volume that is left over. On by default.
                              type: boolean
                            deleteVolume:
                              description: Deletes a volume once it is drained.
                              type: boolean
                            image:
                              description: "Not needed: the Job runs on the Fluentd image. See spec.fluentd.image."
                              type: object
                              properties:
                                repository:
                                  type: string
                                tag:
                                  type: string
                                pullPolicy:
                                  type: string
                                imagePullSecrets:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                            pauseImage:
                              description: "Not needed: the Job runs on the Fluentd image. See spec.fluentd.image."
                              type: object
                              properties:
                                repository:
                                  type: string
                                tag:
                                  type: string
                                pullPolicy:
                                  type: string
                                imagePullSecrets:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                            resources:
                              description: "Not needed: no sidecar watches a drain, which runs with Fluentd's own settings."
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            securityContext:
                              description: "Not needed: no sidecar watches a drain, which runs with Fluentd's own settings."
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                    readinessDefaultCheck:
                      description: The standard readiness probe.
                      type: object
                      properties:
                        bufferFreeSpace:
                          description: "Has no effect: one tenant's backlog must not make a pod unready."
                          type: boolean
                        bufferFreeSpaceThreshold:
                          description: "Has no effect: one tenant's backlog must not make a pod unready."
                          type: integer
                        bufferFileNumber:
                          description: "Has no effect: one tenant's backlog must not make a pod unready."
                          type: boolean
                        bufferFileNumberMax:
                          description: "Has no effect: one tenant's backlog must not make a pod unready."
                          type: integer
                        initialDelaySeconds:
                          description: The wait before the first probe.
                          type: integer
                        periodSeconds:
                          description: The time between probes.
                          type: integer
                        timeoutSeconds:
                          description: How long a probe may take.
                          type: integer
                        successThreshold:
                          description: The passes in a row that make a pod ready.
                          type: integer
                        failureThreshold:
                          description: The failures in a row that make a pod unready.
                          type: integer
                    disablePvc:
                      description: Keeps the buffers off a persistent volume. They are then lost with the pod.
                      type: boolean
                    fluentdPvcSpec:
                      description: The old name of bufferStorageVolume. Deprecated. Use bufferStorageVolume. See spec.fluentd.bufferStorageVolume.
                      type: object
                      properties:
                        hostPath:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        host_path:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        emptyDir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        secret:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        configMap:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            name:
                              type: string
                              default: ""
                        pvc:
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                            spec:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            source:
                              type: object
                              required:
                                - claimName
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                    volumeMountChmod:
                      description: Makes the buffer volume writable in an init container.
                      type: boolean
                    volumeModImage:
                      description: The image of that init container. See spec.fluentd.image.
                      type: object
                      properties:
                        repository:
                          type: string
                        tag:
                          type: string
                        pullPolicy:
                          type: string
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                    extraVolumes:
                      description: More volumes to mount.
                      type: array
                      items:
                        type: object
                        properties:
                          volumeName:
                            description: The name of the volume in the pod.
                            type: string
                          containerName:
                            description: The container that mounts it. Fluentd when unset.
                            type: string
                          path:
                            description: Where it is mounted.
                            type: string
                          volume:
                            description: What is mounted. See spec.fluentd.bufferStorageVolume.
                            type: object
                            properties:
                              hostPath:
                                type: object
                                required:
                                  - path
                                properties:
                                  path:
                                    type: string
                                  type:
                                    type: string
                              host_path:
                                type: object
                                required:
                                  - path
                                properties:
                                  path:
                                    type: string
                                  type:
                                    type: string
                              emptyDir:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              secret:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                              configMap:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  name:
                                    type: string
                                    default: ""
                              pvc:
                                type: object
                                properties:
                                  annotations:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  labels:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  spec:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                  source:
                                    type: object
                                    required:
                                      - claimName
                                    properties:
                                      claimName:
                                        type: string
                                      readOnly:
                                        type: boolean
                    sidecarContainers:
                      description: More containers for the pods.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          env:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMapKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    fileKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        optional:
                                          type: boolean
                                          default: false
                          envFrom:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                configMapRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                                secretRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                          ports:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                protocol:
                                  type: string
                                  default: TCP
                          livenessProbe:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              grpc:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  service:
                                    type: string
                                    default: ""
                          readinessProbe:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              grpc:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  service:
                                    type: string
                                    default: ""
                          startupProbe:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              grpc:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  service:
                                    type: string
                                    default: ""
                    statefulsetAnnotations:
                      description: Annotations for the StatefulSet.
                      type: object
                      additionalProperties:
                        type: string
                    topologySpreadConstraints:
                      description: How the pods spread over zones and nodes.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    pdb:
                      description: Creates a PodDisruptionBudget.
                      type: object
                      properties:
                        minAvailable:
                          description: The number or percentage of pods that must stay up.
                          anyOf:
                            - type: integer
                            - type: string
                          x-kubernetes-int-or-string: true
                        maxUnavailable:
                          description: The number or percentage of pods that may be down.
                          anyOf:
                            - type: integer
                            - type: string
                          x-kubernetes-int-or-string: true
                        unhealthyPodEvictionPolicy:
                          description: IfHealthyBudget or AlwaysAllow.
                          type: string
                    service:
                      description: Changes to the Service that takes records.
                      type: object
                      properties:
                        metadata:
                          description: Its labels and annotations. See spec.fluentd.serviceAccount.metadata.
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                        spec:
                          description: Fields to lay over the spec of the Service.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            ports:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  protocol:
                                    type: string
                                    default: TCP
                    configCheck:
                      description: How a config is tried before it goes live.
                      type: object
                      properties:
                        strategy:
                          description: DryRun configures each plugin, and StartWithTimeout also starts it. Neither contacts a destination.
                          type: string
                        timeoutSeconds:
                          description: "With DryRun, the deadline for a check pod to start: 120 when unset. With StartWithTimeout, how long a start is watched: 10 when unset."
                          type: integer
                        labels:
                          description: Labels for the check pods.
                          type: object
                          additionalProperties:
                            type: string
                    configCheckAnnotations:
                      description: Annotations for the check pods.
                      type: object
                      additionalProperties:
                        type: string
                    configCheckResources:
                      description: The CPU and memory requests and limits of the check pods.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    compressConfigFile:
                      description: "Not needed: the config is always stored compressed."
                      type: boolean
                    configReloaderImage:
                      description: "Not needed: Fluentd picks up changes without a reload sidecar. See spec.fluentd.image."
                      type: object
                      properties:
                        repository:
                          type: string
                        tag:
                          type: string
                        pullPolicy:
                          type: string
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                    configReloaderResources:
                      description: "Not needed: Fluentd picks up changes without a reload sidecar."
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    configReloaderUseGracefulReloadWebhook:
                      description: "Not needed: Fluentd picks up changes without a reload sidecar."
                      type: boolean
                      default: false
                fluentbit:
                  description: The Fluent Bit collectors. A FluentbitAgent does the same.
                  type: object
                  properties:
                    image:
                      description: The image of the main container. See spec.fluentd.image.
                      type: object
                      properties:
                        repository:
                          type: string
                        tag:
                          type: string
                        pullPolicy:
                          type: string
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                    resources:
                      description: The CPU and memory requests and limits of the main container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    envVars:
                      description: More environment variables for the main container.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                        properties:
                          valueFrom:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              configMapKeyRef:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  name:
                                    type: string
                                    default: ""
                              secretKeyRef:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  name:
                                    type: string
                                    default: ""
                              fileKeyRef:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  optional:
                                    type: boolean
                                    default: false
                    logLevel:
                      description: How much the process itself logs, such as info or debug.
                      type: string
                    annotations:
                      description: Annotations for the pods.
                      type: object
                      additionalProperties:
                        type: string
                    labels:
                      description: Labels for the pods and the other objects. They become part of the selector.
                      type: object
                      additionalProperties:
                        type: string
                    affinity:
                      description: Which nodes and neighbours the pods prefer or require.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    nodeSelector:
                      description: The labels that a node needs in order to run the pods.
                      type: object
                      additionalProperties:
                        type: string
                    tolerations:
                      description: The node taints that the pods put up with.
                      type: array
                      items:
                        type: object
                        x-kubernetes-preserve-unknown-fields: true
                    podPriorityClassName:
                      description: The PriorityClass of the pods.
                      type: string
                    terminationGracePeriodSeconds:
                      description: How long a pod may take to stop.
                      type: integer
                      minimum: 0
                    dnsConfig:
                      description: The resolver settings of the pods.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    dnsPolicy:
                      description: The DNS policy of the pods.
                      type: string
                    enabledIPv6:
                      description: Listens on IPv6 too, and makes the Services dual-stack.
                      type: boolean
                    livenessDefaultCheck:
                      description: Adds the standard liveness probe, unless livenessProbe is set.
                      type: boolean
                    livenessProbe:
                      description: The liveness probe of the main container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                    readinessProbe:
                      description: The readiness probe of the main container.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                    metrics:
                      description: The Prometheus metrics of the process. See spec.fluentd.metrics.
                      type: object
                      properties:
                        enabled:
                          type: boolean
                        port:
                          type: integer
                        path:
                          type: string
                        interval:
                          type: string
                        timeout:
                          type: string
                        prometheusAnnotations:
                          type: boolean
                        serviceMonitor:
                          type: boolean
                        serviceMonitorConfig:
                          type: object
                          properties:
                            additionalLabels:
                              type: object
                              additionalProperties:
                                type: string
                            honorLabels:
                              type: boolean
                            relabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            metricRelabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            scheme:
                              type: string
                            tlsConfig:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                ca:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                cert:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                keySecret:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        prometheusRules:
                          type: boolean
                        prometheusRulesLabels:
                          type: object
                          additionalProperties:
                            type: string
                        prometheusRulesOverride:
                          type: array
                          default: []
                          items:
                            type: object
                            properties:
                              alert:
                                type: string
                              record:
                                type: string
                              expr:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              for:
                                type: string
                              keep_firing_for:
                                type: string
                              labels:
                                type: object
                                additionalProperties:
                                  type: string
                              annotations:
                                type: object
                                additionalProperties:
                                  type: string
                    bufferStorageVolume:
                      description: The volume that holds the buffers. See spec.fluentd.bufferStorageVolume.
                      type: object
                      properties:
                        hostPath:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        host_path:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        emptyDir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        secret:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        configMap:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            name:
                              type: string
                              default: ""
                        pvc:
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                            spec:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            source:
                              type: object
                              required:
                                - claimName
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                    bufferVolumeMetrics:
                      description: Metrics about the buffer volume. See spec.fluentd.metrics.
                      type: object
                      properties:
                        enabled:
                          type: boolean
                        port:
                          type: integer
                        path:
                          type: string
                        interval:
                          type: string
                        timeout:
                          type: string
                        prometheusAnnotations:
                          type: boolean
                        serviceMonitor:
                          type: boolean
                        serviceMonitorConfig:
                          type: object
                          properties:
                            additionalLabels:
                              type: object
                              additionalProperties:
                                type: string
                            honorLabels:
                              type: boolean
                            relabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            metricRelabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            scheme:
                              type: string
                            tlsConfig:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                ca:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                cert:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                keySecret:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        prometheusRules:
                          type: boolean
                        prometheusRulesLabels:
                          type: object
                          additionalProperties:
                            type: string
                        prometheusRulesOverride:
                          type: array
                          default: []
                          items:
                            type: object
                            properties:
                              alert:
                                type: string
                              record:
                                type: string
                              expr:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              for:
                                type: string
                              keep_firing_for:
                                type: string
                              labels:
                                type: object
                                additionalProperties:
                                  type: string
                              annotations:
                                type: object
                                additionalProperties:
                                  type: string
                    bufferVolumeImage:
                      description: The image of Fluent Bit's buffer metrics sidecar. See spec.fluentd.image.
                      type: object
                      properties:
                        repository:
                          type: string
                        tag:
                          type: string
                        pullPolicy:
                          type: string
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                    bufferVolumeArgs:
                      description: The arguments of Fluent Bit's buffer metrics sidecar.
                      type: array
                      items:
                        type: string
                    bufferVolumeResources:
                      description: The CPU and memory requests and limits of Fluent Bit's buffer metrics sidecar.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    bufferVolumeLivenessProbe:
                      description: The liveness probe of Fluent Bit's buffer metrics sidecar.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                    tls:
                      description: TLS between the collectors and the aggregator. See spec.fluentd.tls.
                      type: object
                      required:
                        - enabled
                      properties:
                        enabled:
                          type: boolean
                        secretName:
                          type: string
                        sharedKey:
                          type: string
                    security:
                      description: Who the pods run as. See spec.fluentd.security.
                      type: object
                      properties:
                        serviceAccount:
                          type: string
                        roleBasedAccessControlCreate:
                          type: boolean
                        podSecurityPolicyCreate:
                          type: boolean
                        createOpenShiftSCC:
                          type: boolean
                        securityContext:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        podSecurityContext:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                    serviceAccount:
                      description: Changes to the ServiceAccount that is created. See spec.fluentd.serviceAccount.
                      type: object
                      properties:
                        metadata:
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                        automountServiceAccountToken:
                          type: boolean
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            properties:
                              name:
                                type: string
                                default: ""
                        secrets:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                    loggingRef:
                      description: Only the Logging with the same loggingRef takes this resource.
                      type: string
                    inputTail:
                      description: How container log files are read.
                      type: object
                      properties:
                        Path:
                          description: The files to read, as a glob.
                          type: string
                        Exclude_Path:
                          description: Globs of files to leave out, separated by commas.
                          type: string
                        Path_Key:
                          description: The record key that gets the name of the file.
                          type: string
                        Key:
                          description: The record key that gets a line that is not parsed.
                          type: string
                        Tag:
                          description: The tag of the records.
                          type: string
                        Tag_Regex:
                          description: Takes parts of the file name for use in the tag.
                          type: string
                        Read_From_Head:
                          description: Reads a file that has no saved position from its start.
                          type: boolean
                        Refresh_Interval:
                          description: The seconds between searches for new files.
                          type: string
                        Rotate_Wait:
                          description: The seconds for which a rotated file is still read.
                          type: string
                        Ignore_Older:
                          description: Leaves out files that have not changed for this long.
                          type: string
                        Buffer_Chunk_Size:
                          description: The first size of the buffer for each file.
                          type: string
                        Buffer_Max_Size:
                          description: The largest size of that buffer, and so the longest line.
                          type: string
                        Skip_Long_Lines:
                          description: On skips a line that is too long. Off stops reading its file.
                          type: string
                        Mem_Buf_Limit:
                          description: The memory for unsent records, at which reading pauses.
                          type: string
                        File_Cache_Advise:
                          description: On lets the kernel drop what was read from its page cache.
                          type: string
                        DB:
                          description: The database file that keeps the position in each log file.
                          type: string
                        DB_Sync:
                          description: "How carefully that database is synced: Extra, Full, Normal or Off."
                          type: string
                        DB.locking:
                          description: Keeps other processes out of that database, which is faster.
                          type: boolean
                        DB.journal_mode:
                          description: The SQLite journal mode of that database.
                          type: string
                        Parser:
                          description: The parser for each line.
                          type: string
                        multiline.parser:
                          description: The multiline parsers to try, such as cri and docker.
                          type: array
                          items:
                            type: string
                        Multiline:
                          description: On joins lines with Parser_Firstline and Parser_N.
                          type: string
                        Multiline_Flush:
                          description: The seconds to wait for more lines of a message.
                          type: string
                        Parser_Firstline:
                          description: The parser that recognises the first line of a message.
                          type: string
                        Parser_N:
                          description: The parsers for the lines after the first.
                          type: array
                          items:
                            type: string
                        Docker_Mode:
                          description: On joins the lines that Docker split.
                          type: string
                        Docker_Mode_Flush:
                          description: The seconds to wait for the rest of a split line.
                          type: string
                        Docker_Mode_Parser:
                          description: The parser that recognises a first line in Docker mode.
                          type: string
                        storage.type:
                          description: "Where records wait: memory or filesystem."
                          type: string
                        storage.pause_on_chunks_overlimit:
                          description: On pauses reading at storage.max_chunks_up.
                          type: string
                    filterKubernetes:
                      description: How a pod's metadata is added to its records.
                      type: object
                      properties:
                        Match:
                          description: The tags that the filter applies to.
                          type: string
                        Kube_Tag_Prefix:
                          description: The part of the tag that comes before the name of the log file.
                          type: string
                        Regex_Parser:
                          description: The parser that finds the pod, namespace and container in the tag.
                          type: string
                        Kube_URL:
                          description: The address of the API server.
                          type: string
                        Kube_CA_File:
                          description: The file with the API server's certificate authority.
                          type: string
                        Kube_CA_Path:
                          description: A folder of certificate authorities.
                          type: string
                        Kube_Token_File:
                          description: The file with the ServiceAccount token.
                          type: string
                        Kube_Token_TTL:
                          description: How long the token is used before it is read again.
                          type: string
                        tls.verify:
                          description: On checks the API server's certificate.
                          type: string
                        tls.debug:
                          description: How much TLS logs, from 0 to 4.
                          type: string
                        DNS_Retries:
                          description: How often the name of the API server is looked up at start.
                          type: string
                        DNS_Wait_Time:
                          description: The seconds between those look-ups.
                          type: string
                        Use_Kubelet:
                          description: On asks the node's kubelet and not the API server.
                          type: string
                        Kubelet_Host:
                          description: The address of the kubelet.
                          type: string
                        Kubelet_Port:
                          description: The port of the kubelet.
                          type: string
                        Buffer_Size:
                          description: The largest answer that is read. 0 is no limit.
                          type: string
                        Labels:
                          description: On adds the pod's labels.
                          type: string
                        Annotations:
                          description: On adds the pod's annotations.
                          type: string
                        namespace_labels:
                          description: On adds the namespace's labels.
                          type: string
                        namespace_annotations:
                          description: On adds the namespace's annotations.
                          type: string
                        Kube_Meta_Cache_TTL:
                          description: How long a pod's metadata is remembered.
                          type: string
                        kube_meta_namespace_cache_ttl:
                          description: How long a namespace's metadata is remembered.
                          type: string
                        Kube_meta_preload_cache_dir:
                          description: A folder of metadata files to start with.
                          type: string
                        Cache_Use_Docker_Id:
                          description: On fetches the metadata again for each new container.
                          type: string
                        Merge_Log:
                          description: On adds the keys of a JSON log line to the record.
                          type: string
                        Merge_Log_Key:
                          description: The key that those go under.
                          type: string
                        Merge_Log_Trim:
                          description: On cuts line breaks off the end of merged values.
                          type: string
                        Merge_Parser:
                          description: The parser for the line that is merged.
                          type: string
                        Keep_Log:
                          description: Off removes the line once it is merged.
                          type: string
                        K8S-Logging.Parser:
                          description: On lets a pod choose its parser with an annotation.
                          type: string
                        K8S-Logging.Exclude:
                          description: On lets a pod opt out with an annotation.
                          type: string
                        Use_Journal:
                          description: On reads records in the format of the systemd journal.
                          type: string
                        Dummy_Meta:
                          description: On adds made-up metadata, for tests.
                          type: string
                    filterAws:
                      description: Adds facts about the EC2 instance to each record.
                      type: object
                      properties:
                        Match:
                          description: The tags that the filter applies to.
                          type: string
                        imds_version:
                          description: "The version of the instance metadata service: v1 or v2."
                          type: string
                        account_id:
                          description: Adds the account.
                          type: boolean
                        ami_id:
                          description: Adds the machine image.
                          type: boolean
                        az:
                          description: Adds the availability zone.
                          type: boolean
                        ec2_instance_id:
                          description: Adds the id of the instance.
                          type: boolean
                        ec2_instance_type:
                          description: Adds the type of the instance.
                          type: boolean
                        hostname:
                          description: Adds the host name.
                          type: boolean
                        private_ip:
                          description: Adds the private address.
                          type: boolean
                        vpc_id:
                          description: Adds the VPC.
                          type: boolean
                    filterGrep:
                      description: Keeps or drops records on the node.
                      type: object
                      properties:
                        Match:
                          description: The tags that the filter applies to.
                          type: string
                        Regex:
                          description: Keeps the records that match. Each entry is a key, a space and a regular expression.
                          type: array
                          items:
                            type: string
                        Exclude:
                          description: Drops the records that match. Entries are written as for Regex.
                          type: array
                          items:
                            type: string
                        LogicalOp:
                          description: How the entries combine.
                          type: string
                          enum:
                            - legacy
                            - AND
                            - OR
                          default: legacy
                    filterModify:
                      description: Changes to records on the node.
                      type: array
                      items:
                        type: object
                        properties:
                          conditions:
                            description: What must all hold for the rules to apply.
                            type: array
                            items:
                              type: object
                              properties:
                                Key_exists:
                                  description: The key is there.
                                  type: object
                                  properties:
                                    key:
                                      description: The key, or the pattern for keys.
                                      type: string
                                Key_does_not_exist:
                                  description: The key is not there.
                                  type: object
                                  properties:
                                    key:
                                      description: The key, or the pattern for keys.
                                      type: string
                                    value:
                                      description: The value, the pattern for values, or the second key.
                                      type: string
                                A_key_matches:
                                  description: Some key matches the pattern. See spec.fluentbit.filterModify.conditions.Key_exists.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                No_key_matches:
                                  description: No key matches the pattern. See spec.fluentbit.filterModify.conditions.Key_exists.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                Key_value_equals:
                                  description: The key has this value. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Key_value_does_not_equal:
                                  description: The key has another value. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Key_value_matches:
                                  description: The key's value matches the pattern. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Key_value_does_not_match:
                                  description: The key's value does not match the pattern. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Matching_keys_have_matching_values:
                                  description: All matching keys have matching values. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Matching_keys_do_not_have_matching_values:
                                  description: Not all matching keys have matching values. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                          rules:
                            description: The changes, in order.
                            type: array
                            items:
                              type: object
                              properties:
                                Set:
                                  description: Sets a key, whether it is there or not. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Add:
                                  description: Sets a key that is not there. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Remove:
                                  description: Removes a key. See spec.fluentbit.filterModify.conditions.Key_exists.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                Remove_wildcard:
                                  description: Removes the keys that fit a wildcard. See spec.fluentbit.filterModify.conditions.Key_exists.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                Remove_regex:
                                  description: Removes the keys that match a regular expression. See spec.fluentbit.filterModify.conditions.Key_exists.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                Rename:
                                  description: Renames a key, unless the new name is taken. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Hard_rename:
                                  description: Renames a key, over any that has the new name. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Copy:
                                  description: Copies a key, unless the new name is taken. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                                Hard_copy:
                                  description: Copies a key, over any that has the new name. See spec.fluentbit.filterModify.conditions.Key_does_not_exist.
                                  type: object
                                  properties:
                                    key:
                                      type: string
                                    value:
                                      type: string
                    forwardOptions:
                      description: How records are sent to Fluentd.
                      type: object
                      properties:
                        Tag:
                          description: A tag to send in place of the real one.
                          type: string
                        Time_as_Integer:
                          description: Sends times in whole seconds.
                          type: boolean
                        Send_options:
                          description: Sends the options part of the forward protocol.
                          type: boolean
                        Require_ack_response:
                          description: Keeps each chunk until Fluentd acknowledges it.
                          type: boolean
                        Retain_Metadata_In_Forward_Mode:
                          description: Sends each record's metadata along.
                          type: boolean
                        Retry_Limit:
                          description: "How often a chunk is tried again: a number, or no_limits."
                          type: string
                        Workers:
                          description: The number of threads that send.
                          type: integer
                        storage.total_limit_size:
                          description: The disk space for unsent chunks, past which the oldest are dropped.
                          type: string
                    syslogng_output:
                      description: How records are sent to syslog-ng, which Bulkhead does not run.
                      type: object
                      properties:
                        json_date_key:
                          description: The key that gets the time.
                          type: string
                        json_date_format:
                          description: The format of the time.
                          type: string
                        Retry_Limit:
                          description: "How often a chunk is tried again: a number, or no_limits."
                          type: string
                        Workers:
                          description: The number of threads that send.
                          type: integer
                    disableKubernetesFilter:
                      description: Adds no pod metadata. Flows then have nothing to match on.
                      type: boolean
                    parser:
                      description: The old place of inputTail.Parser. Deprecated. Use inputTail.Parser.
                      type: string
                    customParsers:
                      description: The text of a parsers file to load as well.
                      type: string
                    customConfigSecret:
                      description: A Secret with a whole config, to use in place of the generated one.
                      type: string
                    flush:
                      description: The seconds between sends.
                      type: integer
                    grace:
                      description: The seconds that Fluent Bit goes on sending after it is told to stop.
                      type: integer
                    coroStackSize:
                      description: The bytes of stack for each coroutine.
                      type: integer
                    bufferStorage:
                      description: How Fluent Bit keeps chunks on disk.
                      type: object
                      properties:
                        storage.path:
                          description: The folder for the chunks.
                          type: string
                        storage.sync:
                          description: "How carefully they are synced: normal or full."
                          type: string
                        storage.checksum:
                          description: On guards each chunk with a checksum.
                          type: string
                        storage.max_chunks_up:
                          description: The number of chunks that may be in memory.
                          type: integer
                        storage.backlog.mem_limit:
                          description: The memory for chunks that an earlier run left.
                          type: string
                        storage.backlog.flush_on_shutdown:
                          description: On tries to send those chunks before stopping.
                          type: string
                        storage.delete_irrecoverable_chunks:
                          description: On deletes the chunks that cannot be read.
                          type: string
                        storage.metrics:
                          description: On serves metrics about the chunks.
                          type: string
                    network:
                      description: The connections to the aggregator.
                      type: object
                      properties:
                        connectTimeout:
                          description: The seconds that connecting may take.
                          type: integer
                        connectTimeoutLogError:
                          description: Logs a time-out as an error.
                          type: boolean
                        dnsMode:
                          description: TCP or UDP.
                          type: string
                        dnsPreferIpv4:
                          description: Tries IPv4 addresses first.
                          type: boolean
                        dnsResolver:
                          description: LEGACY or ASYNC.
                          type: string
                        keepalive:
                          description: Uses a connection more than once.
                          type: boolean
                        keepaliveIdleTimeout:
                          description: The seconds for which an idle connection stays open. 3 by default.
                          type: integer
                        keepaliveMaxRecycle:
                          description: How often a connection is used again before it is closed. 10 by default.
                          type: integer
                        maxWorkerConnections:
                          description: The most connections that each thread opens.
                          type: integer
                        sourceAddress:
                          description: The local address to connect from.
                          type: string
                    targetHost:
                      description: The host to send to, in place of the aggregator's Service.
                      type: string
                    targetPort:
                      description: The port to send to.
                      type: integer
                    enableUpstream:
                      description: Spreads records over the Fluentd pods by their own names.
                      type: boolean
                    healthCheck:
                      description: When Fluent Bit reports itself as unhealthy.
                      type: object
                      properties:
                        hcErrorsCount:
                          description: The errors that are allowed in a period.
                          type: integer
                        hcRetryFailureCount:
                          description: The failed retries that are allowed in a period.
                          type: integer
                        hcPeriod:
                          description: The seconds in a period.
                          type: integer
                    configHotReload:
                      description: Reloads a changed config without restarting the pods.
                      type: object
                      properties:
                        image:
                          description: The image of the reload sidecar. See spec.fluentd.image.
                          type: object
                          properties:
                            repository:
                              type: string
                            tag:
                              type: string
                            pullPolicy:
                              type: string
                            imagePullSecrets:
                              type: array
                              items:
                                type: object
                                properties:
                                  name:
                                    type: string
                                    default: ""
                        resources:
                          description: The CPU and memory requests and limits of the reload sidecar.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                    forceHotReloadAfterGrace:
                      description: Reloads after the grace time even when chunks are still unsent.
                      type: boolean
                      default: false
                    HostNetwork:
                      description: Runs the pods in the node's network.
                      type: boolean
                    daemonsetAnnotations:
                      description: Annotations for the DaemonSet.
                      type: object
                      additionalProperties:
                        type: string
                    updateStrategy:
                      description: How the DaemonSet replaces its pods.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    positiondb:
                      description: The volume that keeps the position in each log file. See spec.fluentd.bufferStorageVolume.
                      type: object
                      properties:
                        hostPath:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        host_path:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        emptyDir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        secret:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        configMap:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            name:
                              type: string
                              default: ""
                        pvc:
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                            spec:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            source:
                              type: object
                              required:
                                - claimName
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                    position_db:
                      description: The old spelling of positiondb. Deprecated. Use positiondb. See spec.fluentd.bufferStorageVolume.
                      type: object
                      properties:
                        hostPath:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        host_path:
                          type: object
                          required:
                            - path
                          properties:
                            path:
                              type: string
                            type:
                              type: string
                        emptyDir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        secret:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                        configMap:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            name:
                              type: string
                              default: ""
                        pvc:
                          type: object
                          properties:
                            annotations:
                              type: object
                              additionalProperties:
                                type: string
                            labels:
                              type: object
                              additionalProperties:
                                type: string
                            spec:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                            source:
                              type: object
                              required:
                                - claimName
                              properties:
                                claimName:
                                  type: string
                                readOnly:
                                  type: boolean
                    mountPath:
                      description: The node's folder of Docker container logs.
                      type: string
                    disableVarLibDockerContainers:
                      description: Does not mount that folder.
                      type: boolean
                    disableVarLog:
                      description: Does not mount the node's /var/log.
                      type: boolean
                    extraVolumeMounts:
                      description: More folders of the node to mount.
                      type: array
                      items:
                        type: object
                        required:
                          - source
                          - destination
                        properties:
                          source:
                            description: The folder on the node.
                            type: string
                            pattern: ^/.+$
                          destination:
                            description: Where it is mounted.
                            type: string
                            pattern: ^/.+$
                          readOnly:
                            description: Mounts it without write access. On when unset.
                            type: boolean
                syslogNG:
                  description: A part of a syslog-ng setup, which Bulkhead does not run.
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    statefulSet:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        spec:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            template:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                spec:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    containers:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          env:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                valueFrom:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    configMapKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    secretKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    fileKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        optional:
                                                          type: boolean
                                                          default: false
                                          envFrom:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                configMapRef:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                                secretRef:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                          ports:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                protocol:
                                                  type: string
                                                  default: TCP
                                          livenessProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                          readinessProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                          startupProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                    initContainers:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          env:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                valueFrom:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    configMapKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    secretKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    fileKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        optional:
                                                          type: boolean
                                                          default: false
                                          envFrom:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                configMapRef:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                                secretRef:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                          ports:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                protocol:
                                                  type: string
                                                  default: TCP
                                          livenessProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                          readinessProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                          startupProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                    ephemeralContainers:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          env:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                valueFrom:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    configMapKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    secretKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    fileKeyRef:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        optional:
                                                          type: boolean
                                                          default: false
                                          envFrom:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                configMapRef:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                                secretRef:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                          ports:
                                            type: array
                                            items:
                                              type: object
                                              x-kubernetes-preserve-unknown-fields: true
                                              properties:
                                                protocol:
                                                  type: string
                                                  default: TCP
                                          livenessProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                          readinessProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                          startupProbe:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              grpc:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  service:
                                                    type: string
                                                    default: ""
                                    imagePullSecrets:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          name:
                                            type: string
                                            default: ""
                                    volumes:
                                      type: array
                                      items:
                                        type: object
                                        x-kubernetes-preserve-unknown-fields: true
                                        properties:
                                          azureDisk:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              fsType:
                                                type: string
                                                default: ext4
                                              readOnly:
                                                type: boolean
                                                default: false
                                          cephfs:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                          cinder:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                          configMap:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              name:
                                                type: string
                                                default: ""
                                          csi:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              nodePublishSecretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                          flexVolume:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                          iscsi:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                              iscsiInterface:
                                                type: string
                                                default: default
                                          projected:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              sources:
                                                type: array
                                                items:
                                                  type: object
                                                  x-kubernetes-preserve-unknown-fields: true
                                                  properties:
                                                    configMap:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                                    secret:
                                                      type: object
                                                      x-kubernetes-preserve-unknown-fields: true
                                                      properties:
                                                        name:
                                                          type: string
                                                          default: ""
                                          rbd:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                              keyring:
                                                type: string
                                                default: /etc/ceph/keyring
                                              pool:
                                                type: string
                                                default: rbd
                                              user:
                                                type: string
                                                default: admin
                                          scaleIO:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                              fsType:
                                                type: string
                                                default: xfs
                                              storageMode:
                                                type: string
                                                default: ThinProvisioned
                                          storageos:
                                            type: object
                                            x-kubernetes-preserve-unknown-fields: true
                                            properties:
                                              secretRef:
                                                type: object
                                                x-kubernetes-preserve-unknown-fields: true
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                    configCheckPod:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        containers:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              env:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    valueFrom:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        configMapKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        secretKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        fileKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            optional:
                                              type: boolean
                                              default: false
                              envFrom:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMapRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secretRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                              ports:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    protocol:
                                      type: string
                                      default: TCP
                              livenessProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                              readinessProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                              startupProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                        initContainers:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              env:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    valueFrom:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        configMapKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        secretKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        fileKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            optional:
                                              type: boolean
                                              default: false
                              envFrom:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMapRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secretRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                              ports:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    protocol:
                                      type: string
                                      default: TCP
                              livenessProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                              readinessProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                              startupProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                        ephemeralContainers:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              env:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    valueFrom:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        configMapKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        secretKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        fileKeyRef:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            optional:
                                              type: boolean
                                              default: false
                              envFrom:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMapRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secretRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                              ports:
                                type: array
                                items:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    protocol:
                                      type: string
                                      default: TCP
                              livenessProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                              readinessProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                              startupProbe:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  grpc:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      service:
                                        type: string
                                        default: ""
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              name:
                                type: string
                                default: ""
                        volumes:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              azureDisk:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  fsType:
                                    type: string
                                    default: ext4
                                  readOnly:
                                    type: boolean
                                    default: false
                              cephfs:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                              cinder:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                              configMap:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  name:
                                    type: string
                                    default: ""
                              csi:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  nodePublishSecretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                              flexVolume:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                              iscsi:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                  iscsiInterface:
                                    type: string
                                    default: default
                              projected:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  sources:
                                    type: array
                                    items:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        configMap:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                        secret:
                                          type: object
                                          x-kubernetes-preserve-unknown-fields: true
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                              rbd:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                  keyring:
                                    type: string
                                    default: /etc/ceph/keyring
                                  pool:
                                    type: string
                                    default: rbd
                                  user:
                                    type: string
                                    default: admin
                              scaleIO:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                                  fsType:
                                    type: string
                                    default: xfs
                                  storageMode:
                                    type: string
                                    default: ThinProvisioned
                              storageos:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  secretRef:
                                    type: object
                                    x-kubernetes-preserve-unknown-fields: true
                                    properties:
                                      name:
                                        type: string
                                        default: ""
                    serviceAccount:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        imagePullSecrets:
                          type: array
                          items:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                            properties:
                              name:
                                type: string
                                default: ""
                    service:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        spec:
                          description: Fields to lay over the spec of the Service.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            ports:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  protocol:
                                    type: string
                                    default: TCP
                    metrics:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        serviceMonitorConfig:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            relabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            metricRelabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            tlsConfig:
                              description: The TLS settings that Prometheus scrapes with.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                ca:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                cert:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                keySecret:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    metricsService:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        spec:
                          description: Fields to lay over the spec of the Service.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            ports:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  protocol:
                                    type: string
                                    default: TCP
                    bufferVolumeMetrics:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        serviceMonitorConfig:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            relabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            metricRelabelings:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  action:
                                    type: string
                                    default: replace
                            tlsConfig:
                              description: The TLS settings that Prometheus scrapes with.
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                ca:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                cert:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    configMap:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                    secret:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                keySecret:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    bufferVolumeMetricsService:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        spec:
                          description: Fields to lay over the spec of the Service.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            ports:
                              type: array
                              items:
                                type: object
                                x-kubernetes-preserve-unknown-fields: true
                                properties:
                                  protocol:
                                    type: string
                                    default: TCP
                    bufferVolumeMetricsLivenessProbe:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        grpc:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            service:
                              type: string
                              default: ""
                globalFilters:
                  description: The filters that every record passes through before it is routed.
                  type: array
                  items:
                    description: One filter. Set exactly one of its fields.
                    type: object
                    properties:
                      concat:
                        description: Joins lines that belong together into one record.
                        type: object
                        properties:
                          timeout_label:
                            description: The flowLabel that gets records flushed by the timer.
                            type: string
                          key:
                            description: The field to join. Defaults to the log line.
                            type: string
                          separator:
                            description: What goes between the lines. A blank one counts as empty.
                            type: string
                          n_lines:
                            description: Join this many lines.
                            type: integer
                          multiline_start_regexp:
                            description: The first line of a record.
                            type: string
                          multiline_end_regexp:
                            description: The last line of a record.
                            type: string
                          continuous_line_regexp:
                            description: A line that continues a record.
                            type: string
                          stream_identity_key:
                            description: The field that tells streams apart.
                            type: string
                          flush_interval:
                            description: Seconds to wait for the next line. The aggregator waits 5 unless this is set.
                            type: integer
                          use_first_timestamp:
                            description: Use the time of the first line.
                            type: boolean
                          partial_key:
                            description: The field that marks a line as partial.
                            type: string
                          partial_value:
                            description: Its value on a partial line.
                            type: string
                          keep_partial_key:
                            description: Keep partial_key in the record.
                            type: boolean
                          use_partial_metadata:
                            description: true joins by Docker's partial metadata.
                            type: string
                          keep_partial_metadata:
                            description: true keeps that metadata.
                            type: string
                          partial_metadata_format:
                            description: docker-fluentd, docker-journald or docker-journald-lowercase.
                            type: string
                          use_partial_cri_logtag:
                            description: Join by the CRI log tag.
                            type: boolean
                          partial_cri_logtag_key:
                            description: The field with the CRI log tag.
                            type: string
                          partial_cri_stream_key:
                            description: The field with the CRI stream.
                            type: string
                      dedot:
                        description: Replaces the dots in keys.
                        type: object
                        properties:
                          de_dot_nested:
                            description: Also change nested keys.
                            type: boolean
                          de_dot_separator:
                            description: What replaces a dot.
                            type: string
                      detectExceptions:
                        description: Joins the lines of a stack trace into one record.
                        type: object
                        properties:
                          match_tag:
                            description: The tags of the records to take.
                            type: string
                          remove_tag_prefix:
                            description: The prefix to take off the tag.
                            type: string
                          message:
                            description: The field that holds the line.
                            type: string
                          languages:
                            description: The languages to look for.
                            type: array
                            items:
                              type: string
                          multiline_flush_interval:
                            description: How long to wait for the next line. The aggregator waits 2 seconds unless this is set.
                            type: string
                          max_lines:
                            description: The most lines in a trace.
                            type: integer
                          max_bytes:
                            description: The most bytes in a trace.
                            type: integer
                          stream:
                            description: The field that tells streams apart.
                            type: string
                          force_line_breaks:
                            description: Put a line break between lines that have none. The aggregator does unless this is false.
                            type: boolean
                      elasticsearch_genid:
                        description: Gives each record an id, so that a retry makes no duplicate.
                        type: object
                        properties:
                          hash_id_key:
                            description: The key for the id.
                            type: string
                          hash_type:
                            description: md5, sha1, sha256 or sha512.
                            type: string
                          use_record_as_seed:
                            description: Derive the id from the record, not from chance.
                            type: boolean
                          use_entire_record:
                            description: Derive it from every field.
                            type: boolean
                          record_keys:
                            description: The fields to derive it from.
                            type: string
                          separator:
                            description: What joins those fields.
                            type: string
                          include_tag_in_seed:
                            description: Derive it from the tag too.
                            type: boolean
                          include_time_in_seed:
                            description: Derive it from the time too.
                            type: boolean
                      geoip:
                        description: Adds the location of an IP address.
                        type: object
                        properties:
                          geoip_database:
                            description: A GeoIP database file.
                            type: string
                          geoip2_database:
                            description: A GeoIP2 database file.
                            type: string
                          geoip_lookup_keys:
                            description: The fields that hold addresses.
                            type: string
                          backend_library:
                            description: geoip, geoip2_compat or geoip2_c.
                            type: string
                          skip_adding_null_record:
                            description: Add nothing for an unknown address.
                            type: boolean
                          records:
                            description: The fields to set.
                            type: array
                            items:
                              description: Values by key.
                              type: object
                              additionalProperties:
                                type: string
                      grep:
                        description: Keeps or drops records by the values of their fields.
                        type: object
                        properties:
                          regexp:
                            description: Keep the records that fit.
                            type: array
                            items:
                              description: A test of one field.
                              type: object
                              required:
                                - key
                                - pattern
                              properties:
                                key:
                                  description: The field to test.
                                  type: string
                                pattern:
                                  description: The regular expression.
                                  type: string
                          exclude:
                            description: Drop the records that fit.
                            type: array
                            items:
                              description: A test of one field. See spec.globalFilters.grep.regexp.
                              type: object
                              required:
                                - key
                                - pattern
                              properties:
                                key:
                                  type: string
                                pattern:
                                  type: string
                          or:
                            description: Groups in which one condition is enough.
                            type: array
                            items:
                              description: Conditions of one kind.
                              type: object
                              properties:
                                regexp:
                                  description: Keep the records that fit.
                                  type: array
                                  items:
                                    description: A test of one field. See spec.globalFilters.grep.regexp.
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                                exclude:
                                  description: Drop the records that fit.
                                  type: array
                                  items:
                                    description: A test of one field. See spec.globalFilters.grep.regexp.
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                          and:
                            description: Groups in which every condition must hold.
                            type: array
                            items:
                              description: Conditions of one kind. See spec.globalFilters.grep.or.
                              type: object
                              properties:
                                regexp:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                                exclude:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - key
                                      - pattern
                                    properties:
                                      key:
                                        type: string
                                      pattern:
                                        type: string
                      kube_events_timestamp:
                        description: Copies the time of a Kubernetes event into one field.
                        type: object
                        properties:
                          timestamp_fields:
                            description: Three fields to try, in order.
                            type: array
                            items:
                              type: string
                          mapped_time_key:
                            description: The key for the time.
                            type: string
                      parser:
                        description: Parses one field of each record into fields.
                        type: object
                        properties:
                          parse:
                            description: The format of the field.
                            type: object
                            properties:
                              custom_pattern_path:
                                description: A file of grok pattern definitions.
                                type: object
                                properties:
                                  value:
                                    description: The value itself.
                                    type: string
                                  valueFrom:
                                    description: Use the content of a key as the value.
                                    type: object
                                    properties:
                                      secretKeyRef:
                                        description: A key of a Secret in the same namespace.
                                        type: object
                                        required:
                                          - key
                                        properties:
                                          name:
                                            description: The name of the Secret.
                                            type: string
                                            default: ""
                                          key:
                                            description: The key in the Secret.
                                            type: string
                                          optional:
                                            description: Leave the field unset when the Secret or the key is missing.
                                            type: boolean
                                  mountFrom:
                                    description: Mount a key as a file, and use its path as the value.
                                    type: object
                                    properties:
                                      secretKeyRef:
                                        description: A key of a Secret in the same namespace.
                                        type: object
                                        required:
                                          - key
                                        properties:
                                          name:
                                            description: The name of the Secret.
                                            type: string
                                            default: ""
                                          key:
                                            description: The key in the Secret.
                                            type: string
                                          optional:
                                            description: Leave the field unset when the Secret or the key is missing.
                                            type: boolean
                              time_format:
                                description: The strptime format of the time.
                                type: string
                              timezone:
                                description: The zone of times that name none.
                                type: string
                              keep_time_key:
                                description: Keep the time field in the record.
                                type: boolean
                              type:
                                description: The parser, such as json, regexp, logfmt, grok or multi_format.
                                type: string
                              format:
                                description: The parser of one multi_format pattern.
                                type: string
                              expression:
                                description: The regular expression, with named groups.
                                type: string
                              types:
                                description: Conversions, as in "size:integer,ok:bool".
                                type: string
                              time_key:
                                description: The field that holds the time.
                                type: string
                              time_type:
                                description: string, unixtime, float or mixed.
                                type: string
                              utc:
                                description: Read times as UTC.
                                type: boolean
                              local_time:
                                description: Meant to read times as local.
                                type: boolean
                              estimate_current_event:
                                description: Use the current time for a record that has none.
                                type: boolean
                              null_empty_string:
                                description: Turn empty strings into null.
                                type: boolean
                              null_value_pattern:
                                description: Turn values that fit this into null.
                                type: string
                              grok_pattern:
                                description: A single grok pattern.
                                type: string
                              grok_failure_key:
                                description: The key that says why no grok pattern fitted.
                                type: string
                              grok_name_key:
                                description: The key for the fitting grok pattern's name.
                                type: string
                              multiline_start_regexp:
                                description: The first line of a record, for multiline_grok.
                                type: string
                              keys:
                                description: The column names for csv and tsv.
                                type: string
                              delimiter:
                                description: What separates the fields.
                                type: string
                              delimiter_pattern:
                                description: A regular expression that separates ltsv fields.
                                type: string
                              label_delimiter:
                                description: What separates an ltsv label from its value.
                                type: string
                              format_key:
                                description: The key for the fitting pattern's format_name.
                                type: string
                              format_firstline:
                                description: The first line of a record, for multiline.
                                type: string
                              multiline:
                                description: The expressions for the lines of a record, for multiline.
                                type: array
                                items:
                                  type: string
                              patterns:
                                description: The formats that multi_format tries, in order.
                                type: array
                                items:
                                  description: One format to try.
                                  type: object
                                  properties:
                                    custom_pattern_path:
                                      description: A file of grok pattern definitions. See spec.globalFilters.parser.parse.custom_pattern_path.
                                      type: object
                                      properties:
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          properties:
                                            secretKeyRef:
                                              type: object
                                              required:
                                                - key
                                              properties:
                                                name:
                                                  type: string
                                                  default: ""
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                        mountFrom:
                                          type: object
                                          properties:
                                            secretKeyRef:
                                              type: object
                                              required:
                                                - key
                                              properties:
                                                name:
                                                  type: string
                                                  default: ""
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                    time_format:
                                      description: The strptime format of the time.
                                      type: string
                                    timezone:
                                      description: The zone of times that name none.
                                      type: string
                                    keep_time_key:
                                      description: Keep the time field in the record.
                                      type: boolean
                                    type:
                                      description: The parser, such as json, regexp, logfmt, grok or multi_format.
                                      type: string
                                    format:
                                      description: The parser of one multi_format pattern.
                                      type: string
                                    expression:
                                      description: The regular expression, with named groups.
                                      type: string
                                    types:
                                      description: Conversions, as in "size:integer,ok:bool".
                                      type: string
                                    time_key:
                                      description: The field that holds the time.
                                      type: string
                                    time_type:
                                      description: string, unixtime, float or mixed.
                                      type: string
                                    utc:
                                      description: Read times as UTC.
                                      type: boolean
                                    local_time:
                                      description: Meant to read times as local.
                                      type: boolean
                                    estimate_current_event:
                                      description: Use the current time for a record that has none.
                                      type: boolean
                                    null_empty_string:
                                      description: Turn empty strings into null.
                                      type: boolean
                                    null_value_pattern:
                                      description: Turn values that fit this into null.
                                      type: string
                                    grok_pattern:
                                      description: A single grok pattern.
                                      type: string
                                    grok_failure_key:
                                      description: The key that says why no grok pattern fitted.
                                      type: string
                                    grok_name_key:
                                      description: The key for the fitting grok pattern's name.
                                      type: string
                                    multiline_start_regexp:
                                      description: The first line of a record, for multiline_grok.
                                      type: string
                                    format_name:
                                      description: The name to report when this format fits.
                                      type: string
                                    grok_patterns:
                                      description: Grok patterns, tried in order.
                                      type: array
                                      items:
                                        description: One grok pattern.
                                        type: object
                                        required:
                                          - pattern
                                        properties:
                                          time_format:
                                            description: The strptime format of the time.
                                            type: string
                                          timezone:
                                            description: The zone of times that name none.
                                            type: string
                                          keep_time_key:
                                            description: Keep the time field in the record.
                                            type: boolean
                                          name:
                                            description: The name to report when this pattern fits.
                                            type: string
                                          pattern:
                                            description: The grok pattern.
                                            type: string
                                          time_key:
                                            description: The field that holds the time.
                                            type: string
                              grok_patterns:
                                description: Grok patterns, tried in order.
                                type: array
                                items:
                                  description: One grok pattern. See spec.globalFilters.parser.parse.patterns.grok_patterns.
                                  type: object
                                  required:
                                    - pattern
                                  properties:
                                    time_format:
                                      type: string
                                    timezone:
                                      type: string
                                    keep_time_key:
                                      type: boolean
                                    name:
                                      type: string
                                    pattern:
                                      type: string
                                    time_key:
                                      type: string
                          parsers:
                            description: Removed. Use parse.
                            type: array
                            items:
                              description: A parser. See spec.globalFilters.parser.parse.
                              type: object
                              properties:
                                custom_pattern_path:
                                  type: object
                                  properties:
                                    value:
                                      type: string
                                    valueFrom:
                                      type: object
                                      properties:
                                        secretKeyRef:
                                          type: object
                                          required:
                                            - key
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                            key:
                                              type: string
                                            optional:
                                              type: boolean
                                    mountFrom:
                                      type: object
                                      properties:
                                        secretKeyRef:
                                          type: object
                                          required:
                                            - key
                                          properties:
                                            name:
                                              type: string
                                              default: ""
                                            key:
                                              type: string
                                            optional:
                                              type: boolean
                                time_format:
                                  type: string
                                timezone:
                                  type: string
                                keep_time_key:
                                  type: boolean
                                type:
                                  type: string
                                format:
                                  type: string
                                expression:
                                  type: string
                                types:
                                  type: string
                                time_key:
                                  type: string
                                time_type:
                                  type: string
                                utc:
                                  type: boolean
                                local_time:
                                  type: boolean
                                estimate_current_event:
                                  type: boolean
                                null_empty_string:
                                  type: boolean
                                null_value_pattern:
                                  type: string
                                grok_pattern:
                                  type: string
                                grok_failure_key:
                                  type: string
                                grok_name_key:
                                  type: string
                                multiline_start_regexp:
                                  type: string
                                keys:
                                  type: string
                                delimiter:
                                  type: string
                                delimiter_pattern:
                                  type: string
                                label_delimiter:
                                  type: string
                                format_key:
                                  type: string
                                format_firstline:
                                  type: string
                                multiline:
                                  type: array
                                  items:
                                    type: string
                                patterns:
                                  type: array
                                  items:
                                    type: object
                                    properties:
                                      custom_pattern_path:
                                        type: object
                                        properties:
                                          value:
                                            type: string
                                          valueFrom:
                                            type: object
                                            properties:
                                              secretKeyRef:
                                                type: object
                                                required:
                                                  - key
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                                  key:
                                                    type: string
                                                  optional:
                                                    type: boolean
                                          mountFrom:
                                            type: object
                                            properties:
                                              secretKeyRef:
                                                type: object
                                                required:
                                                  - key
                                                properties:
                                                  name:
                                                    type: string
                                                    default: ""
                                                  key:
                                                    type: string
                                                  optional:
                                                    type: boolean
                                      time_format:
                                        type: string
                                      timezone:
                                        type: string
                                      keep_time_key:
                                        type: boolean
                                      type:
                                        type: string
                                      format:
                                        type: string
                                      expression:
                                        type: string
                                      types:
                                        type: string
                                      time_key:
                                        type: string
                                      time_type:
                                        type: string
                                      utc:
                                        type: boolean
                                      local_time:
                                        type: boolean
                                      estimate_current_event:
                                        type: boolean
                                      null_empty_string:
                                        type: boolean
                                      null_value_pattern:
                                        type: string
                                      grok_pattern:
                                        type: string
                                      grok_failure_key:
                                        type: string
                                      grok_name_key:
                                        type: string
                                      multiline_start_regexp:
                                        type: string
                                      format_name:
                                        type: string
                                      grok_patterns:
                                        type: array
                                        items:
                                          type: object
                                          required:
                                            - pattern
                                          properties:
                                            time_format:
                                              type: string
                                            timezone:
                                              type: string
                                            keep_time_key:
                                              type: boolean
                                            name:
                                              type: string
                                            pattern:
                                              type: string
                                            time_key:
                                              type: string
                                grok_patterns:
                                  type: array
                                  items:
                                    type: object
                                    required:
                                      - pattern
                                    properties:
                                      time_format:
                                        type: string
                                      timezone:
                                        type: string
                                      keep_time_key:
                                        type: boolean
                                      name:
                                        type: string
                                      pattern:
                                        type: string
                                      time_key:
                                        type: string
                          key_name:
                            description: The field to parse. Defaults to the log line.
                            type: string
                          reserve_data:
                            description: Keep the other fields of the record.
                            type: boolean
                          reserve_time:
                            description: Keep the time of the record.
                            type: boolean
                          remove_key_name_field:
                            description: Remove the field once it is parsed.
                            type: boolean
                          replace_invalid_sequence:
                            description: Replace invalid bytes and parse again.
                            type: boolean
                          inject_key_prefix:
                            description: A prefix for the parsed keys.
                            type: string
                          hash_value_field:
                            description: Put the parsed fields under this key.
                            type: string
                          emit_invalid_record_to_error:
                            description: Also send records that do not parse to the error output.
                            type: boolean
                      prometheus:
                        description: Makes metrics from records.
                        type: object
                        properties:
                          metrics:
                            description: The metrics to export.
                            type: array
                            items:
                              description: One metric.
                              type: object
                              required:
                                - name
                                - type
                                - desc
                              properties:
                                name:
                                  description: Its name, which all Flows share.
                                  type: string
                                type:
                                  description: counter, gauge, summary or histogram.
                                  type: string
                                desc:
                                  description: Its help text.
                                  type: string
                                key:
                                  description: The field that holds the value.
                                  type: string
                                buckets:
                                  description: The bounds of a histogram, with commas between.
                                  type: string
                                labels:
                                  description: Label values by name.
                                  type: object
                                  additionalProperties:
                                    type: string
                          labels:
                            description: Label values by name.
                            type: object
                            additionalProperties:
                              type: string
                      raw:
                        description: Any filter, in Fluentd syntax. The Logging must set enableRawFluentdFilter.
                        type: object
                        properties:
                          config:
                            description: What goes inside <filter>, with @type.
                            type: string
                      record_modifier:
                        description: Adds, rewrites and removes fields.
                        type: object
                        properties:
                          prepare_value:
                            description: Ruby that runs once at the start.
                            type: string
                          replaces:
                            description: Replacements inside fields.
                            type: array
                            items:
                              description: One replacement.
                              type: object
                              required:
                                - key
                                - expression
                                - replace
                              properties:
                                key:
                                  description: The field to change.
                                  type: string
                                expression:
                                  description: The regular expression to look for.
                                  type: string
                                replace:
                                  description: What takes its place.
                                  type: string
                          records:
                            description: The fields to set. ${…} is Ruby.
                            type: array
                            items:
                              description: Values by key.
                              type: object
                              additionalProperties:
                                type: string
                          char_encoding:
                            description: An encoding to set, or "from:to" to convert.
                            type: string
                          remove_keys:
                            description: The keys to remove, with commas between.
                            type: string
                          whitelist_keys:
                            description: The only keys to keep, with commas between.
                            type: string
                      record_transformer:
                        description: Adds, changes and removes fields.
                        type: object
                        properties:
                          enable_ruby:
                            description: Read ${…} in records as Ruby.
                            type: boolean
                          records:
                            description: The fields to set.
                            type: array
                            items:
                              description: Values by key.
                              type: object
                              additionalProperties:
                                type: string
                          auto_typecast:
                            description: Keep the type of a value that is a single placeholder.
                            type: boolean
                          remove_keys:
                            description: The keys to remove, with commas between.
                            type: string
                          renew_record:
                            description: Start from an empty record.
                            type: boolean
                          keep_keys:
                            description: The keys to keep with renew_record.
                            type: string
                          renew_time_key:
                            description: The field whose Unix time becomes the time of the record.
                            type: string
                      stdout:
                        description: Prints each record to the aggregator's log.
                        type: object
                        properties:
                          output_type:
                            description: The formatter, such as json or hash.
                            type: string
                      tag_normaliser:
                        description: Gives each record a tag made from its Kubernetes metadata.
                        type: object
                        properties:
                          match_tag:
                            description: The tags of the records to take.
                            type: string
                          format:
                            description: The new tag. It must not fit match_tag.
                            type: string
                      throttle:
                        description: Limits the rate of records in each group.
                        type: object
                        properties:
                          group_key:
                            description: The fields that make a group.
                            type: string
                          group_bucket_period_s:
                            description: The period, in seconds.
                            type: integer
                          group_bucket_limit:
                            description: The most records in a period.
                            type: integer
                          group_drop_logs:
                            description: Drop the records past the limit.
                            type: boolean
                          group_reset_rate_s:
                            description: The rate below which a limited group resumes.
                            type: integer
                          group_warning_delay_s:
                            description: Seconds between warnings.
                            type: integer
                      useragent:
                        description: Parses a User-Agent header.
                        type: object
                        properties:
                          key_name:
                            description: The field that holds the header.
                            type: string
                          out_key:
                            description: The key for the result.
                            type: string
                          delete_key:
                            description: Remove the header afterwards.
                            type: boolean
                          flatten:
                            description: Write flat keys instead of an object.
                            type: boolean
                defaultFlow:
                  description: Takes the records that no Flow or ClusterFlow matched.
                  type: object
                  properties:
                    filters:
                      description: The filters that records pass through, in order.
                      type: array
                      items:
                        description: One filter. Set exactly one of its fields. See spec.globalFilters.
                        type: object
                        properties:
                          concat:
                            type: object
                            properties:
                              timeout_label:
                                type: string
                              key:
                                type: string
                              separator:
                                type: string
                              n_lines:
                                type: integer
                              multiline_start_regexp:
                                type: string
                              multiline_end_regexp:
                                type: string
                              continuous_line_regexp:
                                type: string
                              stream_identity_key:
                                type: string
                              flush_interval:
                                type: integer
                              use_first_timestamp:
                                type: boolean
                              partial_key:
                                type: string
                              partial_value:
                                type: string
                              keep_partial_key:
                                type: boolean
                              use_partial_metadata:
                                type: string
                              keep_partial_metadata:
                                type: string
                              partial_metadata_format:
                                type: string
                              use_partial_cri_logtag:
                                type: boolean
                              partial_cri_logtag_key:
                                type: string
                              partial_cri_stream_key:
                                type: string
                          dedot:
                            type: object
                            properties:
                              de_dot_nested:
                                type: boolean
                              de_dot_separator:
                                type: string
                          detectExceptions:
                            type: object
                            properties:
                              match_tag:
                                type: string
                              remove_tag_prefix:
                                type: string
                              message:
                                type: string
                              languages:
                                type: array
                                items:
                                  type: string
                              multiline_flush_interval:
                                type: string
                              max_lines:
                                type: integer
                              max_bytes:
                                type: integer
                              stream:
                                type: string
                              force_line_breaks:
                                type: boolean
                          elasticsearch_genid:
                            type: object
                            properties:
                              hash_id_key:
                                type: string
                              hash_type:
                                type: string
                              use_record_as_seed:
                                type: boolean
                              use_entire_record:
                                type: boolean
                              record_keys:
                                type: string
                              separator:
                                type: string
                              include_tag_in_seed:
                                type: boolean
                              include_time_in_seed:
                                type: boolean
                          geoip:
                            type: object
                            properties:
                              geoip_database:
                                type: string
                              geoip2_database:
                                type: string
                              geoip_lookup_keys:
                                type: string
                              backend_library:
                                type: string
                              skip_adding_null_record:
                                type: boolean
                              records:
                                type: array
                                items:
                                  type: object
                                  additionalProperties:
                                    type: string
                          grep:
                            type: object
                            properties:
                              regexp:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - pattern
                                  properties:
                                    key:
                                      type: string
                                    pattern:
                                      type: string
                              exclude:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - pattern
                                  properties:
                                    key:
                                      type: string
                                    pattern:
                                      type: string
                              or:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    regexp:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - key
                                          - pattern
                                        properties:
                                          key:
                                            type: string
                                          pattern:
                                            type: string
                                    exclude:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - key
                                          - pattern
                                        properties:
                                          key:
                                            type: string
                                          pattern:
                                            type: string
                              and:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    regexp:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - key
                                          - pattern
                                        properties:
                                          key:
                                            type: string
                                          pattern:
                                            type: string
                                    exclude:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - key
                                          - pattern
                                        properties:
                                          key:
                                            type: string
                                          pattern:
                                            type: string
                          kube_events_timestamp:
                            type: object
                            properties:
                              timestamp_fields:
                                type: array
                                items:
                                  type: string
                              mapped_time_key:
                                type: string
                          parser:
                            type: object
                            properties:
                              parse:
                                type: object
                                properties:
                                  custom_pattern_path:
                                    type: object
                                    properties:
                                      value:
                                        type: string
                                      valueFrom:
                                        type: object
                                        properties:
                                          secretKeyRef:
                                            type: object
                                            required:
                                              - key
                                            properties:
                                              name:
                                                type: string
                                                default: ""
                                              key:
                                                type: string
                                              optional:
                                                type: boolean
                                      mountFrom:
                                        type: object
                                        properties:
                                          secretKeyRef:
                                            type: object
                                            required:
                                              - key
                                            properties:
                                              name:
                                                type: string
                                                default: ""
                                              key:
                                                type: string
                                              optional:
                                                type: boolean
                                  time_format:
                                    type: string
                                  timezone:
                                    type: string
                                  keep_time_key:
                                    type: boolean
                                  type:
                                    type: string
                                  format:
                                    type: string
                                  expression:
                                    type: string
                                  types:
                                    type: string
                                  time_key:
                                    type: string
                                  time_type:
                                    type: string
                                  utc:
                                    type: boolean
                                  local_time:
                                    type: boolean
                                  estimate_current_event:
                                    type: boolean
                                  null_empty_string:
                                    type: boolean
                                  null_value_pattern:
                                    type: string
                                  grok_pattern:
                                    type: string
                                  grok_failure_key:
                                    type: string
                                  grok_name_key:
                                    type: string
                                  multiline_start_regexp:
                                    type: string
                                  keys:
                                    type: string
                                  delimiter:
                                    type: string
                                  delimiter_pattern:
                                    type: string
                                  label_delimiter:
                                    type: string
                                  format_key:
                                    type: string
                                  format_firstline:
                                    type: string
                                  multiline:
                                    type: array
                                    items:
                                      type: string
                                  patterns:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        custom_pattern_path:
                                          type: object
                                          properties:
                                            value:
                                              type: string
                                            valueFrom:
                                              type: object
                                              properties:
                                                secretKeyRef:
                                                  type: object
                                                  required:
                                                    - key
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                                    key:
                                                      type: string
                                                    optional:
                                                      type: boolean
                                            mountFrom:
                                              type: object
                                              properties:
                                                secretKeyRef:
                                                  type: object
                                                  required:
                                                    - key
                                                  properties:
                                                    name:
                                                      type: string
                                                      default: ""
                                                    key:
                                                      type: string
                                                    optional:
                                                      type: boolean
                                        time_format:
                                          type: string
                                        timezone:
                                          type: string
                                        keep_time_key:
                                          type: boolean
                                        type:
                                          type: string
                                        format:
                                          type: string
                                        expression:
                                          type: string
                                        types:
                                          type: string
                                        time_key:
                                          type: string
                                        time_type:
                                          type: string
                                        utc:
                                          type: boolean
                                        local_time:
                                          type: boolean
                                        estimate_current_event:
                                          type: boolean
                                        null_empty_string:
                                          type: boolean
                                        null_value_pattern:
                                          type: string
                                        grok_pattern:
                                          type: string
                                        grok_failure_key:
                                          type: string
                                        grok_name_key:
                                          type: string
                                        multiline_start_regexp:
                                          type: string
                                        format_name:
                                          type: string
                                        grok_patterns:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                              - pattern
                                            properties:
                                              time_format:
                                                type: string
                                              timezone:
                                                type: string
                                              keep_time_key:
                                                type: boolean
                                              name:
                                                type: string
                                              pattern:
                                                type: string
                                              time_key:
                                                type: string
                                  grok_patterns:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - pattern
                                      properties:
                                        time_format:
                                          type: string
                                        timezone:
                                          type: string
                                        keep_time_key:
                                          type: boolean
                                        name:
                                          type: string
                                        pattern:
                                          type: string
                                        time_key:
                                          type: string
                              parsers:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    custom_pattern_path:
                                      type: object
                                      properties:
                                        value:
                                          type: string
                                        valueFrom:
                                          type: object
                                          properties:
                                            secretKeyRef:
                                              type: object
                                              required:
                                                - key
                                              properties:
                                                name:
                                                  type: string
                                                  default: ""
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                        mountFrom:
                                          type: object
                                          properties:
                                            secretKeyRef:
                                              type: object
                                              required:
                                                - key
                                              properties:
                                                name:
                                                  type: string
                                                  default: ""
                                                key:
                                                  type: string
                                                optional:
                                                  type: boolean
                                    time_format:
                                      type: string
                                    timezone:
                                      type: string
                                    keep_time_key:
                                      type: boolean
                                    type:
                                      type: string
                                    format:
                                      type: string
                                    expression:
                                      type: string
                                    types:
                                      type: string
                                    time_key:
                                      type: string
                                    time_type:
                                      type: string
                                    utc:
                                      type: boolean
                                    local_time:
                                      type: boolean
                                    estimate_current_event:
                                      type: boolean
                                    null_empty_string:
                                      type: boolean
                                    null_value_pattern:
                                      type: string
                                    grok_pattern:
                                      type: string
                                    grok_failure_key:
                                      type: string
                                    grok_name_key:
                                      type: string
                                    multiline_start_regexp:
                                      type: string
                                    keys:
                                      type: string
                                    delimiter:
                                      type: string
                                    delimiter_pattern:
                                      type: string
                                    label_delimiter:
                                      type: string
                                    format_key:
                                      type: string
                                    format_firstline:
                                      type: string
                                    multiline:
                                      type: array
                                      items:
                                        type: string
                                    patterns:
                                      type: array
                                      items:
                                        type: object
                                        properties:
                                          custom_pattern_path:
                                            type: object
                                            properties:
                                              value:
                                                type: string
                                              valueFrom:
                                                type: object
                                                properties:
                                                  secretKeyRef:
                                                    type: object
                                                    required:
                                                      - key
                                                    properties:
                                                      name:
                                                        type: string
                                                        default: ""
                                                      key:
                                                        type: string
                                                      optional:
                                                        type: boolean
                                              mountFrom:
                                                type: object
                                                properties:
                                                  secretKeyRef:
                                                    type: object
                                                    required:
                                                      - key
                                                    properties:
                                                      name:
                                                        type: string
                                                        default: ""
                                                      key:
                                                        type: string
                                                      optional:
                                                        type: boolean
                                          time_format:
                                            type: string
                                          timezone:
                                            type: string
                                          keep_time_key:
                                            type: boolean
                                          type:
                                            type: string
                                          format:
                                            type: string
                                          expression:
                                            type: string
                                          types:
                                            type: string
                                          time_key:
                                            type: string
                                          time_type:
                                            type: string
                                          utc:
                                            type: boolean
                                          local_time:
                                            type: boolean
                                          estimate_current_event:
                                            type: boolean
                                          null_empty_string:
                                            type: boolean
                                          null_value_pattern:
                                            type: string
                                          grok_pattern:
                                            type: string
                                          grok_failure_key:
                                            type: string
                                          grok_name_key:
                                            type: string
                                          multiline_start_regexp:
                                            type: string
                                          format_name:
                                            type: string
                                          grok_patterns:
                                            type: array
                                            items:
                                              type: object
                                              required:
                                                - pattern
                                              properties:
                                                time_format:
                                                  type: string
                                                timezone:
                                                  type: string
                                                keep_time_key:
                                                  type: boolean
                                                name:
                                                  type: string
                                                pattern:
                                                  type: string
                                                time_key:
                                                  type: string
                                    grok_patterns:
                                      type: array
                                      items:
                                        type: object
                                        required:
                                          - pattern
                                        properties:
                                          time_format:
                                            type: string
                                          timezone:
                                            type: string
                                          keep_time_key:
                                            type: boolean
                                          name:
                                            type: string
                                          pattern:
                                            type: string
                                          time_key:
                                            type: string
                              key_name:
                                type: string
                              reserve_data:
                                type: boolean
                              reserve_time:
                                type: boolean
                              remove_key_name_field:
                                type: boolean
                              replace_invalid_sequence:
                                type: boolean
                              inject_key_prefix:
                                type: string
                              hash_value_field:
                                type: string
                              emit_invalid_record_to_error:
                                type: boolean
                          prometheus:
                            type: object
                            properties:
                              metrics:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - name
                                    - type
                                    - desc
                                  properties:
                                    name:
                                      type: string
                                    type:
                                      type: string
                                    desc:
                                      type: string
                                    key:
                                      type: string
                                    buckets:
                                      type: string
                                    labels:
                                      type: object
                                      additionalProperties:
                                        type: string
                              labels:
                                type: object
                                additionalProperties:
                                  type: string
                          raw:
                            type: object
                            properties:
                              config:
                                type: string
                          record_modifier:
                            type: object
                            properties:
                              prepare_value:
                                type: string
                              replaces:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - expression
                                    - replace
                                  properties:
                                    key:
                                      type: string
                                    expression:
                                      type: string
                                    replace:
                                      type: string
                              records:
                                type: array
                                items:
                                  type: object
                                  additionalProperties:
                                    type: string
                              char_encoding:
                                type: string
                              remove_keys:
                                type: string
                              whitelist_keys:
                                type: string
                          record_transformer:
                            type: object
                            properties:
                              enable_ruby:
                                type: boolean
                              records:
                                type: array
                                items:
                                  type: object
                                  additionalProperties:
                                    type: string
                              auto_typecast:
                                type: boolean
                              remove_keys:
                                type: string
                              renew_record:
                                type: boolean
                              keep_keys:
                                type: string
                              renew_time_key:
                                type: string
                          stdout:
                            type: object
                            properties:
                              output_type:
                                type: string
                          tag_normaliser:
                            type: object
                            properties:
                              match_tag:
                                type: string
                              format:
                                type: string
                          throttle:
                            type: object
                            properties:
                              group_key:
                                type: string
                              group_bucket_period_s:
                                type: integer
                              group_bucket_limit:
                                type: integer
                              group_drop_logs:
                                type: boolean
                              group_reset_rate_s:
                                type: integer
                              group_warning_delay_s:
                                type: integer
                          useragent:
                            type: object
                            properties:
                              key_name:
                                type: string
                              out_key:
                                type: string
                              delete_key:
                                type: boolean
                              flatten:
                                type: boolean
                    globalOutputRefs:
                      description: The ClusterOutputs that get the records.
                      type: array
                      items:
                        type: string
                    outputRefs:
                      description: The old list of outputs. It delivers nothing. Deprecated. Use localOutputRefs for Outputs and globalOutputRefs for ClusterOutputs.
                      type: array
                      items:
                        type: string
                    flowLabel:
                      description: A Fluentd label, such as @audit, by which other Flows can send records here.
                      type: string
                    includeLabelInRouter:
                      description: Whether the match rules apply. When unset, they do unless flowLabel is set.
                      type: boolean
                errorOutputRef:
                  description: The ClusterOutput for records that a filter or an Output rejects.
                  type: string
                configCheck:
                  description: How a config is tried before it goes live. See spec.fluentd.configCheck.
                  type: object
                  properties:
                    strategy:
                      type: string
                    timeoutSeconds:
                      type: integer
                    labels:
                      type: object
                      additionalProperties:
                        type: string
                flowConfigCheckDisabled:
                  description: Deploys changes without trying them in a check pod.
                  type: boolean
                flowConfigOverride:
                  description: Fluentd config to run in place of all Flows.
                  type: string
                enableRawFluentdFilter:
                  description: Allows the raw filter, which is Fluentd config as text.
                  type: boolean
                enableDockerParserCompatibilityForCRI:
                  description: Puts the lines of CRI containers under log, as Docker does.
                  type: boolean
                enableRecreateWorkloadOnImmutableFieldChange:
                  description: Deletes and recreates a workload when a change cannot be made in place.
                  type: boolean
                clusterDomain:
                  description: The DNS suffix of the cluster. cluster.local. when unset.
                  type: string
                routeConfig:
                  description: How logs from shared collectors reach this Logging.
                  type: object
                  properties:
                    disableLoggingRoute:
                      description: Keeps LoggingRoutes from sending here.
                      type: boolean
                    enableTelemetryControllerRoute:
                      description: Routes by the Telemetry Controller, which Bulkhead does not support.
                      type: boolean
                    tenantLabels:
                      description: Labels for the Telemetry Controller tenant.
                      type: object
                      additionalProperties:
                        type: string
            status:
              description: What the operator found.
              type: object
              properties:
                configCheckResults:
                  description: Whether a config passed its check, by hash.
                  type: object
                  additionalProperties:
                    type: boolean
                fluentdConfigName:
                  description: The FluentdConfig in use.
                  type: string
                syslogNGConfigName:
                  description: The SyslogNGConfig in use.
                  type: string
                watchNamespaces:
                  description: The namespaces whose Flows are taken. * is all of them.
                  type: array
                  items:
                    type: string
                problems:
                  description: What is wrong, each entry with its field.
                  type: array
                  items:
                    type: string
                problemsCount:
                  description: The number of problems.
                  type: integer
                warnings:
                  description: What is allowed and probably not intended.
                  type: array
                  items:
                    type: string
                observedGeneration:
                  description: The generation that this status is about.
                  type: integer
                conditions:
                  description: The state in the standard form, for kubectl wait and GitOps tools.
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - reason
                      - message
                      - lastTransitionTime
                    properties:
                      type:
                        description: Ready, Serving, Delivering or Stalled.
                        type: string
                      status:
                        description: Whether it holds.
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      reason:
                        description: Why, in one word.
                        type: string
                      message:
                        description: Why, in a sentence.
                        type: string
                      lastTransitionTime:
                        description: When the status last changed.
                        type: string
                      observedGeneration:
                        description: The generation that this is about.
                        type: integer
              default:
                observedGeneration: -1
