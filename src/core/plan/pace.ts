import { VersionedMap } from '../../base/versioned-map.js';
import type { ShardStore } from '../shards/store.js';
import type { Plan } from './plan.js';

const crowd = 25;
const rest = { msForEach: 10, mostMs: 1000 };

/**
 * How long to leave between this pass and the next. Each write to a shard costs the API server, the kubelet and Fluentd
 * all of that shard. So while a crowd of tenants awaits verdicts or is being deployed, one write is to carry many.
 */
export function restAfter(
  { checks, resumeInMs }: Pick<Plan, 'checks' | 'resumeInMs'>,
  before: ShardStore,
  after: ShardStore,
): number {
  // Planning that is behind would only fall further behind.
  if (resumeInMs === 0) return 0;
  const moving = new Set(VersionedMap.changedKeys(before.byTenant, after.byTenant));
  for (const { namespace } of checks) moving.add(namespace);
  return moving.size > crowd ? Math.min(moving.size * rest.msForEach, rest.mostMs) : 0;
}
