---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: fluentbitagents.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Cluster
  names:
    kind: FluentbitAgent
    listKind: FluentbitAgentList
    singular: fluentbitagent
    plural: fluentbitagents
    categories:
      - logging-all
  versions:
    - name: v1beta1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Problems
          type: integer
          jsonPath: .status.problemsCount
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: Fluent Bit collectors, one on each node.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Fluent Bit collectors, one on each node.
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
                              description: Some key matches the pattern. See spec.filterModify.conditions.Key_exists.
                              type: object
                              properties:
                                key:
                                  type: string
                            No_key_matches:
                              description: No key matches the pattern. See spec.filterModify.conditions.Key_exists.
                              type: object
                              properties:
                                key:
                                  type: string
                            Key_value_equals:
                              description: The key has this value. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Key_value_does_not_equal:
                              description: The key has another value. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Key_value_matches:
                              description: The key's value matches the pattern. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Key_value_does_not_match:
                              description: The key's value does not match the pattern. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Matching_keys_have_matching_values:
                              description: All matching keys have matching values. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Matching_keys_do_not_have_matching_values:
                              description: Not all matching keys have matching values. See spec.filterModify.conditions.Key_does_not_exist.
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
                              description: Sets a key, whether it is there or not. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Add:
                              description: Sets a key that is not there. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Remove:
                              description: Removes a key. See spec.filterModify.conditions.Key_exists.
                              type: object
                              properties:
                                key:
                                  type: string
                            Remove_wildcard:
                              description: Removes the keys that fit a wildcard. See spec.filterModify.conditions.Key_exists.
                              type: object
                              properties:
                                key:
                                  type: string
                            Remove_regex:
                              description: Removes the keys that match a regular expression. See spec.filterModify.conditions.Key_exists.
                              type: object
                              properties:
                                key:
                                  type: string
                            Rename:
                              description: Renames a key, unless the new name is taken. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Hard_rename:
                              description: Renames a key, over any that has the new name. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Copy:
                              description: Copies a key, unless the new name is taken. See spec.filterModify.conditions.Key_does_not_exist.
                              type: object
                              properties:
                                key:
                                  type: string
                                value:
                                  type: string
                            Hard_copy:
                              description: Copies a key, over any that has the new name. See spec.filterModify.conditions.Key_does_not_exist.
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
                      description: The image of the reload sidecar. See spec.image.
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
                  description: The volume that keeps the position in each log file. See spec.bufferStorageVolume.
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
                  description: The old spelling of positiondb. Deprecated. Use positiondb. See spec.bufferStorageVolume.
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
            status:
              description: What the operator found.
              type: object
              properties:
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
