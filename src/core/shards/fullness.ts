import { Memo } from '../../base/memo.js';
import { formatBytes, type Warning } from '../../base/problems/problem.js';
import { shardCapacity } from './placement.js';
import { loadOf } from './shard-builder.js';
import type { Scale } from './shard-load.js';
import type { ShardStore } from './store.js';

const mostNamed = 3;
const remembered = new Memo<readonly Warning[]>();

const largestShares = new Memo<number>();

/** No namespace has more than the largest share of each shard, which takes no look at the unchanged ones. */
function boundsOf({ shards }: ShardStore, scale: Scale): { free: number; largest: number } {
  const bounds = { free: 0, largest: 0 };
  for (const load of shards.map((shard) => loadOf(shard, scale))) {
    bounds.free += shardCapacity - load.total;
    bounds.largest += largestShares.get(load, [], () => Math.max(0, ...load.byNamespace.values()));
  }
  return bounds;
}

function usageOf({ shards }: ShardStore, scale: Scale): { free: number; largest: [string, number][] } {
  const byNamespace = new Map<string, number>();
  let free = 0;
  for (const load of shards.map((shard) => loadOf(shard, scale))) {
    free += shardCapacity - load.total;
    for (const [namespace, bytes] of load.byNamespace)
      byNamespace.set(namespace, (byNamespace.get(namespace) ?? 0) + bytes);
  }
  const largest: [string, number][] = [];
  for (const entry of byNamespace) {
    if (entry[1] <= (largest[mostNamed - 1]?.[1] ?? 0)) continue;
    largest.push(entry);
    largest.sort((a, b) => b[1] - a[1]).splice(mostNamed);
  }
  return { free, largest };
}

/** From when the largest namespace has half of what it may have, or three quarters of all the room are taken. */
export function fullnessWarnings(store: ShardStore): readonly Warning[] {
  const capacity = store.shards.length * shardCapacity;
  const isTight = (free: number, largest: number): boolean => free < capacity / 4 || free < 2 * largest;
  const tightUsage = (scale: Scale): ReturnType<typeof usageOf> | undefined => {
    const { free, largest } = boundsOf(store, scale);
    const usage = isTight(free, largest) ? usageOf(store, scale) : undefined;
    return usage && isTight(free, usage.largest[0]?.[1] ?? 0) ? usage : undefined;
  };
  return remembered.get(store, [], () => {
    // With little free in plain bytes, it is tight whoever has the most.
    const mayBeTight = isTight(boundsOf(store, 'plain').free, 0) || tightUsage('plain');
    const usage = mayBeTight && tightUsage('compressed');
    if (!usage) return [];
    // In round figures, so that not every edit changes the status.
    const percent = Math.floor((1 - usage.free / capacity) * 10) * 10;
    const message =
      `Over ${percent}% of the room for config (${formatBytes(capacity)}) is taken, most by the namespaces ` +
      `${usage.largest.map(([name]) => name).join(', ')}. A namespace that has more than is left free cannot grow. ` +
      'Lower tenancy.limits.configBytes, or move tenants to another Logging.';
    return [{ reason: 'NearlyFull', path: ['spec', 'tenancy', 'limits'], message }];
  });
}
