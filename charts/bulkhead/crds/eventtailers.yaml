---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: eventtailers.logging-extensions.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging-extensions.banzaicloud.io
  scope: Cluster
  names:
    kind: EventTailer
    listKind: EventTailerList
    singular: eventtailer
    plural: eventtailers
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
          description: Turns Kubernetes events into container logs.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Turns Kubernetes events into container logs.
              type: object
              required:
                - controlNamespace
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
                controlNamespace:
                  description: Where the tailer runs.
                  type: string
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: This cannot change. Delete the resource and create it again.
                positionVolume:
                  description: The volume that remembers the last event that was printed.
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
                      description: The old spelling of hostPath. Deprecated. Use hostPath. See spec.positionVolume.hostPath.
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
