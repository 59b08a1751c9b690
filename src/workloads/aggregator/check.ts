import type { Json, KubeObject, Labels } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { shortHash } from '../../base/short-hash.js';
import { folders } from '../common/folders.js';
import { componentLabel, nameLabel } from '../common/names.js';
import type { Aggregator } from './aggregator.js';
import { checkName, containerName, ownedMetadata } from './names.js';
import { fluentdContainer, logMounts, podFields, podSecurityContext, settingsMounts } from './pod.js';
import { workerCount } from './ports.js';
import { containerLimit, containerResources, memoryLimitVariable } from './resources.js';
import { runtimeMount } from './runtime-config-map.js';
import {
  type AggregatorMount,
  bufferMount,
  diskScratch,
  memoryScratch,
  ownMount,
  podVolumes,
  volumeMounts,
} from './storage.js';

/** The value of `componentLabel` on check pods. */
export const checkComponent = 'fluentd-configcheck';
/** On those that check a main config. */
export const mainCheckLabel = 'logging.banzaicloud.io/main-config';
export const shortestDeadlineSeconds = 10;
/** The checker gives up on a piece that waits for much longer. */
export const longestStartSeconds = 15;

export type CheckSubject = 'pieces' | 'main';

const defaultDeadlineSeconds = 120;
const defaultStartSeconds = 10;
/** With no request at all, a busy node gives the checker next to no CPU. */
const lightRequests = { cpu: '50m', memory: '100M' };
/** For three forks at once. A piece gets half of the memory. Unset, they would be a LimitRange's defaults. */
const roomyLimits = { cpu: '3', memory: '3Gi' };

const noInjectionLabels = {
  'sidecar.istio.io/inject': 'false',
  'istio.io/dataplane-mode': 'none',
  'kuma.io/sidecar-injection': 'disabled',
};
const ownAnnotations = {
  'sidecar.istio.io/inject': 'false',
  'linkerd.io/inject': 'disabled',
  'consul.hashicorp.com/connect-inject': 'false',
  'appmesh.k8s.aws/sidecarInjectorWebhook': 'disabled',
  'openservicemesh.io/sidecar-injection': 'disabled',
  'fluentbit.io/exclude': 'true',
  // Its scratch volumes would keep a node from being scaled away.
  'cluster-autoscaler.kubernetes.io/safe-to-evict': 'true',
};

function timeoutSeconds({ loggingSpec, fluentd }: Aggregator): number | undefined {
  return fluentd.configCheck?.timeoutSeconds || loggingSpec.configCheck?.timeoutSeconds;
}

/** With the strategy StartWithTimeout, how long a plugin's start is watched for errors. */
export function startSeconds(aggregator: Aggregator): number | undefined {
  const { loggingSpec, fluentd } = aggregator;
  if ((fluentd.configCheck?.strategy || loggingSpec.configCheck?.strategy) !== 'StartWithTimeout')
    return undefined;
  return Math.min(timeoutSeconds(aggregator) || defaultStartSeconds, longestStartSeconds);
}

/** How long a check pod has from its creation to its first answer. */
export function checkDeadlineSeconds(aggregator: Aggregator): number {
  const given = timeoutSeconds(aggregator);
  const shortest = startSeconds(aggregator) ? defaultDeadlineSeconds : shortestDeadlineSeconds;
  return given ? Math.max(given, shortest) : defaultDeadlineSeconds;
}

/** Claims are left out: one that only a single node can mount would keep every check from starting. */
function checkedMounts(aggregator: Aggregator): AggregatorMount[] {
  const isClaim = ({ source }: AggregatorMount): boolean => !source || 'persistentVolumeClaim' in source;
  return settingsMounts(aggregator)
    .filter((mount) => mount.container === containerName)
    .map((mount) => (isClaim(mount) ? { ...mount, source: diskScratch } : mount));
}

/** Changes when the same piece could get another verdict. */
export function checkEnvironment(aggregator: Aggregator): string {
  const { fluentd } = aggregator;
  const { image, env, securityContext } = fluentdContainer(fluentd);
  const volumes = checkedMounts(aggregator).map(({ path, source }) => [path, source]);
  return shortHash([
    image,
    env,
    workerCount(fluentd),
    volumes,
    securityContext,
    podSecurityContext(fluentd),
    ...(startSeconds(aggregator) ? ['started'] : []),
    // A piece may take half of it.
    ...[fluentd.configCheckResources?.limits?.['memory'] ?? []].flat(),
  ]);
}

