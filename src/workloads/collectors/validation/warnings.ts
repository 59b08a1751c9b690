import type { FluentbitSpec } from '../../../api/resources.js';
import type { FieldPath, Warning } from '../../../base/problems/problem.js';
import { type Idle, idleWarnings, under } from '../../aggregator/validation/warnings.js';
import { fluentbitAlerts, fluentbitBufferAlerts } from '../../monitoring/alerts/workload-alerts.js';
import { overrideWarnings } from '../../monitoring/monitors.js';
import { type Agent, otherHost, ownsAccount } from '../agent.js';
import { isEnabled, serverPort } from '../endpoints.js';
import { olderParserKeys } from '../inputs.js';
import { chosenVolume, nodeFolderObstacle } from '../node-state.js';
import { firstReleases, isOlderThan } from '../versions.js';

const scraping = ['serviceMonitor', 'prometheusRules', 'prometheusAnnotations'];
const metricsOff = 'These metrics are off. Set enabled: true beside it.';

const configFields = [
  ['inputTail', 'parser', 'customParsers'],
  ['filterKubernetes', 'disableKubernetesFilter', 'filterAws', 'filterGrep', 'filterModify'],
  ['forwardOptions', 'network', 'enableUpstream', 'targetHost', 'targetPort'],
  ['flush', 'grace', 'logLevel', 'coroStackSize', 'healthCheck'],
].flat();

const idle: readonly Idle<FluentbitSpec>[] = [
  { fields: ['security.podSecurityPolicyCreate'], why: 'Kubernetes no longer has PodSecurityPolicy.' },
  { fields: ['syslogng_output'], why: 'Bulkhead sends only to Fluentd.' },
  {
    fields: configFields,
    why: 'The config is that of customConfigSecret.',
    when: (spec) => spec.customConfigSecret,
  },
  {
    fields: [...under('inputTail', olderParserKeys), 'parser'],
    why: 'multiline.parser is used.',
    when: (spec) => spec.inputTail?.['multiline.parser']?.length,
  },
  { fields: ['parser'], why: 'inputTail.Parser is used.', when: (spec) => spec.inputTail?.Parser },
  { fields: ['position_db'], why: 'positiondb is used.', when: (spec) => spec.positiondb },
  {
    fields: ['filterKubernetes'],
    why: 'The filter is disabled.',
    when: (spec) => spec.disableKubernetesFilter,
  },
  { fields: ['targetHost', 'targetPort'], why: 'enableUpstream is on.', when: (spec) => spec.enableUpstream },
  {
    fields: ['mountPath'],
    why: 'That folder is not mounted.',
    when: (spec) => spec.disableVarLibDockerContainers,
  },
  {
    fields: under('tls', ['secretName', 'sharedKey']),
    why: 'TLS is off.',
    when: (spec) => !spec.tls?.enabled,
  },
  {
    fields: ['enabledIPv6'],
    why: 'These pods listen on no port.',
    when: (spec) => !serverPort(spec) && !isEnabled(spec.bufferVolumeMetrics),
  },
  { fields: ['livenessDefaultCheck'], why: 'livenessProbe is used.', when: (spec) => spec.livenessProbe },
  {
    fields: ['forceHotReloadAfterGrace'],
    why: 'configHotReload is not set.',
    when: (spec) => !spec.configHotReload,
  },
  { fields: ['serviceAccount'], why: 'The ServiceAccount is your own.', when: (spec) => !ownsAccount(spec) },
  {
    fields: under('metrics', scraping),
    why: metricsOff,
    when: ({ metrics }) => metrics?.enabled !== false && !isEnabled(metrics),
  },
  {
    fields: under('bufferVolumeMetrics', scraping),
    why: metricsOff,
    when: ({ bufferVolumeMetrics: metrics }) => metrics?.enabled !== false && !isEnabled(metrics),
  },
  {
    fields: ['bufferVolumeMetrics.prometheusAnnotations'],
    why: "A pod's annotations can name only one port. Use serviceMonitor.",
    when: (spec) => isEnabled(spec.bufferVolumeMetrics),
  },
  {
    fields: ['Image', 'Args', 'Resources', 'LivenessProbe'].map((field) => `bufferVolume${field}`),
    why: 'bufferVolumeMetrics is off.',
    when: (spec) => !isEnabled(spec.bufferVolumeMetrics),
  },
];

