import type { FluentdSpec, LoggingSpec } from '../../../api/resources.js';
import { isRecord } from '../../../base/is-record.js';
import type { FieldPath, Warning } from '../../../base/problems/problem.js';
import { longestStartSeconds, shortestDeadlineSeconds } from '../check.js';
import { ruleWarnings } from '../monitoring.js';
import { ownsServiceAccount } from '../objects.js';
import { metricsEndpoint, volumeMetricsEndpoint } from '../ports.js';
import { isUnusableArgument } from '../stateful-set.js';
import { bufferKind } from '../storage.js';
import { oldImageOf } from './old-image.js';

export interface Idle<Spec> {
  /** Dotted paths. One counts when it is set to something other than `false` or an empty value. */
  readonly fields: readonly string[];
  readonly why: string;
  readonly when?: (spec: Spec) => unknown;
}

const lacking = (what: string): string => `Bulkhead does not implement ${what}.`;
export const under = (parent: string, fields: readonly string[]): string[] =>
  fields.map((field) => `${parent}.${field}`);

const idleInLogging: readonly Idle<LoggingSpec>[] = [
  { fields: ['routeConfig.tenantLabels'], why: lacking('the Telemetry Controller route') },
];

function idleMonitors(
  block: 'metrics' | 'bufferVolumeMetrics',
  endpoint: (fluentd: FluentdSpec) => unknown,
): Idle<FluentdSpec>[] {
  return [
    {
      fields: under(block, ['serviceMonitor', 'prometheusRules', 'prometheusAnnotations']),
      why: `Set ${block}.enabled.`,
      when: (fluentd) => !endpoint(fluentd),
    },
    {
      fields: under(block, ['serviceMonitorConfig', 'interval', 'timeout']),
      why: 'serviceMonitor is off.',
      when: (fluentd) => !fluentd[block]?.serviceMonitor,
    },
    {
      fields: under(block, ['prometheusRulesLabels', 'prometheusRulesOverride']),
      why: 'prometheusRules is off.',
      when: (fluentd) => !fluentd[block]?.prometheusRules,
    },
  ];
}

const idleInFluentd: readonly Idle<FluentdSpec>[] = [
  {
    fields: ['configReloaderImage', 'configReloaderResources', 'configReloaderUseGracefulReloadWebhook'],
    why: 'Fluentd takes up changes without a reload sidecar.',
  },
  { fields: ['compressConfigFile'], why: 'The config is always stored compressed.' },
  { fields: ['security.podSecurityPolicyCreate'], why: 'Kubernetes no longer has PodSecurityPolicy.' },
  {
    fields: ['security.createOpenShiftSCC'],
    why: 'roleBasedAccessControlCreate is off.',
    when: (fluentd) => fluentd.security?.roleBasedAccessControlCreate === false,
  },
  { fields: under('scaling.drain', ['image', 'pauseImage']), why: "Bulkhead runs no image but Fluentd's." },
  {
    fields: under('scaling.drain', ['resources', 'securityContext']),
    why: "No sidecar watches a drain. It runs with Fluentd's own settings.",
  },
  {
    fields: under('scaling.drain', ['deleteVolume', 'labels', 'annotations']),
    why: 'scaling.drain.enabled is off.',
    when: (fluentd) => fluentd.scaling?.drain?.enabled === false,
  },
  {
    fields: under('scaling.drain', ['enabled', 'deleteVolume', 'labels', 'annotations']),
    why: 'The replicas have no claims of their own to drain.',
    when: (fluentd) => bufferKind(fluentd) !== 'template',
  },
  ...idleMonitors('metrics', metricsEndpoint),
  ...idleMonitors('bufferVolumeMetrics', volumeMetricsEndpoint),
  {
    fields: ['bufferVolumeMetrics.prometheusAnnotations'],
    why: 'The annotations can name one port only, and are for metrics.',
    when: volumeMetricsEndpoint,
  },
  {
    fields: ['Image', 'Args', 'Resources', 'LivenessProbe'].map((field) => `bufferVolume${field}`),
    why: "Fluentd serves its buffer volume's metrics with no sidecar.",
  },
  {
    fields: under('readinessDefaultCheck', [
      'bufferFreeSpace',
      'bufferFreeSpaceThreshold',
      'bufferFileNumber',
      'bufferFileNumberMax',
    ]),
    why: "One tenant's backlog must not take the aggregator away from all. Use tenancy.limits.",
    when: (fluentd) => !fluentd.readinessProbe,
  },
  {
    fields: ['readinessDefaultCheck'],
    why: 'readinessProbe is used.',
    when: (fluentd) => fluentd.readinessProbe,
  },
  {
    fields: ['livenessDefaultCheck'],
    why: 'livenessProbe is used.',
    when: (fluentd) => fluentd.livenessProbe,
  },
  {
    fields: ['volumeModImage'],
    why: 'volumeMountChmod is off.',
    when: (fluentd) => !fluentd.volumeMountChmod,
  },
  {
    fields: under('forwardInputConfig', ['transport', 'security']),
    why: 'tls.enabled replaces it.',
    when: (fluentd) => fluentd.tls?.enabled,
  },
  {
    fields: under('serviceAccount', ['metadata', 'imagePullSecrets', 'secrets']),
    why: 'The ServiceAccount is your own, and is left as it is.',
    when: (fluentd) => !ownsServiceAccount(fluentd),
  },
];

