---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: syslogngconfigs.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Namespaced
  names:
    kind: SyslogNGConfig
    listKind: SyslogNGConfigList
    singular: syslogngconfig
    plural: syslogngconfigs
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
          description: A part of a syslog-ng setup, which Bulkhead does not run.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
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
