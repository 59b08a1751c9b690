import type { Json, KubeObject, Labels } from '../../api/objects/kube-object.js';
import type { FluentdSpec } from '../../api/resources.js';
import { shardCount, shardKey } from '../../formats/pipeline.js';
import { folders } from '../common/folders.js';
import { withOperatorLabel } from '../common/names.js';
import { type Aggregator, configOverride } from './aggregator.js';
import { inputGateSource } from './input-gate.js';
import { configFiles, mainConfigSecret } from './main-config.js';
import {
  aggregatorName,
  containerName,
  headlessName,
  ownedMetadata,
  selectorLabels,
  shardName,
  shardNumber,
  takeoverName,
  tokenName,
} from './names.js';
import { fluentdContainer, imageFields, logMounts, podFields, settingsMounts } from './pod.js';
import {
  forwardPort,
  metricsEndpoint,
  namedReportPorts,
  volumeMetricsEndpoint,
  workerCount,
} from './ports.js';
import { livenessProbe, readinessProbe } from './probes.js';
import { containerResources, memoryLimitVariable } from './resources.js';
import { rubyTuning } from './ruby-tuning.js';
import { runtimeMount } from './runtime-config-map.js';
import { volumeMetricsPortName } from './services.js';
import {
  type AggregatorMount,
  bufferMount,
  memoryScratch,
  ownMount,
  podVolumes,
  volumeMounts,
} from './storage.js';
import { logRotation } from './volume-bounds.js';

const shellImage = { repository: 'docker.io/library/busybox', tag: 'latest' };
/** From the kubelet, which knows what a LimitRange or an autoscaler made of it. With no limit, it is the node's memory. */
const memoryLimit = { resourceFieldRef: { resource: 'limits.memory', divisor: '1' } };

/** Every shard is optional, so that a missing one holds up neither a pod's start nor the other shards. */
function shardsMount({ logging }: Aggregator): AggregatorMount {
  const sources = Array.from({ length: shardCount }, (_, index) => ({
    secret: {
      name: shardName(logging, index),
      optional: true,
      items: [{ key: shardKey, path: `${shardNumber(index)}.json.gz` }],
    },
  }));
  const key = 'takeover.json.gz';
  const takeover = { secret: { name: takeoverName(logging), optional: true, items: [{ key, path: key }] } };
  return ownMount('shards', { projected: { sources: [...sources, takeover, inputGateSource(logging)] } });
}

function allMounts(aggregator: Aggregator): AggregatorMount[] {
  return [
    ownMount('config', { secret: { secretName: mainConfigSecret(aggregator).metadata.name } }),
    runtimeMount(aggregator),
    shardsMount(aggregator),
    ownMount('report', { secret: { secretName: tokenName(aggregator.logging) } }),
    ownMount('files', memoryScratch),
    bufferMount(aggregator),
    ...logMounts(aggregator),
    ...settingsMounts(aggregator),
  ];
}

function logArguments({ fluentOutLogrotate: rotation }: FluentdSpec): string[] {
  if (!rotation?.enabled) return [];
  return [
    ['-o', rotation.path || `${folders.log}/out`],
    ['--log-rotate-age', rotation.age || String(logRotation.files)],
    ['--log-rotate-size', rotation.size || String(logRotation.bytes)],
  ].flat();
}

/** Fluentd refuses this flag with several workers, and a check of the main config runs without Bulkhead's supervisor. */
export function isUnusableArgument(fluentd: FluentdSpec, argument: string): boolean {
  return argument === '--no-supervisor' && workerCount(fluentd) > 1;
}

/** All but those that name the config and the supervisor. */
export function settingsArguments(fluentd: FluentdSpec): string[] {
  return [
    // The entry point adds the image's own plugin folder only when none is given.
    ['-p', '/fluentd/plugins'],
    ['-p', `${folders.runtime}/plugin`],
    logArguments(fluentd),
    (fluentd.extraArgs ?? []).filter((argument) => !isUnusableArgument(fluentd, argument)),
  ].flat();
}

function fluentdArguments({ loggingSpec, fluentd }: Aggregator): string[] {
  return [
    'fluentd',
    ['-c', `${folders.config}/${configFiles.main}`],
    ['-r', `${folders.config}/${configFiles.preload}`],
    configOverride(loggingSpec) ? [] : ['-r', `${folders.runtime}/supervise.rb`],
    settingsArguments(fluentd),
  ].flat();
}

