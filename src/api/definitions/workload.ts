/** Settings that the aggregator, the collectors and the tailers have in common. */
import type * as k8s from '@kubernetes/client-node';
import * as kubernetes from './kubernetes.js';
import { array, boolean, integer, intOrString, object, open, string } from '../../base/schema/field.js';
import { stringMap, strings } from './kubernetes.js';

export const imageFields = {
  repository: string('The image, without its tag.'),
  tag: string('The tag of the image.'),
  pullPolicy: string('Always, IfNotPresent or Never.'),
  imagePullSecrets: kubernetes.imagePullSecrets,
};

export const metadataFields = {
  annotations: stringMap('Annotations to add.'),
  labels: stringMap('Labels to add.'),
};

const hostPathFields = {
  path: string('The folder on the node. Empty means one under /opt/logging-operator.', { required: true }),
  type: string('What must be at the path, such as DirectoryOrCreate.'),
};

export const volumeFields = {
  hostPath: object('A folder of the node.', hostPathFields),
  host_path: object('The old spelling of hostPath.', hostPathFields, { deprecated: 'Use hostPath.' }),
  emptyDir: open<k8s.V1EmptyDirVolumeSource>('A folder that lasts as long as the pod.'),
  secret: open<k8s.V1SecretVolumeSource>('A Secret to mount.'),
  configMap: kubernetes.configMapVolume,
  pvc: object('A persistent volume.', {
    ...metadataFields,
    spec: open<k8s.V1PersistentVolumeClaimSpec>('The claim to make for each pod.'),
    source: object('The claim to mount.', {
      claimName: string('The name of the claim, or of the claim template.', { required: true }),
      readOnly: boolean('Mounts the volume without write access.'),
    }),
  }),
};

export const metricsFields = {
  enabled: boolean('Serves the metrics. When unset, a port or a path turns them on; Fluentd needs neither.'),
  port: integer('The port that serves the metrics.'),
  path: string('The HTTP path of the metrics.'),
  interval: string('The time between scrapes, such as 15s.'),
  timeout: string('How long a scrape may take.'),
  prometheusAnnotations: boolean('Puts the prometheus.io scrape annotations on the pods.'),
  serviceMonitor: boolean('Creates a ServiceMonitor.'),
  serviceMonitorConfig: object('More settings for the ServiceMonitor.', {
    additionalLabels: stringMap('Labels to put on the ServiceMonitor.'),
    honorLabels: boolean('Lets scraped labels win over those of the target.'),
    relabelings: kubernetes.relabelings('Rules that rewrite the labels of the target.'),
    metricRelabelings: kubernetes.relabelings('Rules that rewrite the labels of each sample.'),
    scheme: string('http or https.'),
    tlsConfig: kubernetes.scrapeTls,
  }),
  prometheusRules: boolean('Creates a PrometheusRule with the standard alerts.'),
  prometheusRulesLabels: stringMap('Labels to put on the PrometheusRule.'),
  prometheusRulesOverride: array(
    'Changes to the standard alerts.',
    object('', {
      alert: string('The name of the alert to change.'),
      record: string('The name of the recording rule to change.'),
      expr: intOrString('The PromQL expression to use.'),
      for: string('How long the expression must hold before the alert fires.'),
      keep_firing_for: string('How long the alert goes on after the expression stops holding.'),
      labels: stringMap('The labels of the alert.'),
      annotations: stringMap('The annotations of the alert.'),
    }),
  ),
};

/** What the Fluentd StatefulSet and the Fluent Bit DaemonSet both take, under the same names. */
export const podFields = {
  image: object('The image of the main container.', imageFields),
  resources: kubernetes.resources('the main container'),
  envVars: kubernetes.envVars,
  logLevel: string('How much the process itself logs, such as info or debug.'),
  annotations: stringMap('Annotations for the pods.'),
  labels: stringMap('Labels for the pods and the other objects. They become part of the selector.'),
  affinity: kubernetes.affinity,
  nodeSelector: kubernetes.nodeSelector,
  tolerations: kubernetes.tolerations,
  podPriorityClassName: string('The PriorityClass of the pods.'),
  terminationGracePeriodSeconds: integer('How long a pod may take to stop.', { minimum: 0 }),
  dnsConfig: kubernetes.dnsConfig,
  dnsPolicy: string('The DNS policy of the pods.'),
  enabledIPv6: boolean('Listens on IPv6 too, and makes the Services dual-stack.'),
  livenessDefaultCheck: boolean('Adds the standard liveness probe, unless livenessProbe is set.'),
  livenessProbe: kubernetes.probe('The liveness probe of the main container.'),
  readinessProbe: kubernetes.probe('The readiness probe of the main container.'),
  metrics: object('The Prometheus metrics of the process.', metricsFields),
  bufferStorageVolume: object('The volume that holds the buffers.', volumeFields),
  bufferVolumeMetrics: object('Metrics about the buffer volume.', metricsFields),
  bufferVolumeImage: object("The image of Fluent Bit's buffer metrics sidecar.", imageFields),
  bufferVolumeArgs: strings("The arguments of Fluent Bit's buffer metrics sidecar."),
  bufferVolumeResources: kubernetes.resources("Fluent Bit's buffer metrics sidecar"),
  bufferVolumeLivenessProbe: kubernetes.probe("The liveness probe of Fluent Bit's buffer metrics sidecar."),
  tls: object('TLS between the collectors and the aggregator.', {
    enabled: boolean('Turns TLS on.', { required: true }),
    secretName: string('The Secret with ca.crt, tls.crt and tls.key.'),
    sharedKey: string('The key that both ends of the forward protocol must know.'),
  }),
  security: object('Who the pods run as.', {
    serviceAccount: string('An existing ServiceAccount to use.'),
    roleBasedAccessControlCreate: boolean('Creates the ServiceAccount and its roles. On when unset.'),
    podSecurityPolicyCreate: boolean('Has no effect, since Kubernetes dropped PodSecurityPolicy.'),
    createOpenShiftSCC: boolean(
      'Lets the pods use the SecurityContextConstraints that they need on OpenShift.',
    ),
    securityContext: kubernetes.securityContext('the main container'),
    podSecurityContext: kubernetes.podSecurityContext,
  }),
  serviceAccount: object('Changes to the ServiceAccount that is created.', {
    metadata: object('Its labels and annotations.', metadataFields),
    automountServiceAccountToken: boolean('Whether pods get its token.'),
    imagePullSecrets: kubernetes.imagePullSecrets,
    secrets: array('The Secrets that its pods may use.', open<k8s.V1ObjectReference>('')),
  }),
};
