# The rules of the chart's roles. `because` is for docs/reference/permissions.md, which `npm run generate` makes from this.

# The operator's, in every namespace.
everywhere:
  - because: They are its input
    apiGroups: [logging.banzaicloud.io]
    resources:
      - loggings
      - flows
      - clusterflows
      - outputs
      - clusteroutputs
      - fluentdconfigs
      - fluentbitagents
      - loggingroutes
      - syslogngconfigs
      - syslogngflows
      - syslogngclusterflows
      - syslogngoutputs
      - syslogngclusteroutputs
      - axosyslogs
    verbs: &read [get, list, watch]
  - because: They are its input
    apiGroups: [logging-extensions.banzaicloud.io]
    resources: [hosttailers, eventtailers]
    verbs: *read
  - because: It says how each resource does
    apiGroups: [logging.banzaicloud.io]
    resources:
      - loggings/status
      - flows/status
      - clusterflows/status
      - outputs/status
      - clusteroutputs/status
      - fluentdconfigs/status
      - fluentbitagents/status
      - loggingroutes/status
      - syslogngconfigs/status
      - syslogngflows/status
      - syslogngclusterflows/status
      - syslogngoutputs/status
      - syslogngclusteroutputs/status
      - axosyslogs/status
    verbs: [patch]
  - because: It says how each resource does
    apiGroups: [logging-extensions.banzaicloud.io]
    resources: [hosttailers/status, eventtailers/status]
    verbs: [patch]
  - because: A takeover removes kube-logging's finalizers
    apiGroups: [logging.banzaicloud.io]
    resources: [loggings]
    verbs: [patch]
  - because: Namespace selectors, and the container runtime's log format
    apiGroups: ['']
    resources: [namespaces, nodes]
    verbs: *read
  - because: A spec in any namespace can refer to one
    apiGroups: ['']
    resources: [secrets]
    verbs: *read
  - because: It reports problems, and reads why a pod cannot be made
    apiGroups: ['']
    resources: [events]
    verbs: [create, list]
  - because: &watched It watches what it has made
    apiGroups: ['']
    resources: [configmaps, services, serviceaccounts, pods, persistentvolumeclaims]
    verbs: *read
  - because: *watched
    apiGroups: [apps]
    resources: [statefulsets, daemonsets]
    verbs: *read
  - because: *watched
    apiGroups: [batch]
    resources: [jobs]
    verbs: *read
  - because: *watched
    apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: *read
  - because: *watched
    apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors, prometheusrules]
    verbs: *read
  - because: *watched
    apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings, clusterroles, clusterrolebindings]
    verbs: *read

# The operator's, in rbac.writeNamespaces, or else everywhere.
workloads:
  - because: Fluentd, Fluent Bit, their config, and check pods
    apiGroups: ['']
    resources: [secrets, configmaps, services, serviceaccounts, pods, persistentvolumeclaims]
    verbs: &write [create, patch, delete]
  - because: Fluentd, Fluent Bit and tailers
    apiGroups: [apps]
    resources: [statefulsets, daemonsets]
    verbs: *write
  - because: It drains the volume of a removed replica
    apiGroups: [batch]
    resources: [jobs]
    verbs: *write
  - because: A Logging can ask for one
    apiGroups: [policy]
    resources: [poddisruptionbudgets]
    verbs: *write
  - because: A Logging or an agent can ask for them
    apiGroups: [monitoring.coreos.com]
    resources: [servicemonitors, prometheusrules]
    verbs: *write
  - because: It grants OpenShift's constraints. It has no `escalate` or `bind`
    apiGroups: [rbac.authorization.k8s.io]
    resources: [roles, rolebindings]
    verbs: *write
  - because: Only to grant them, with `createOpenShiftSCC`
    apiGroups: [security.openshift.io]
    resources: [securitycontextconstraints]
    resourceNames: [anyuid, privileged, nonroot-v2]
    verbs: [use]
  - because: It gives a check pod config to try, and hears the verdicts
    apiGroups: ['']
    resources: [pods/attach]
    verbs: [get, create]
  - because: Why a collector cannot send
    apiGroups: ['']
    resources: [pods/log]
    verbs: [get]
  - because: Fluentd's reports, where a pod's address is out of reach
    apiGroups: ['']
    resources: [pods/proxy]
    verbs: [get]

# The operator's, without rbac.writeNamespaces. It then also holds all that it grants.
granting:
  - because: It makes the roles of collectors and event tailers
    apiGroups: [rbac.authorization.k8s.io]
    resources: [clusterroles, clusterrolebindings]
    verbs: *write

# The operator's, with rbac.writeNamespaces or the webhook.
reviews:
  - because: It asks whether a collector has its role, and whether the author of a resource may read its Secrets
    apiGroups: [authorization.k8s.io]
    resources: [subjectaccessreviews]
    verbs: [create]

# The operator's, in its own namespace.
election:
  - because: Leader election. A rule for `create` cannot name an object
    apiGroups: [coordination.k8s.io]
    resources: [leases]
    verbs: [create]
  - because: Leader election
    apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [logging-operator.logging.banzaicloud.io]
    verbs: [get, patch]

webhookSecret:
  - because: It makes and renews the certificate and the token
    apiGroups: ['']
    resources: [secrets]
    verbs: [get, patch]

webhookConfiguration:
  - because: It tells the API server the certificate and the token
    apiGroups: [admissionregistration.k8s.io]
    resources: [validatingwebhookconfigurations]
    verbs: [get, patch]

collectors:
  - because: Fluent Bit adds a pod's labels to its records
    apiGroups: ['']
    resources: [pods, namespaces]
    verbs: *read

nodeProxy:
  - because: Fluent Bit asks the kubelet, with `Use_Kubelet`
    apiGroups: ['']
    resources: [nodes, nodes/proxy]
    verbs: *read

eventTailers:
  - because: The event tailer prints them
    apiGroups: ['', events.k8s.io]
    resources: [events]
    verbs: *read
