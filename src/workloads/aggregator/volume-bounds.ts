/** How far the buffer volume may fill before the kubelet evicts the pod, which `df` does not show. */
import type { FluentdSpec } from '../../api/resources.js';
import { containerLimit, limitBytes } from './resources.js';
import { bufferField, bufferKind, defaultClaimSize } from './storage.js';

interface VolumeBounds {
  /** In bytes. */
  readonly limit?: number | undefined;
  /** The share of the node's disk to leave free. */
  readonly reserve?: number;
}

/** The kubelet evicts at 10% to 15% free. */
const reserve = 0.2;
/** The kubelet keeps five files of 10 MiB of a container's log, and the last can run over. */
const containerLogBytes = 64 * 2 ** 20;
/** Files in memory count against the container's limit, and Fluentd needs the rest. */
const memoryShare = 0.25;

export const logRotation = { files: 10, bytes: 10 * 2 ** 20 };

function logBytes({ fluentOutLogrotate: rotation }: FluentdSpec): number {
  if (!rotation?.enabled) return containerLogBytes;
  const files = (Number(rotation.age) || logRotation.files) + 1;
  return containerLogBytes + files * (Number(rotation.size) || logRotation.bytes);
}

function least(...limits: readonly (number | undefined)[]): number | undefined {
  const given = limits.filter((limit) => limit !== undefined);
  return given.length > 0 ? Math.ceil(Math.min(...given)) : undefined;
}

/** Absent where the settings do not say, as for a folder of the node or a claim that somebody else made. */
export function volumeBytes(fluentd: FluentdSpec): number | undefined {
  if (bufferKind(fluentd) !== 'template') return volumeBounds(fluentd).limit;
  return limitBytes(
    fluentd[bufferField(fluentd)]?.pvc?.spec?.resources?.requests?.['storage'] ?? defaultClaimSize,
  );
}

export function volumeBounds(fluentd: FluentdSpec): VolumeBounds {
  const kind = bufferKind(fluentd);
  if (kind === 'hostPath' || kind === 'host_path') return { reserve };
  if (kind !== 'emptyDir') return {};
  const { medium, sizeLimit } = fluentd[bufferField(fluentd)]?.emptyDir ?? {};
  if (medium === 'Memory') {
    const memory = containerLimit(fluentd, 'memory');
    return { limit: least(limitBytes(sizeLimit), memory && memory * memoryShare) };
  }
  const storage = containerLimit(fluentd, 'ephemeral-storage');
  // A limit that the logs alone could fill is split with them.
  const room = storage && Math.max(storage - logBytes(fluentd), storage / 2);
  return { limit: least(limitBytes(sizeLimit), room), reserve };
}
