/** What a pod takes with it when it is replaced. */
import type { V1PodSpec } from '@kubernetes/client-node';
import { posix } from 'node:path';
import { folders } from '../../workloads/common/folders.js';
import type { RunningBuffer } from './running-config.js';

/** Whether a path in the first container is on an emptyDir, or on no volume at all. */
export function isVolatile({ containers, volumes = [] }: V1PodSpec, path: string): boolean {
  const inside = posix.join(posix.resolve('/', path), '/');
  const [mount] = (containers[0]?.volumeMounts ?? [])
    .filter(({ mountPath }) => inside.startsWith(posix.join(mountPath, '/')))
    .toSorted((a, b) => b.mountPath.length - a.mountPath.length);
  // A claim template's volume is not listed.
  const volume = volumes.find(({ name }) => name === mount?.name);
  return !mount || volume?.emptyDir !== undefined || volume?.ephemeral !== undefined;
}

/** Those that are lost although the buffer volume is kept. */
export function volatileBuffers(
  pod: V1PodSpec,
  buffers: readonly RunningBuffer[],
  rootDir: string | undefined,
): RunningBuffer[] {
  return buffers.filter(
    ({ type, path }) => type === 'memory' || isVolatile(pod, path ?? (rootDir || folders.buffers)),
  );
}
