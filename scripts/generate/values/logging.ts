/** The chart's values for the Logging that it can make, and for what goes with that. */
import { loggingSpec } from '../../../src/api/definitions/logging.js';
import { eventTailerSpec, hostTailerSpec } from '../../../src/api/definitions/tailers.js';
import {
  array,
  boolean,
  either,
  type Field,
  number,
  object,
  open,
  type Shape,
  string,
} from '../../../src/base/schema/field.js';
import { labels, objects, pullPolicy, strings } from './common.js';

/** Fields that the chart passes on as they are. What is inside them is for the CRD and the operator to judge. */
function passedOn(spec: Field, names: readonly string[]): Shape {
  const shallow = (name: string): Field => {
    const field = spec.fields?.[name];
    if (!field) throw new Error(`The chart passes on ${name}, which the API does not have.`);
    const { type, description, items } = field;
    if (type === 'array') return items?.type === 'string' ? strings(description) : objects(description);
    return type === 'object' ? open(description) : { type, description };
  };
  return Object.fromEntries(names.map((name) => [name, shallow(name)]));
}

function namedSpecs(kind: string): Field {
  const entry = object('', { name: string('', { required: true }), spec: open('', { required: true }) });
  return array(`${kind}s to create in the control namespace, each with a name and a spec.`, entry);
}

const eventTailer = object('', {
  enabled: boolean('Creates an EventTailer.'),
  name: string('Its name.', { default: 'event-tailer', required: true }),
  image: object('', {
    repository: string('Its image.', { default: 'ghcr.io/kube-logging/eventrouter' }),
    tag: { ...either('The tag of that.', string(''), number('')), default: '1.0.0' },
    pullPolicy: { ...pullPolicy, required: false },
    imagePullSecrets: objects('The Secrets to pull it with.'),
  }),
  pvc: object('', {
    enabled: boolean('Keeps its position on a claim.', { default: true }),
    accessModes: array("The claim's access modes.", string(''), { default: ['ReadWriteOnce'] }),
    volumeMode: string('Its volume mode.', { default: 'Filesystem' }),
    storage: string('Its size.', { default: '1Gi', required: true }),
    storageClassName: string("Its class. The cluster's default when empty."),
  }),
  ...passedOn(eventTailerSpec, ['workloadMetaOverrides', 'workloadOverrides', 'containerOverrides']),
});

export const hostTailer = object('', {
  name: string('', { required: true }),
  namespace: string(''),
  // Earlier releases of kube-logging had this. It gets a note.
  image: open(''),
  enabled: boolean(''),
  ...passedOn(hostTailerSpec, Object.keys(hostTailerSpec.fields ?? {})),
});

export const loggingValues = {
  logging: object('A Logging, named nameOverride or after the release. Its buffer claims outlive it.', {
    enabled: boolean('Creates the Logging, a FluentbitAgent of the same name, and what is listed here.'),
    annotations: labels(
      "The Logging's annotations. helm.sh/resource-policy: keep has it outlive the release, with all that is listed here.",
    ),
    labels: labels('More labels for it, by which a LoggingRoute selects it.'),
    controlNamespace: string(
      "Where the aggregator runs and ClusterFlows are read. The release's namespace when empty.",
    ),
    skipInvalidResources: boolean("Lets everyone else's changes go live while a Flow is invalid.", {
      default: true,
    }),
    clusterDomain: string('The DNS suffix of the cluster.', { default: 'cluster.local.' }),
    ...passedOn(loggingSpec, [
      'loggingRef',
      'tenancy',
      'watchNamespaces',
      'watchNamespaceSelector',
      'allowClusterResourcesFromAllNamespaces',
      'fluentBitAgentNamespace',
      'globalFilters',
      'defaultFlow',
      'errorOutputRef',
      'configCheck',
      'flowConfigCheckDisabled',
      'flowConfigOverride',
      'enableRawFluentdFilter',
      'enableDockerParserCompatibilityForCRI',
      'enableRecreateWorkloadOnImmutableFieldChange',
    ]),
    fluentd: open("The aggregator's settings."),
    fluentdDisabled: boolean('Leaves the aggregator out.'),
    fluentdConfig: object('', {
      create: boolean('Puts fluentd in a FluentdConfig, and not in the Logging.'),
    }),
    fluentbit: open('The spec of the FluentbitAgent.'),
    fluentbitDisabled: boolean('Leaves the FluentbitAgent out.'),
    syslogNG: open('Passed on to the Logging, where it is a problem: Bulkhead runs no syslog-ng.'),
    clusterFlows: namedSpecs('ClusterFlow'),
    clusterOutputs: namedSpecs('ClusterOutput'),
    eventTailer,
    hostTailers: object('', {
      enabled: boolean('Creates the HostTailers that are listed.'),
      instances: array(
        "Each has a name, enabled: true, perhaps a namespace, and the fields of a HostTailer's spec.",
        hostTailer,
      ),
    }),
  }),
  networkPolicy: object(
    'A NetworkPolicy on the aggregator, which takes its namespace and ports from logging.',
    {
      enabled: boolean(
        'Lets only Fluent Bit reach the input, and only the operator the reports. Metrics stay open.',
      ),
      extraCollectors: objects(
        'More peers that may reach the input, such as the nodes of a Fluent Bit with hostNetwork.',
      ),
      extraIngress: objects("More ingress rules, such as one for a sidecar's port."),
    },
  ),
};