export function noEffect(path: FieldPath, why: string): Warning {
  return { reason: 'NoEffect', path, message: `This has no effect. ${why}` };
}

function isSet(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

export function idleWarnings<Spec>(spec: Spec, idle: readonly Idle<Spec>[]): Warning[] {
  const valueAt = (path: readonly string[]): unknown =>
    path.reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), spec);
  return idle
    .filter(({ when }) => !when || when(spec))
    .flatMap(({ fields, why }) =>
      fields
        .map((field) => field.split('.'))
        .flatMap((path) => (isSet(valueAt(path)) ? noEffect(path, why) : [])),
    );
}

function deadlineWarnings({ configCheck }: FluentdSpec | LoggingSpec): Warning[] {
  const { strategy, timeoutSeconds: seconds } = configCheck ?? {};
  const [adjusted, message] =
    strategy === 'StartWithTimeout'
      ? [
          Number(seconds) > longestStartSeconds,
          `A plugin passes when its start has not failed within ${longestStartSeconds} seconds.`,
        ]
      : [
          Number(seconds) < shortestDeadlineSeconds,
          `A check pod needs time to start, so it gets ${shortestDeadlineSeconds} seconds.`,
        ];
  return seconds && adjusted
    ? [{ reason: 'Adjusted', path: ['configCheck', 'timeoutSeconds'], message }]
    : [];
}

function overrideWarnings({ flowConfigOverride }: LoggingSpec): Warning[] {
  const message =
    'This config runs in place of the forward input and all Flows, so no Flow gets new records.';
  return flowConfigOverride ? [{ reason: 'NeverMatches', path: ['flowConfigOverride'], message }] : [];
}

/** The other limits hold for every namespace that logs, since a ClusterFlow takes the records of all. */
function idleLimits({ controlNamespace, watchNamespaces = [], ...spec }: LoggingSpec): Warning[] {
  const listsAll = watchNamespaces.length > 0 && !spec.watchNamespaceSelector;
  return Object.entries(spec.tenancy?.limits?.overrides ?? {}).flatMap(([name, limits]) => {
    const path = ['tenancy', 'limits', 'overrides', name];
    if (!/^[a-z\d]([-a-z\d]{0,61}[a-z\d])?$/.test(name))
      return noEffect(
        path,
        "No namespace can have this name. Give one namespace's exact name, and no pattern.",
      );
    if (name === controlNamespace) return noEffect(path, 'The control namespace has no limits.');
    if (!listsAll || watchNamespaces.includes(name)) return [];
    return (['flows', 'configBytes'] as const)
      .filter((field) => limits[field] !== undefined)
      .map((field) => noEffect([...path, field], 'watchNamespaces does not have this namespace.'));
  });
}

function argumentWarnings(fluentd: FluentdSpec): Warning[] {
  const message = 'This is left out, because Fluentd cannot run several workers without its supervisor.';
  return (fluentd.extraArgs ?? []).flatMap((argument, index) =>
    isUnusableArgument(fluentd, argument) ? { reason: 'Adjusted', path: ['extraArgs', index], message } : [],
  );
}

function imageWarnings(fluentd: FluentdSpec): Warning[] {
  const message = oldImageOf(fluentd);
  return message ? [{ reason: 'Ineffective', path: ['image', 'tag'], message }] : [];
}

/** Paths start at the Logging's spec. */
export function loggingWarnings(loggingSpec: LoggingSpec): Warning[] {
  return [
    ...idleWarnings(loggingSpec, idleInLogging),
    ...deadlineWarnings(loggingSpec),
    ...overrideWarnings(loggingSpec),
    ...idleLimits(loggingSpec),
  ];
}

/** Paths start at the Fluentd spec. */
export function fluentdWarnings(fluentd: FluentdSpec): Warning[] {
  return [
    ...idleWarnings(fluentd, idleInFluentd),
    ...deadlineWarnings(fluentd),
    ...argumentWarnings(fluentd),
    ...imageWarnings(fluentd),
    ...ruleWarnings(fluentd),
  ];
}
