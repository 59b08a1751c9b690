/**
 * What the values of a Fluentd spec must look like. The CRDs cannot say it: they accept whatever the
 * reference's do, and leave Kubernetes' own types open. Every part of those that we read is checked here.
 */
import { quantityPattern } from '../../../api/quantity.js';
import type { FluentdSpec, LoggingSpec } from '../../../api/resources.js';
import {
  array,
  choice,
  type Field,
  integer,
  intOrString,
  map,
  open,
  type Shape,
  string,
} from '../../../base/schema/field.js';

export const within = <Value extends object>(fields: Shape): Field<Value> => open<Value>('', { fields });
export const listOf = (fields: Shape): Field => array('', within(fields));
export const required = (field: Field): Field => ({ ...field, required: true });
export const oneOf = (...values: string[]): Field => text(values.join('|'), `one of ${values.join(', ')}`);

/** As in kube-logging, an empty string counts as unset. */
export function text(pattern: string, expected: string): Field {
  return string('', { syntax: { pattern: `^(?:${pattern})?$`, expected } });
}

export const dnsLabel = '[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?';
const labelName = '[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?';
const subdomain =
  '(?=[^/]{1,253}(?:/|$))[a-z0-9](?:[-a-z0-9]*[a-z0-9])?(?:\\.[a-z0-9](?:[-a-z0-9]*[a-z0-9])?)*';

export const labelKey = new RegExp(`^(?:${subdomain}/)?${labelName}$`);

export const count = integer('', { minimum: 0 });
export const shortName = text(dnsLabel, 'a name of at most 63 lower-case letters, digits and dashes');
export const objectName = text(subdomain, 'a name of lower-case letters, digits, dashes and dots');
export const absolutePath = text('/[^\\n\\r:]*', 'an absolute path');
const duration = text('\\d+(?:\\.\\d+)?[smhd]?', 'a time such as 30s');
const share = intOrString('', {
  minimum: 0,
  syntax: { pattern: '^(?:100|\\d\\d?)%$', expected: 'a number of pods, or a percentage such as 50%' },
});
const quantity = intOrString('', {
  minimum: 0,
  syntax: { pattern: quantityPattern, expected: 'a quantity such as 500m, 400M or 1Gi' },
});

export const labels = map(
  '',
  text(labelName, 'a label value: at most 63 letters, digits, dashes, underscores and dots'),
);
export const resources = within({ requests: map('', quantity), limits: map('', quantity) });
export const user = within({ runAsUser: count, runAsGroup: count, fsGroup: count });

export const image = within({
  repository: text('[\\w.:/@\\[\\]-]+', 'the name of an image, without its tag'),
  tag: text('\\w[\\w.-]{0,127}(?:@\\w+:[0-9a-f]+)?', 'the tag of an image'),
  pullPolicy: oneOf('Always', 'IfNotPresent', 'Never'),
});

const accessMode = choice('', ['ReadWriteOnce', 'ReadWriteOncePod', 'ReadWriteMany', 'ReadOnlyMany']);

export const volume = within({
  hostPath: within({ path: absolutePath }),
  host_path: within({ path: absolutePath }),
  emptyDir: within({ sizeLimit: quantity }),
  secret: within({ secretName: required(objectName) }),
  pvc: within({
    labels,
    source: within({ claimName: objectName }),
    spec: within({ accessModes: array('', accessMode), resources }),
  }),
});

const labelSelector = within({
  matchLabels: labels,
  matchExpressions: listOf({ key: required(string('')) }),
});

const serviceSpec = within({
  type: oneOf('ClusterIP', 'NodePort', 'LoadBalancer'),
  selector: labels,
  ports: listOf({
    name: shortName,
    port: required(integer('', { minimum: 1 })),
    targetPort: intOrString(''),
  }),
});

const promDuration = text('0|(?:\\d+(?:ms|[ywdhms]))+', 'a time such as 30s');

export const metrics = within({
  path: text('/[\\w./~-]*', 'a path such as /metrics'),
  interval: promDuration,
  timeout: promDuration,
  serviceMonitorConfig: within({ additionalLabels: labels, scheme: oneOf('http', 'https', 'HTTP', 'HTTPS') }),
  prometheusRulesLabels: labels,
  prometheusRulesOverride: listOf({ for: promDuration, keep_firing_for: promDuration }),
});

const configCheck = within({ strategy: oneOf('DryRun', 'StartWithTimeout'), timeoutSeconds: count, labels });

export const loggingConstraints = within<LoggingSpec>({
  controlNamespace: shortName,
  clusterDomain: text('\\.?[\\w.-]+', 'a DNS suffix such as cluster.local.'),
  configCheck,
});

export const fluentdConstraints = within<FluentdSpec>({
  image,
  volumeModImage: image,
  labels,
  nodeSelector: labels,
  podPriorityClassName: objectName,
  dnsPolicy: oneOf('ClusterFirst', 'ClusterFirstWithHostNet', 'Default', 'None'),
  affinity: within({
    podAntiAffinity: within({ requiredDuringSchedulingIgnoredDuringExecution: listOf({ labelSelector }) }),
  }),
  resources,
  configCheck,
  configCheckResources: resources,
  envVars: listOf({ name: required(string('')), value: string('') }),
  security: within({ serviceAccount: objectName, securityContext: user, podSecurityContext: user }),
  serviceAccount: within({ metadata: within({ labels }) }),
  service: within({ metadata: within({ labels }), spec: serviceSpec }),
  forwardInputConfig: within({
    transport: within({
      protocol: oneOf('tcp', 'tls'),
      version: text('TLSv?1(?:_[123])?', 'a version such as TLSv1_2'),
    }),
  }),
  tls: within({ secretName: objectName }),
  metrics,
  bufferVolumeMetrics: metrics,
  scaling: within({
    replicas: count,
    podManagementPolicy: oneOf('OrderedReady', 'Parallel'),
    drain: within({ labels }),
  }),
  pdb: within({
    minAvailable: share,
    maxUnavailable: share,
    unhealthyPodEvictionPolicy: oneOf('IfHealthyBudget', 'AlwaysAllow'),
  }),
  readinessDefaultCheck: within({
    initialDelaySeconds: count,
    periodSeconds: count,
    timeoutSeconds: count,
    successThreshold: count,
    failureThreshold: count,
  }),
  bufferStorageVolume: volume,
  fluentdPvcSpec: volume,
  extraVolumes: listOf({ volumeName: shortName, path: absolutePath, volume }),
  sidecarContainers: listOf({
    name: required(shortName),
    image: required(string('')),
    resources,
    volumeMounts: listOf({ name: required(shortName), mountPath: required(string('')) }),
  }),
  rootDir: absolutePath,
  logLevel: oneOf('trace', 'debug', 'info', 'warn', 'error', 'fatal'),
  logFormat: oneOf('text', 'json'),
  ignoreSameLogInterval: duration,
  ignoreRepeatedLogInterval: duration,
  fluentLogDestination: text('\\w+', 'the type of an output plugin, such as stdout'),
  fluentOutLogrotate: within({
    path: absolutePath,
    age: text('\\d+|daily|weekly|monthly', 'a number of files, or daily, weekly or monthly'),
    size: text('\\d+', 'a number of bytes'),
  }),
});
