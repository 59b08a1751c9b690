import { posix } from 'node:path';
import type { Json } from '../../api/objects/kube-object.js';
import type { FluentdSpec, VolumeSpec } from '../../api/resources.js';
import { folders, volumeNames } from '../common/folders.js';
import { qualifiedName } from '../common/names.js';
import type { Aggregator } from './aggregator.js';
import { containerName, ownerReferences, selectorLabels } from './names.js';

type ClaimSpec = NonNullable<VolumeSpec['pvc']>;
type ExtraVolume = NonNullable<FluentdSpec['extraVolumes']>[number];

/** A volume and the place where one container mounts it. */
export interface AggregatorMount {
  readonly name: string;
  readonly path: string;
  readonly container: string;
  readonly readOnly?: boolean;
  /** The pod's volume, less its name. Absent when a claim template provides it. */
  readonly source?: Json;
  readonly claimTemplate?: Json;
}

export const defaultClaimSize = '20Gi';
export const diskScratch = { emptyDir: {} };
export const memoryScratch = { emptyDir: { medium: 'Memory' } };

/** In the order in which they win when several are set. */
export const volumeKinds = ['hostPath', 'host_path', 'emptyDir', 'pvc', 'secret', 'configMap'] as const;
type VolumeKind = (typeof volumeKinds)[number];

export function volumeKind(volume: VolumeSpec | undefined): VolumeKind | undefined {
  return volumeKinds.find((kind) => volume?.[kind] !== undefined);
}

export function bufferField(fluentd: FluentdSpec): 'bufferStorageVolume' | 'fluentdPvcSpec' {
  return fluentd.fluentdPvcSpec && !fluentd.bufferStorageVolume ? 'fluentdPvcSpec' : 'bufferStorageVolume';
}

/** `template` is a claim for each replica; the others are ordinary volumes. */
export function bufferKind(fluentd: FluentdSpec): VolumeKind | 'template' {
  const volume = fluentd[bufferField(fluentd)];
  if (fluentd.disablePvc) return volumeKind(volume) ?? 'emptyDir';
  return volume?.pvc ? 'template' : (volumeKind(volume) ?? 'template');
}

export function isClaimTemplate(volume: VolumeSpec | undefined): boolean {
  return volumeKind(volume) === 'pvc' && Object.keys(volume?.pvc?.spec ?? {}).length > 0;
}

export function ownMount(folder: keyof typeof volumeNames, source: Json): AggregatorMount {
  return { name: volumeNames[folder], path: folders[folder], container: containerName, source };
}

export function volumeSource(
  { logging }: { readonly logging: { readonly name: string } },
  name: string,
  volume: VolumeSpec = {},
): Json {
  const kind = volumeKind(volume);
  if (kind === undefined) return diskScratch;
  if (kind === 'pvc') return { persistentVolumeClaim: volume.pvc?.source };
  if (kind !== 'hostPath' && kind !== 'host_path') return { [kind]: volume[kind] };
  const path = volume[kind]?.path || `/opt/logging-operator/${logging.name}/${name}`;
  return { hostPath: { ...volume[kind], path } };
}

/** Field for field kube-logging's, because a StatefulSet's claim templates can never change. See `releaseOf` for its owner. */
function claimTemplate(
  aggregator: Aggregator,
  name: string,
  claim: ClaimSpec | undefined,
  spec: unknown,
): Json {
  return {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: {
      name,
      namespace: aggregator.namespace,
      labels: { ...selectorLabels(aggregator), ...claim?.labels },
      annotations: claim?.annotations,
      ownerReferences: ownerReferences(aggregator),
    },
    spec,
  };
}

export function bufferMount(aggregator: Aggregator): AggregatorMount {
  const { logging, fluentd } = aggregator;
  const volume = fluentd[bufferField(fluentd)];
  const place = { path: folders.buffers, container: containerName };
  const usualName = qualifiedName(logging, 'fluentd-buffer');
  if (bufferKind(fluentd) !== 'template') {
    return { ...place, name: usualName, source: volumeSource(aggregator, usualName, volume) };
  }
  const claim = volume?.pvc;
  const name = claim?.source?.claimName ? qualifiedName(logging, claim.source.claimName) : usualName;
  const { requests, limits } = claim?.spec?.resources ?? {};
  const spec = {
    accessModes: ['ReadWriteOnce'],
    volumeMode: 'Filesystem',
    ...claim?.spec,
    resources: { limits, requests: { storage: defaultClaimSize, ...requests } },
  };
  return { ...place, name, claimTemplate: claimTemplate(aggregator, name, claim, spec) };
}

export function extraPlace(
  extra: ExtraVolume,
  index: number,
): Pick<AggregatorMount, 'name' | 'path' | 'container'> {
  return {
    name: extra.volumeName || `extravolume-${index}`,
    path: posix.resolve('/', extra.path || folders.temporary),
    container: extra.containerName || containerName,
  };
}

export function extraMounts(aggregator: Aggregator): AggregatorMount[] {
  return (aggregator.fluentd.extraVolumes ?? []).map((extra, index) => {
    const place = extraPlace(extra, index);
    if (!isClaimTemplate(extra.volume)) {
      return { ...place, source: volumeSource(aggregator, place.name, extra.volume) };
    }
    const claim = extra.volume?.pvc;
    const name = qualifiedName(aggregator.logging, claim?.source?.claimName || place.name);
    const spec = { volumeMode: 'Filesystem', ...claim?.spec };
    const readOnly = claim?.source?.readOnly;
    return { ...place, name, readOnly, claimTemplate: claimTemplate(aggregator, name, claim, spec) };
  });
}

export function podVolumes(mounts: readonly AggregatorMount[]): Json[] {
  return mounts.flatMap(({ name, source }) => (source ? [{ name, ...source }] : []));
}

export function volumeMounts(mounts: readonly AggregatorMount[], container: string): Json[] {
  return mounts
    .filter((mount) => mount.container === container)
    .map(({ name, path, readOnly }) => ({ name, mountPath: path, readOnly }));
}