const laterFields = [
  ['inputTail.File_Cache_Advise', 'File_Cache_Advise'],
  ['filterKubernetes.Kube_Token_TTL', 'Kube_Token_TTL'],
  ['filterKubernetes.namespace_labels', 'namespace_labels'],
  ['filterGrep.LogicalOp', 'Logical_Op'],
] as const;

const idleInOlderImages = laterFields.map(([field, key]): Idle<FluentbitSpec> => ({
  fields: [field],
  why: `It needs Fluent Bit ${firstReleases[key]}, and the image is older.`,
  when: (spec) => isOlderThan(spec, firstReleases[key]),
}));

const idleWithTenants: Idle<FluentbitSpec> = {
  fields: [
    ...under('inputTail', ['Path', 'Tag', 'DB']),
    'filterKubernetes.Kube_Tag_Prefix',
    'targetHost',
    'targetPort',
    'enableUpstream',
  ],
  why: 'A LoggingRoute sets this for each tenant.',
};

const idleInline: Idle<FluentbitSpec> = {
  fields: ['loggingRef'],
  why: 'These collectors belong to this Logging.',
};

function undeliverable({ spec, fluentd, tenants, logging }: Agent): Warning[] {
  if (tenants.length > 0 || otherHost(spec) || spec.customConfigSecret) return [];
  const warn = (path: FieldPath, message: string): Warning[] => [{ reason: 'Undeliverable', path, message }];
  if (!fluentd)
    return warn(
      [],
      `Logging ${logging.name} has no Fluentd and no LoggingRoute, so records wait on the nodes.`,
    );
  // A transport or a sidecar of the user's own may speak TLS in Fluentd's place.
  if (fluentd.forwardInputConfig?.transport || fluentd.sidecarContainers?.length) return [];
  if (Boolean(fluentd.tls?.enabled) !== Boolean(spec.tls?.enabled))
    return warn(['tls', 'enabled'], "This differs from Fluentd's tls.enabled, so no record gets through.");
  if (spec.tls?.enabled && (spec.tls.sharedKey ?? '') !== (fluentd.tls?.sharedKey ?? ''))
    return warn(
      ['tls', 'sharedKey'],
      "This differs from Fluentd's tls.sharedKey, so no record gets through.",
    );
  return [];
}

function forgetful({ spec }: Agent): Warning[] {
  const path = nodeFolderObstacle(spec);
  if (!path || (chosenVolume(spec, 'positiondb') && chosenVolume(spec, 'buffers'))) return [];
  const message =
    'With this, positions and unsent chunks cannot be kept on the node by default, so a pod that is replaced can repeat or lose lines. Set positiondb and bufferStorageVolume.';
  return [{ reason: 'Adjusted', path, message }];
}

/** Paths start at the Fluent Bit spec. */
export function agentWarnings(agent: Agent): Warning[] {
  const { spec, tenants, owner } = agent;
  const rules = [
    ...(tenants.length > 0 ? [idleWithTenants] : []),
    ...(owner.kind === 'Logging' ? [idleInline] : []),
    ...idle,
    ...idleInOlderImages,
  ];
  return [
    ...undeliverable(agent),
    ...forgetful(agent),
    ...idleWarnings(spec, rules),
    ...overrideWarnings(spec.metrics ?? {}, fluentbitAlerts(), ['metrics']),
    ...overrideWarnings(spec.bufferVolumeMetrics ?? {}, fluentbitBufferAlerts(), ['bufferVolumeMetrics']),
  ];
}
