---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: hosttailers.logging-extensions.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging-extensions.banzaicloud.io
  scope: Namespaced
  names:
    kind: HostTailer
    listKind: HostTailerList
    singular: hosttailer
    plural: hosttailers
  versions:
    - name: v1alpha1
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
          description: Turns files and journals of the nodes into container logs.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Turns files and journals of the nodes into container logs.
              type: object
              properties:
                workloadMetaOverrides:
                  description: Labels and annotations for the pods.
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
                workloadOverrides:
                  description: Changes to the pods.
                  type: object
                  properties:
                    containers:
                      description: Changes to containers, by name.
                      type: array
                      items:
                        type: object
                        properties:
                          name:
                            description: The name of the container.
                            type: string
                          image:
                            description: The image, with its tag.
                            type: string
                          pullPolicy:
                            description: Always, IfNotPresent or Never.
                            type: string
                          command:
                            description: The command to run.
                            type: array
                            items:
                              type: string
                          resources:
                            description: The CPU and memory requests and limits of the container.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          securityContext:
                            description: The security context of the container.
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          livenessProbe:
                            description: The liveness probe of the container.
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
                            description: The readiness probe of the container.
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
                          volumeMounts:
                            description: More volumes for the container to mount.
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                    initContainers:
                      description: Changes to init containers, by name.
                      type: array
                      items:
                        description: See spec.workloadOverrides.containers.
                        type: object
                        properties:
                          name:
                            type: string
                          image:
                            type: string
                          pullPolicy:
                            type: string
                          command:
                            type: array
                            items:
                              type: string
                          resources:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          securityContext:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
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
                          volumeMounts:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                    volumes:
                      description: More volumes.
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
                    priorityClassName:
                      description: The PriorityClass of the pods.
                      type: string
                    serviceAccountName:
                      description: The ServiceAccount of the pods.
                      type: string
                    securityContext:
                      description: The security context of the pods.
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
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
                enableRecreateWorkloadOnImmutableFieldChange:
                  description: Deletes and recreates the DaemonSet when a change cannot be made in place.
                  type: boolean
                fileTailers:
                  description: The files to follow.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      image:
                        description: The image of the tailer.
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
                              description: See spec.workloadOverrides.imagePullSecrets.
                              type: object
                              properties:
                                name:
                                  type: string
                                  default: ""
                      containerOverrides:
                        description: Changes to the tailer's container. See spec.workloadOverrides.containers.
                        type: object
                        properties:
                          name:
                            type: string
                          image:
                            type: string
                          pullPolicy:
                            type: string
                          command:
                            type: array
                            items:
                              type: string
                          resources:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          securityContext:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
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
                          volumeMounts:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                      name:
                        description: The name of the tailer, and of its container.
                        type: string
                      disabled:
                        description: Leaves this tailer out.
                        type: boolean
                      verbose:
                        description: Prints Fluent Bit's own log too.
                        type: boolean
                      path:
                        description: The file on the node, or a glob.
                        type: string
                      read_from_head:
                        description: Reads a file that has no saved position from its start.
                        type: boolean
                      buffer_chunk_size:
                        description: The first size of the buffer for each file.
                        type: string
                      buffer_max_size:
                        description: The largest size of that buffer, and so the longest line.
                        type: string
                      skip_long_lines:
                        description: On skips a line that is too long. Off stops reading its file.
                        type: string
                systemdTailers:
                  description: The journals to follow.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      image:
                        description: The image of the tailer. See spec.fileTailers.image.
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
                      containerOverrides:
                        description: Changes to the tailer's container. See spec.workloadOverrides.containers.
                        type: object
                        properties:
                          name:
                            type: string
                          image:
                            type: string
                          pullPolicy:
                            type: string
                          command:
                            type: array
                            items:
                              type: string
                          resources:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
                          securityContext:
                            type: object
                            x-kubernetes-preserve-unknown-fields: true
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
                          volumeMounts:
                            type: array
                            items:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                      name:
                        description: The name of the tailer, and of its container.
                        type: string
                      disabled:
                        description: Leaves this tailer out.
                        type: boolean
                      verbose:
                        description: Prints Fluent Bit's own log too.
                        type: boolean
                      path:
                        description: The journal's folder on the node.
                        type: string
                      systemdFilter:
                        description: The only unit to read, such as kubelet.service.
                        type: string
                      maxEntries:
                        description: The most entries to read in one go.
                        type: integer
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
