/** Where a collector keeps its positions and its unsent chunks, and whether they outlast its pod. */
import type { FluentbitSpec, VolumeSpec } from '../../api/resources.js';
import type { FieldPath } from '../../base/problems/problem.js';
import { volumeKind } from '../aggregator/storage.js';
import { type Agent, agentNamespace } from './agent.js';

type StateVolume = 'positiondb' | 'buffers';

/** At most this much of a node's disk is taken by chunks. Past it the oldest are dropped. */
export const chunksLimit = '2G';

export function positionsField(spec: FluentbitSpec): 'positiondb' | 'position_db' {
  return spec.position_db && !spec.positiondb ? 'position_db' : 'positiondb';
}

export function chosenVolume(spec: FluentbitSpec, name: StateVolume): VolumeSpec | undefined {
  const volume = name === 'buffers' ? spec.bufferStorageVolume : spec[positionsField(spec)];
  return volumeKind(volume) && volume;
}

/** The field that rules out a folder on the node. The kubelet makes that for root, and for one pod at a time. */
export function nodeFolderObstacle(spec: FluentbitSpec): FieldPath | undefined {
  const { podSecurityContext, securityContext } = spec.security ?? {};
  const { runAsUser, runAsNonRoot, seLinuxOptions } = { ...podSecurityContext, ...securityContext };
  const confined = seLinuxOptions?.type && seLinuxOptions.type !== 'spc_t' && !securityContext?.privileged;
  if (runAsUser || runAsNonRoot || confined) return ['security'];
  if (Number.parseInt(String(spec.updateStrategy?.rollingUpdate?.maxSurge), 10) > 0)
    return ['updateStrategy'];
  return spec.disableVarLog ? ['disableVarLog'] : undefined;
}

/** Undefined for an `emptyDir`. Not under /opt, which is read-only on several node images. */
export function stateVolume(agent: Agent, name: StateVolume): VolumeSpec | undefined {
  const path = `/var/lib/bulkhead/${agentNamespace(agent)}/${agent.owner.name}/${name}`;
  const onNode = nodeFolderObstacle(agent.spec)
    ? undefined
    : { hostPath: { path, type: 'DirectoryOrCreate' } };
  return chosenVolume(agent.spec, name) ?? onNode;
}

export function outlastsPod(volume: VolumeSpec | undefined): boolean {
  return (volumeKind(volume) ?? 'emptyDir') !== 'emptyDir';
}

/** Whoever sets `storage.type` has chosen the limits that go with it too. */
export function keepsChunksByDefault(agent: Agent): boolean {
  return !agent.spec.inputTail?.['storage.type']?.trim() && outlastsPod(stateVolume(agent, 'buffers'));
}

/** Logs that have no position are read from their start, so that a container which began meanwhile loses nothing. */
export function readsFromHeadByDefault({ inputTail }: FluentbitSpec): boolean {
  return inputTail?.Read_From_Head === undefined && inputTail?.DB === undefined;
}
