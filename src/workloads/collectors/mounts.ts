import type { Json } from '../../api/objects/kube-object.js';
import { volumeSource } from '../aggregator/storage.js';
import { type Agent, appName, bufferFolder, folders, objectName } from './agent.js';
import { stateVolume } from './node-state.js';

export interface CollectorMount {
  readonly name: string;
  readonly mountPath: string;
  readonly readOnly?: boolean;
  readonly source: Json;
}

function nodeFolder(name: string, path: string, mountPath: string, readOnly = true): CollectorMount {
  return { name, mountPath, readOnly: readOnly || undefined, source: { hostPath: { path } } };
}

/** Every volume of the pod, as Fluent Bit's own container mounts it. */
export function mountsOf(agent: Agent): CollectorMount[] {
  const { spec, owner } = agent;
  const secret = (name: string, mountPath: string, secretName: string | undefined): CollectorMount => ({
    name,
    mountPath,
    source: { secret: { secretName } },
  });
  const writable = (name: 'positiondb' | 'buffers', mountPath: string): CollectorMount => ({
    name,
    mountPath,
    source: volumeSource({ logging: owner }, name, stateVolume(agent, name)),
  });
  return [
    secret('config', folders.config, spec.customConfigSecret || objectName(agent, appName)),
    !spec.disableVarLog && nodeFolder('varlogs', '/var/log', folders.logs),
    !spec.disableVarLibDockerContainers &&
      nodeFolder('varlibcontainers', spec.mountPath || folders.dockerLogs, folders.dockerLogs),
    ...(spec.extraVolumeMounts ?? []).map(({ source, destination, readOnly }, index) =>
      nodeFolder(`extravolumemount${index}`, source, destination, readOnly),
    ),
    spec.tls?.enabled && secret('fluent-bit-tls', folders.tls, spec.tls.secretName),
    writable('positiondb', folders.positions),
    writable('buffers', bufferFolder(spec)),
  ].flatMap((mount) => mount || []);
}