/** Anti-affinity works both ways: a pod with these labels would be kept off every node that runs Fluentd. */
function repelledKeys({ affinity }: FluentdSpec): string[] {
  const terms = affinity?.podAntiAffinity?.requiredDuringSchedulingIgnoredDuringExecution ?? [];
  return terms.flatMap(({ labelSelector }) => [
    ...Object.keys(labelSelector?.matchLabels ?? {}),
    ...(labelSelector?.matchExpressions ?? []).map(({ key }) => key),
  ]);
}

/** For a pod that may share a node with the replicas. */
export function unrepelled(fluentd: FluentdSpec, owned: Labels): Labels {
  const optional = [nameLabel, ...Object.keys(fluentd.labels ?? {})];
  const dropped = repelledKeys(fluentd).filter((key) => optional.includes(key));
  return Object.fromEntries(Object.entries(owned).filter(([key]) => !dropped.includes(key)));
}

function checkLabels({ loggingSpec, fluentd }: Aggregator, owned: Labels, subject: CheckSubject): Labels {
  return {
    ...noInjectionLabels,
    ...(fluentd.configCheck?.labels ?? loggingSpec.configCheck?.labels),
    ...unrepelled(fluentd, owned),
    [componentLabel]: checkComponent,
    ...(subject === 'main' && { [mainCheckLabel]: 'true' }),
  };
}

/** The best first. A namespace whose quota and LimitRange admit a replica admits the last, if it has the room. */
function resourceChoices(fluentd: FluentdSpec): unknown[] {
  if (fluentd.configCheckResources) return [fluentd.configCheckResources];
  const own = containerResources(fluentd);
  return [
    { requests: lightRequests, limits: roomyLimits },
    { requests: lightRequests, limits: own.limits },
    own,
  ];
}

function checkPodSpec(aggregator: Aggregator, resources: unknown): Json {
  const { fluentd } = aggregator;
  const mounts = [
    runtimeMount(aggregator),
    ownMount('files', memoryScratch),
    // Ruby takes a folder that all can write to only if it is sticky, as one in memory is.
    ownMount('checkTemporary', memoryScratch),
    { ...bufferMount(aggregator), source: diskScratch },
    ...logMounts(aggregator),
    ...checkedMounts(aggregator),
  ];
  const seconds = startSeconds(aggregator);
  // The aggregator's, and not this pod's. It is no part of `checkEnvironment`, so a new limit keeps every verdict.
  const memory = containerLimit(fluentd, 'memory');
  const container = {
    ...fluentdContainer(fluentd, {
      TMPDIR: folders.checkTemporary,
      BULKHEAD_CHECK_MEMORY_LIMIT: { resourceFieldRef: { resource: 'limits.memory' } },
      ...(memory && { [memoryLimitVariable]: String(memory) }),
      ...(seconds && { BULKHEAD_CHECK_START_SECONDS: String(seconds) }),
    }),
    command: ['ruby', `${folders.runtime}/check.rb`, '--serve'],
    stdin: true,
    resources,
    volumeMounts: volumeMounts(mounts, containerName),
  };
  return {
    ...podFields(aggregator),
    affinity: fluentd.affinity && { ...fluentd.affinity, podAntiAffinity: undefined },
    automountServiceAccountToken: false,
    enableServiceLinks: false,
    restartPolicy: 'Never',
    terminationGracePeriodSeconds: 0,
    containers: [container],
    volumes: podVolumes(mounts),
  };
}

/** One pod with each choice of resources, to be offered in turn. It also needs `checkPrerequisites`. */
export function checkPods(
  aggregator: Aggregator,
  id: string,
  subject: CheckSubject = 'pieces',
): KubeObject[] {
  const owned = ownedMetadata(aggregator, checkName(aggregator.logging, id));
  const labels = checkLabels(aggregator, owned.labels, subject);
  const annotations = { ...ownAnnotations, ...aggregator.fluentd.configCheckAnnotations };
  return resourceChoices(aggregator.fluentd).map((resources) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...owned, labels, annotations },
    spec: checkPodSpec(aggregator, resources),
  }));
}
