---
# Generated from src/api by `npm run generate`. Do not edit.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: loggingroutes.logging.banzaicloud.io
  annotations:
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
    helm.sh/resource-policy: keep
    kustomize.toolkit.fluxcd.io/prune: disabled
spec:
  group: logging.banzaicloud.io
  scope: Cluster
  names:
    kind: LoggingRoute
    listKind: LoggingRouteList
    singular: loggingroute
    plural: loggingroutes
    shortNames:
      - lr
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
        - name: Notices
          type: integer
          jsonPath: .status.noticesCount
        - name: Age
          type: date
          jsonPath: .metadata.creationTimestamp
      schema:
        openAPIV3Schema:
          description: Sends each tenant's logs from shared collectors to its own aggregator.
          type: object
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              description: Sends each tenant's logs from shared collectors to its own aggregator.
              type: object
              required:
                - source
                - targets
              properties:
                source:
                  description: The loggingRef of the Logging whose collectors send.
                  type: string
                targets:
                  description: Selects the Loggings that receive, by their labels.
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
            status:
              description: What the operator found.
              type: object
              properties:
                tenants:
                  description: The Loggings that receive.
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        description: The name of the Logging.
                        type: string
                      namespaces:
                        description: The namespaces whose logs it gets.
                        type: array
                        items:
                          type: string
                notices:
                  description: What is worth knowing and is no problem.
                  type: array
                  items:
                    type: string
                noticesCount:
                  description: The number of notices.
                  type: integer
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
