---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: fluentdconfigs.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Namespaced
  names:
    kind: FluentdConfig
    listKind: FluentdConfigList
    singular: fluentdconfig
    plural: fluentdconfigs
    categories:
      - logging-all
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Active
          type: boolean
          jsonPath: .status.active
        - name: Problems
          type: integer
          jsonPath: .status.problemsCount
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: The Fluentd aggregator.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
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
                      description: The old spelling of hostPath. Deprecated. Use hostPath. See spec.bufferStorageVolume.hostPath.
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
                  description: Metrics about the buffer volume. See spec.metrics.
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
                  description: The image of Fluent Bit's buffer metrics sidecar. See spec.image.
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
                        description: See spec.image.imagePullSecrets.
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
                          description: "Not needed: the Job runs on the Fluentd image. See spec.image."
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
                          description: "Not needed: the Job runs on the Fluentd image. See spec.image."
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
                  description: The old name of bufferStorageVolume. Deprecated. Use bufferStorageVolume. See spec.bufferStorageVolume.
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
                  description: The image of that init container. See spec.image.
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
                        description: What is mounted. See spec.bufferStorageVolume.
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
                      description: Its labels and annotations. See spec.serviceAccount.metadata.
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
                  description: "Not needed: Fluentd picks up changes without a reload sidecar. See spec.image."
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
            status:
              description: What the operator found.
              type: object
              properties:
                active:
                  description: The current spec is deployed.
                  type: boolean
                logging:
                  description: The Logging that uses this config.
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
