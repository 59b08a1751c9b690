import type { Json } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { folders } from '../common/folders.js';
import type { Aggregator } from './aggregator.js';
import { aggregatorName, containerName } from './names.js';
import { type AggregatorMount, diskScratch, extraMounts, ownMount } from './storage.js';

// What the aggregator's pods and the check pods have in common.

const defaultImage = { repository: 'ghcr.io/kube-logging/logging-operator/fluentd', tag: '6.7.0-full' };
const imageUser = { runAsUser: 100, runAsGroup: 101, runAsNonRoot: true };

export function imageFields(image: FluentdSpec['image'], fallback = defaultImage): Json {
  return {
    image: `${image?.repository || fallback.repository}:${image?.tag || fallback.tag}`,
    imagePullPolicy: image?.pullPolicy || 'IfNotPresent',
  };
}

export function podSecurityContext({ security }: FluentdSpec): Json {
  return {
    fsGroup: imageUser.runAsGroup,
    seccompProfile: { type: 'RuntimeDefault' },
    ...(security?.podSecurityContext ?? imageUser),
  };
}

/** A container's context wins over its pod's, so the image's user is named only where the pod names none. */
function containerSecurityContext({ security }: FluentdSpec): unknown {
  if (security?.securityContext) return security.securityContext;
  const pod = security?.podSecurityContext;
  if (pod?.runAsUser !== undefined) return undefined;
  return { ...imageUser, runAsGroup: pod?.runAsGroup ?? imageUser.runAsGroup };
}

/** By name, a value or the `valueFrom` that gives it. */
type Variables = Readonly<Record<string, string | Json>>;

/** The user's variables win over ours: server-side apply refuses a name that appears twice. */
function environment(fluentd: FluentdSpec, own: Variables): unknown[] {
  const all = [
    ...Object.entries<Variables[string]>({ BUFFER_PATH: folders.buffers, ...own }).map(([name, value]) =>
      typeof value === 'string' ? { name, value } : { name, valueFrom: value },
    ),
    ...(fluentd.envVars ?? []),
  ];
  return all.filter((variable) => all.findLast(({ name }) => name === variable.name) === variable);
}

export function fluentdContainer(fluentd: FluentdSpec, env: Variables = {}): Json {
  return {
    name: containerName,
    ...imageFields(fluentd.image),
    env: environment(fluentd, env),
    securityContext: containerSecurityContext(fluentd),
  };
}

export function accountName({ logging, fluentd }: Aggregator): string {
  return fluentd.security?.serviceAccount || aggregatorName(logging);
}

export function podFields(aggregator: Aggregator): Json {
  const { fluentd } = aggregator;
  return {
    serviceAccountName: accountName(aggregator),
    securityContext: podSecurityContext(fluentd),
    imagePullSecrets: fluentd.image?.imagePullSecrets,
    nodeSelector: fluentd.nodeSelector,
    tolerations: fluentd.tolerations,
    priorityClassName: fluentd.podPriorityClassName || undefined,
    dnsPolicy: fluentd.dnsPolicy || undefined,
    dnsConfig: fluentd.dnsConfig,
  };
}

/** Mounts that an extra volume at the same path replaces. */
function unlessMounted(
  wanted: readonly AggregatorMount[],
  given: readonly AggregatorMount[],
): AggregatorMount[] {
  return wanted.filter(
    (own) => !given.some(({ container, path }) => container === own.container && path === own.path),
  );
}

export function logMounts(aggregator: Aggregator): AggregatorMount[] {
  const wanted = aggregator.fluentd.fluentOutLogrotate?.enabled ? [ownMount('log', diskScratch)] : [];
  return unlessMounted(wanted, extraMounts(aggregator));
}

/** The volumes that follow from the settings, and that an Output may name a path in. */
export function settingsMounts(aggregator: Aggregator): AggregatorMount[] {
  const { tls, security } = aggregator.fluentd;
  const extra = extraMounts(aggregator);
  const temporary = security?.securityContext?.readOnlyRootFilesystem
    ? [ownMount('temporary', diskScratch)]
    : [];
  return [
    ...(tls?.enabled ? [ownMount('tls', { secret: { secretName: tls.secretName } })] : []),
    ...unlessMounted(temporary, extra),
    ...extra,
  ];
}
