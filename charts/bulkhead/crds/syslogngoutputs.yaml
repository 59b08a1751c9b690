---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: syslogngoutputs.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Namespaced
  names:
    kind: SyslogNGOutput
    listKind: SyslogNGOutputList
    singular: syslogngoutput
    plural: syslogngoutputs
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
                elasticsearch:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    password:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                elasticsearch-datastream:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    password:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                http:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    password:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                loggly:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    token:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                logscale:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    token:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                    url:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                loki:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    auth:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        tls:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            ca_file:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                mountFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                            cert_file:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                mountFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                            key_file:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                mountFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                mongodb:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    uri:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                openobserve:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    password:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                opentelemetry:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    auth:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        tls:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            ca_file:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                mountFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                            cert_file:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                mountFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                            key_file:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                valueFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                                mountFrom:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    secretKeyRef:
                                      type: object
                                      x-kubernetes-preserve-unknown-fields: true
                                      properties:
                                        name:
                                          type: string
                                          default: ""
                redis:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    auth:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                s3:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    access_key:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                    secret_key:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                splunk_hec_event:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    password:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                    token:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                sumologic-http:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                    collector:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                    url:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        valueFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                        mountFrom:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            secretKeyRef:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                name:
                                  type: string
                                  default: ""
                sumologic-syslog:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                syslog:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    tls:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        ca_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        cert_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        key_file:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                        ca_dir:
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            valueFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
                            mountFrom:
                              type: object
                              x-kubernetes-preserve-unknown-fields: true
                              properties:
                                secretKeyRef:
                                  type: object
                                  x-kubernetes-preserve-unknown-fields: true
                                  properties:
                                    name:
                                      type: string
                                      default: ""
            status:
              description: What the operator found.
              type: object
              properties:
                active:
                  description: The current spec is deployed.
                  type: boolean
                staleSince:
                  description: Since when the current spec of a Flow has not been what runs.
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
