/** Where the API server keeps each kind that Bulkhead reads or writes. */

const logging = 'logging.banzaicloud.io/v1beta1';
const extensions = 'logging-extensions.banzaicloud.io/v1alpha1';
const rbac = 'rbac.authorization.k8s.io/v1';
const monitoring = 'monitoring.coreos.com/v1';

export const kinds = {
  Logging: { apiVersion: logging, plural: 'loggings' },
  Flow: { apiVersion: logging, plural: 'flows' },
  ClusterFlow: { apiVersion: logging, plural: 'clusterflows' },
  Output: { apiVersion: logging, plural: 'outputs' },
  ClusterOutput: { apiVersion: logging, plural: 'clusteroutputs' },
  FluentdConfig: { apiVersion: logging, plural: 'fluentdconfigs' },
  FluentbitAgent: { apiVersion: logging, plural: 'fluentbitagents' },
  LoggingRoute: { apiVersion: logging, plural: 'loggingroutes' },
  HostTailer: { apiVersion: extensions, plural: 'hosttailers' },
  EventTailer: { apiVersion: extensions, plural: 'eventtailers' },
  SyslogNGConfig: { apiVersion: logging, plural: 'syslogngconfigs' },
  SyslogNGFlow: { apiVersion: logging, plural: 'syslogngflows' },
  SyslogNGClusterFlow: { apiVersion: logging, plural: 'syslogngclusterflows' },
  SyslogNGOutput: { apiVersion: logging, plural: 'syslogngoutputs' },
  SyslogNGClusterOutput: { apiVersion: logging, plural: 'syslogngclusteroutputs' },
  AxoSyslog: { apiVersion: logging, plural: 'axosyslogs' },
  SubjectAccessReview: { apiVersion: 'authorization.k8s.io/v1', plural: 'subjectaccessreviews' },
  SelfSubjectRulesReview: { apiVersion: 'authorization.k8s.io/v1', plural: 'selfsubjectrulesreviews' },
  Deployment: { apiVersion: 'apps/v1', plural: 'deployments' },
  CustomResourceDefinition: { apiVersion: 'apiextensions.k8s.io/v1', plural: 'customresourcedefinitions' },
  ValidatingWebhookConfiguration: {
    apiVersion: 'admissionregistration.k8s.io/v1',
    plural: 'validatingwebhookconfigurations',
  },
  Node: { apiVersion: 'v1', plural: 'nodes' },
  Namespace: { apiVersion: 'v1', plural: 'namespaces' },
  Secret: { apiVersion: 'v1', plural: 'secrets' },
  ConfigMap: { apiVersion: 'v1', plural: 'configmaps' },
  Service: { apiVersion: 'v1', plural: 'services' },
  ServiceAccount: { apiVersion: 'v1', plural: 'serviceaccounts' },
  Pod: { apiVersion: 'v1', plural: 'pods' },
  Event: { apiVersion: 'v1', plural: 'events' },
  PersistentVolumeClaim: { apiVersion: 'v1', plural: 'persistentvolumeclaims' },
  Job: { apiVersion: 'batch/v1', plural: 'jobs' },
  Lease: { apiVersion: 'coordination.k8s.io/v1', plural: 'leases' },
  DaemonSet: { apiVersion: 'apps/v1', plural: 'daemonsets' },
  Role: { apiVersion: rbac, plural: 'roles' },
  RoleBinding: { apiVersion: rbac, plural: 'rolebindings' },
  ClusterRole: { apiVersion: rbac, plural: 'clusterroles' },
  ClusterRoleBinding: { apiVersion: rbac, plural: 'clusterrolebindings' },
  ServiceMonitor: { apiVersion: monitoring, plural: 'servicemonitors' },
  PrometheusRule: { apiVersion: monitoring, plural: 'prometheusrules' },
  StatefulSet: { apiVersion: 'apps/v1', plural: 'statefulsets' },
  PodDisruptionBudget: { apiVersion: 'policy/v1', plural: 'poddisruptionbudgets' },
} as const;

export type ApiKind = keyof typeof kinds;

/** A collection, an object, or a subresource of one. */
export interface ObjectAddress {
  readonly kind: ApiKind;
  readonly namespace?: string | undefined;
  readonly name?: string;
  readonly subresource?: string;
}

export function pathOf({ kind, namespace, name, subresource }: ObjectAddress): string {
  const { apiVersion, plural } = kinds[kind];
  return [
    apiVersion.includes('/') ? '/apis' : '/api',
    apiVersion,
    namespace && `namespaces/${encodeURIComponent(namespace)}`,
    plural,
    name && encodeURIComponent(name),
    subresource,
  ]
    .filter(Boolean)
    .join('/');
}