function mainContainer(aggregator: Aggregator, mounts: readonly AggregatorMount[]): Json {
  const { fluentd } = aggregator;
  const metrics = metricsEndpoint(fluentd);
  const volumeMetrics = volumeMetricsEndpoint(fluentd);
  const ports = {
    'fluent-input': forwardPort(fluentd),
    ...namedReportPorts(aggregator),
    ...(metrics && { monitor: metrics.port }),
    ...(volumeMetrics && { [volumeMetricsPortName]: volumeMetrics.port }),
  };
  return {
    ...fluentdContainer(fluentd, { ...rubyTuning, [memoryLimitVariable]: memoryLimit }),
    args: fluentdArguments(aggregator),
    ports: Object.entries(ports).map(([name, containerPort]) => ({ name, containerPort, protocol: 'TCP' })),
    resources: containerResources(fluentd),
    readinessProbe: readinessProbe(fluentd),
    livenessProbe: livenessProbe(fluentd),
    volumeMounts: volumeMounts(mounts, containerName),
  };
}

function sidecars(fluentd: FluentdSpec, mounts: readonly AggregatorMount[]): Json[] {
  return (fluentd.sidecarContainers ?? []).map((sidecar) => ({
    ...sidecar,
    volumeMounts: [...(sidecar.volumeMounts ?? []), ...volumeMounts(mounts, sidecar.name)],
  }));
}

function chmodContainer(aggregator: Aggregator): Json {
  return {
    name: 'volume-mount-hack',
    ...imageFields(aggregator.fluentd.volumeModImage, shellImage),
    command: ['sh', '-c', `chmod -R 777 ${folders.buffers}`],
    // A volume that needs this belongs to root, and only its owner can change its mode.
    securityContext: { runAsUser: 0, runAsNonRoot: false },
    // A quota wants them of every container. A pod counts as the larger of this one and the others, so they cost nothing.
    resources: containerResources(aggregator.fluentd),
    volumeMounts: volumeMounts([bufferMount(aggregator)], containerName),
  };
}

function podAnnotations(fluentd: FluentdSpec): Labels {
  const metrics = fluentd.metrics?.prometheusAnnotations ? metricsEndpoint(fluentd) : undefined;
  return {
    // Collecting Fluentd's own log would feed each delivery error back into the delivery.
    'fluentbit.io/exclude': 'true',
    ...(metrics && {
      'prometheus.io/scrape': 'true',
      'prometheus.io/port': String(metrics.port),
      'prometheus.io/path': metrics.path,
    }),
    ...fluentd.annotations,
  };
}

function pullSecrets({ image, volumeModImage, volumeMountChmod }: FluentdSpec): Json[] | undefined {
  const images = volumeMountChmod ? [image, volumeModImage] : [image];
  const names = new Set(images.flatMap((used) => used?.imagePullSecrets ?? []).map(({ name }) => name));
  return names.size > 0 ? [...names].map((name) => ({ name })) : undefined;
}

function podTemplate(aggregator: Aggregator, mounts: readonly AggregatorMount[]): Json {
  const { logging, fluentd } = aggregator;
  return {
    metadata: {
      labels: withOperatorLabel({
        'app.kubernetes.io/instance': logging.name,
        ...selectorLabels(aggregator),
      }),
      annotations: podAnnotations(fluentd),
    },
    spec: {
      ...podFields(aggregator),
      imagePullSecrets: pullSecrets(fluentd),
      automountServiceAccountToken: fluentd.serviceAccount?.automountServiceAccountToken ?? false,
      affinity: fluentd.affinity,
      topologySpreadConstraints: fluentd.topologySpreadConstraints,
      terminationGracePeriodSeconds: fluentd.terminationGracePeriodSeconds,
      initContainers: fluentd.volumeMountChmod ? [chmodContainer(aggregator)] : undefined,
      containers: [mainContainer(aggregator, mounts), ...sidecars(fluentd, mounts)],
      volumes: podVolumes(mounts),
    },
  };
}

export function statefulSet(aggregator: Aggregator): KubeObject {
  const { logging, fluentd } = aggregator;
  const mounts = allMounts(aggregator);
  const claimTemplates = mounts.flatMap((mount) => mount.claimTemplate ?? []);
  return {
    apiVersion: 'apps/v1',
    kind: 'StatefulSet',
    metadata: ownedMetadata(aggregator, aggregatorName(logging), {
      annotations: fluentd.statefulsetAnnotations,
    }),
    spec: {
      // Left out when unset, so that an autoscaler's count stays.
      replicas: fluentd.scaling?.replicas || undefined,
      podManagementPolicy: fluentd.scaling?.podManagementPolicy || 'OrderedReady',
      serviceName: headlessName(logging),
      selector: { matchLabels: selectorLabels(aggregator) },
      template: podTemplate(aggregator, mounts),
      volumeClaimTemplates: claimTemplates.length > 0 ? claimTemplates : undefined,
    },
  };
}
