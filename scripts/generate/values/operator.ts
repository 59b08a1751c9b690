/** The chart's values for the operator itself. An empty list, map, text or `false` is the default unless given. */
import {
  array,
  boolean,
  choice,
  either,
  integer,
  map,
  number,
  object,
  open,
  string,
} from '../../../src/base/schema/field.js';
import { labels, objects, port, pullPolicy, strings } from './common.js';
import { rbac } from './rbac.js';

const needed = { required: true } as const;

const image = object("The operator's image.", {
  repository: string(
    "The image that was released with the chart when empty. One that names kube-logging's operator is ignored, with its tag and digest.",
  ),
  tag: { ...either("The chart's appVersion when empty.", string(''), number('')), default: '' },
  digest: string('Wins over the tag.'),
  pullPolicy,
});

const http = object('Metrics and probes.', {
  port: port('The port of /metrics, /healthz and /readyz.', 8080),
  service: object('', {
    type: choice('The type of the Service.', ['ClusterIP', 'NodePort', 'LoadBalancer'], {
      default: 'ClusterIP',
      ...needed,
    }),
    clusterIP: string('Its address, for the type ClusterIP. Empty has one assigned.', { default: 'None' }),
    annotations: labels('Its annotations.'),
    labels: labels('More labels for it.'),
  }),
});

const webhook = object('The admission webhook, which only ever warns.', {
  enabled: boolean('Has kubectl apply print the problems of a resource at once.'),
  port: port('The port in the pod.', 9443),
  timeoutSeconds: integer('How long the API server waits, before it goes on without an answer.', {
    default: 5,
    minimum: 1,
    maximum: 30,
    ...needed,
  }),
  namespaceSelector: open(
    'Only resources in these namespaces are checked. Those without a namespace always are.',
  ),
  objectSelector: open('Only resources with these labels are checked.'),
  certificateDays: integer(
    'The life of a new certificate. The operator renews one that has less than a third of this left.',
    { default: 3650, minimum: 1, ...needed },
  ),
});

const tenantApi = object(
  "The Service that answers tenants' `status FLOW`, `tail` and `explain`, through the API server.",
  {
    enabled: boolean('Runs it, and lets the subjects reach it.', { default: true }),
    port: port('The port in the pod. The API server has to be able to reach it.', 8471),
    subjects: array('Who may reach it. Counts and records also take the right to edit the Flow.', open(''), {
      default: [{ apiGroup: 'rbac.authorization.k8s.io', kind: 'Group', name: 'system:authenticated' }],
    }),
  },
);

const pod = {
  annotations: labels("The pod's annotations."),
  podLabels: labels('More labels for the pod.'),
  podSecurityContext: open('On OpenShift, set runAsUser and runAsGroup to null.', {
    default: {
      runAsNonRoot: true,
      runAsUser: 65532,
      runAsGroup: 65532,
      seccompProfile: { type: 'RuntimeDefault' },
    },
  }),
  securityContext: open("The container's. With the pod's, it meets the restricted Pod Security level.", {
    default: {
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: true,
      capabilities: { drop: ['ALL'] },
    },
  }),
  resources: open(
    'When empty, requests of 100m and 384Mi, and a memory limit of 768Mi, which suits 10,000 tenants. Any other value replaces all three.',
  ),
  env: objects('More environment variables.'),
  volumes: objects('More volumes.'),
  volumeMounts: objects('More mounts.'),
  nodeSelector: map('Labels that its node must have.', string('')),
  tolerations: objects('Taints that it tolerates.'),
  affinity: open('Its node and pod affinity.'),
  topologySpreadConstraints: objects('How the replicas are spread.'),
  // An empty map was the default of kube-logging's chart.
  priorityClassName: { ...either('Its PriorityClass.', string(''), open('')), default: '', maxProperties: 0 },
};

export const operatorValues = {
  nameOverride: string(
    'Takes the place of "bulkhead" in names and labels, and names the Logging. Changing it deletes the Logging, and strands its buffers.',
  ),
  fullnameOverride: string('The name of the Deployment and of what goes with it.'),
  namespaceOverride: string("The operator's namespace. The release's when empty."),
  replicaCount: integer('One leads, and the others stand by.', { default: 1, minimum: 0, ...needed }),
  strategy: open("The Deployment's. When empty, a rolling update, or Recreate without leader election."),
  image,
  imagePullSecrets: objects('For the operator and the test receiver.'),
  extraArgs: strings(
    'More flags for bulkhead run. Leader election is on, unless this has -enable-leader-election=false.',
  ),
  ...pod,
  http,
  rbac,
  serviceAccount: object('', { annotations: labels("The ServiceAccount's annotations.") }),
  webhook,
  tenantApi,
  createCustomResource: boolean(
    'Makes the CRDs part of the release, so that an upgrade updates them. Install with --skip-crds. An uninstall keeps them.',
  ),
  'logging-operator-crds': object('', {
    install: boolean('The same as createCustomResource.'),
    annotations: labels('Annotations for those CRDs.'),
  }),
  'telemetry-controller': open(
    'Accepted with a note: Bulkhead neither installs nor routes to the Telemetry Controller.',
    {
      default: { install: false },
    },
  ),
  testReceiver: object(
    'A Fluent Bit that prints what it gets over HTTP, as a destination to try things with.',
    {
      enabled: boolean('Runs it, behind the Service <release>-test-receiver.'),
      image: string('Its image.', { default: 'fluent/fluent-bit', ...needed }),
      pullPolicy,
      port: port('The port that args has it listen on.', 8080),
      args: array('Its arguments.', string(''), {
        default: ['-i', 'http', '-p', 'port=8080', '-o', 'stdout'],
      }),
      resources: open('Its requests and limits.', {
        default: { limits: { cpu: '100m', memory: '50Mi' }, requests: { cpu: '20m', memory: '25Mi' } },
      }),
    },
  ),
  extraManifests: array(
    'More objects, or their YAML as text. Each is a Helm template.',
    either('', open(''), string('')),
  ),
};
