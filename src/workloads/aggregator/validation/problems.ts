import type { V1ResourceRequirements } from '@kubernetes/client-node';
import { amountOf } from '../../../api/quantity.js';
import type { FluentdSpec } from '../../../api/resources.js';
import { type FieldPath, type Problem, quoted } from '../../../base/problems/problem.js';
import { operatorLabel } from '../../common/names.js';
import { drainSecondsVariable } from '../drain-job.js';
import { forwardPort, metricsPorts, podPort, volumeMetricsEndpoint, workerCount } from '../ports.js';
import { containerResources } from '../resources.js';
import { labelKey } from './constraints.js';

const mostWorkers = 64;
const highestPort = 65535;
const longestDrainSeconds = 86_400;

export function invalid(path: FieldPath, message: string): Problem {
  return { reason: 'InvalidField', path, message };
}

type BoundedSetting = [path: FieldPath, value: number | string | undefined, most: number];

function rangeProblems(fluentd: FluentdSpec): Problem[] {
  const numbers: BoundedSetting[] = [
    [['workers'], fluentd.workers, mostWorkers],
    [['port'], fluentd.port, highestPort],
    [['forwardInputConfig', 'port'], fluentd.forwardInputConfig?.port, highestPort],
    [
      ['metrics', 'port'],
      fluentd.metrics?.port,
      highestPort - Math.min(workerCount(fluentd), mostWorkers) + 1,
    ],
    [['bufferVolumeMetrics', 'port'], fluentd.bufferVolumeMetrics?.port, highestPort],
    ...(fluentd.envVars ?? []).flatMap(({ name, value }, index): BoundedSetting[] =>
      name === drainSecondsVariable
        ? [[['envVars', index, 'value'], value || 'unset', longestDrainSeconds]]
        : [],
    ),
  ];
  return numbers
    .filter(([, value, most]) => value && !(/^[1-9]\d*$/.test(String(value)) && Number(value) <= most))
    .map(([path, , most]) => invalid(path, `This must be a whole number from 1 to ${most}.`));
}

function portClashes(fluentd: FluentdSpec): Problem[] {
  const input = forwardPort(fluentd);
  const problems: Problem[] = [];
  if (metricsPorts(fluentd).includes(input)) {
    const message = `Each worker serves metrics on this port plus its number, and the input has ${input}. Choose another.`;
    problems.push(invalid(['metrics', 'port'], message));
  }
  if ([input, ...metricsPorts(fluentd)].includes(volumeMetricsEndpoint(fluentd)?.port ?? 0)) {
    const message = "The input or a worker's metrics have this port. Choose another.";
    problems.push(invalid(['bufferVolumeMetrics', 'port'], message));
  }
  if (podPort(fluentd) !== input && !fluentd.sidecarContainers?.length) {
    const message = `The Services send to port ${podPort(fluentd)}, where nothing would listen. Remove this field.`;
    problems.push(invalid(['forwardInputConfig', 'port'], message));
  }
  return problems;
}

export function requestProblems(field: string, { requests, limits }: V1ResourceRequirements = {}): Problem[] {
  return Object.entries(limits ?? {})
    .filter(([name, limit]) => amountOf(requests?.[name] ?? 0) > amountOf(limit))
    .map(([name, limit]) =>
      invalid(
        [field],
        `The request for ${name}, ${requests?.[name]}, is above its limit of ${limit}. Set both.`,
      ),
    );
}

export function keyProblems(path: FieldPath, labels: object = {}): Problem[] {
  return Object.keys(labels)
    .filter((key) => !labelKey.test(key) || key === operatorLabel.key)
    .map((key) =>
      invalid(
        [...path, key],
        `${quoted(key)} is not a key that you can set. Use one such as example.com/team.`,
      ),
    );
}

function metadataProblems(fluentd: FluentdSpec): Problem[] {
  const maps = [
    'labels',
    'annotations',
    'statefulsetAnnotations',
    'configCheckAnnotations',
    'nodeSelector',
  ] as const;
  return [
    ...maps.flatMap((field) => keyProblems([field], fluentd[field])),
    ...keyProblems(['configCheck', 'labels'], fluentd.configCheck?.labels),
    ...(['labels', 'annotations'] as const).flatMap((map) =>
      keyProblems(['scaling', 'drain', map], fluentd.scaling?.drain?.[map]),
    ),
    ...(['metrics', 'bufferVolumeMetrics'] as const).flatMap((block) => [
      ...keyProblems([block, 'prometheusRulesLabels'], fluentd[block]?.prometheusRulesLabels),
      ...keyProblems(
        [block, 'serviceMonitorConfig', 'additionalLabels'],
        fluentd[block]?.serviceMonitorConfig?.additionalLabels,
      ),
    ]),
    ...(['service', 'serviceAccount'] as const).flatMap((field) =>
      (['labels', 'annotations'] as const).flatMap((map) =>
        keyProblems([field, 'metadata', map], fluentd[field]?.metadata?.[map]),
      ),
    ),
  ];
}

function pairProblems({ tls, pdb, dnsPolicy, dnsConfig }: FluentdSpec): Problem[] {
  const problems: Problem[] = [];
  if (tls?.enabled && !tls.secretName) {
    problems.push(
      invalid(['tls', 'secretName'], 'TLS needs a Secret with ca.crt, tls.crt and tls.key. Name one.'),
    );
  }
  if (pdb?.minAvailable !== undefined && pdb.maxUnavailable !== undefined) {
    problems.push(invalid(['pdb'], 'Set minAvailable or maxUnavailable, not both.'));
  }
  if (dnsPolicy === 'None' && !dnsConfig?.nameservers?.length) {
    problems.push(invalid(['dnsConfig'], 'With dnsPolicy None, this must list at least one name server.'));
  }
  return problems;
}

/** What `fluentdConstraints` cannot express. Paths start at the Fluentd spec. */
export function settingProblems(fluentd: FluentdSpec): Problem[] {
  const outOfRange = rangeProblems(fluentd);
  return [
    ...(outOfRange.length > 0 ? outOfRange : portClashes(fluentd)),
    ...requestProblems('resources', containerResources(fluentd)),
    ...requestProblems('configCheckResources', fluentd.configCheckResources),
    ...metadataProblems(fluentd),
    ...pairProblems(fluentd),
  ];
}
