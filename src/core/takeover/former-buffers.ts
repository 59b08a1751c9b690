/** Whose chunks kube-logging's Fluentd has left outside the default paths. */
import { posix } from 'node:path';
import { quoted } from '../../base/problems/problem.js';
import type { FormerBuffers } from '../../formats/former-buffers.js';
import { errorsId } from '../../formats/ids.js';
import { folders } from '../../workloads/common/folders.js';
import type { RunningBuffer } from './running-config.js';

/** A buffer whose chunks stay on the volume. */
interface Stranded extends RunningBuffer {
  readonly cause: string;
}

const defaultPlaces = new RegExp(
  `^${folders.buffers}/(flow:|clusterflow:|logging:|${errorsId}|bulkhead/)|/worker\\d+/[^/]+/buffer/buffer\\.\\*`,
);

/** As Fluentd's file buffer reads a path. Absent when that takes Ruby, or when it would match further files. */
export function patternOf(written: string): string | undefined {
  const bare =
    /^'([^'\\]*)'$|^"([^"\\#]*)"$/.exec(written)?.slice(1).join('') ?? written.replace(/\s#.*/s, '');
  if (/^["']/.test(bare)) return undefined;
  const path = posix.resolve('/', bare);
  const pattern = path.includes('.*') ? path.replace(/\.\*$/, '.*.log') : posix.join(path, 'buffer.*.log');
  return /^[^*]+\.\*\.[\w.-]+$/.test(pattern) ? pattern : undefined;
}

/** Only the running config is asked, never a spec, so that no later edit can claim another's chunks. */
export function sortBuffers(all: readonly RunningBuffer[]): { former: FormerBuffers; stranded: Stranded[] } {
  const onDisk = all.filter(({ type }) => type !== 'memory');
  const patterns = onDisk.map(({ type, path }) => (type === 'file' && path ? patternOf(path) : undefined));
  const users = new Map<string | undefined, number>();
  for (const pattern of patterns) users.set(pattern, (users.get(pattern) ?? 0) + 1);

  const buffers: FormerBuffers['buffers'][number][] = [];
  const stranded: Stranded[] = [];
  for (const [index, buffer] of onDisk.entries()) {
    const { slot, type, path } = buffer;
    const pattern = patterns[index];
    const strand = (cause: string): number => stranded.push({ ...buffer, cause });
    if (type !== 'file') strand(`Bulkhead cannot read the chunks of a ${quoted(type)} buffer`);
    else if (!path || pattern === `${folders.buffers}/${slot}.*.buffer`) continue;
    else if (!pattern) strand(`its path ${quoted(path)} does not name one place`);
    else if (users.get(pattern) !== 1 || defaultPlaces.test(pattern))
      strand(`its path ${quoted(path)} is another Output's too, so their chunks cannot be told apart`);
    else buffers.push({ slot, pattern });
  }
  return { former: { version: 1, buffers }, stranded };
}
