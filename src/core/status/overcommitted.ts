import { formatBytes, type Warning } from '../../base/problems/problem.js';
import { volumeBytes } from '../../workloads/aggregator/volume-bounds.js';
import type { Settings } from '../model/settings.js';
import { limitsOf } from '../model/tenancy.js';
import type { ShardStore } from '../shards/store.js';

/** Few namespaces use their budget at one time, so some overbooking is sound. */
const mostTimesTheVolume = 4;

/** Counts the namespaces that have a Flow or an override. The message has no count, so a new one changes no status. */
export function overcommitWarnings({ spec, fluentd }: Settings, { byTenant }: ShardStore): Warning[] {
  const volume = fluentd && volumeBytes(fluentd);
  if (!volume) return [];
  const own = new Set([spec.controlNamespace, ...Object.keys(spec.tenancy?.limits?.overrides ?? {})]);
  const others = byTenant.size - [...own].filter((name) => byTenant.has(name)).length;
  own.delete(spec.controlNamespace);
  const total = [...own].reduce(
    (sum, name) => sum + limitsOf(spec, name).budget.bytes,
    others * limitsOf(spec).budget.bytes,
  );
  if (total <= mostTimesTheVolume * volume) return [];
  const message =
    `The namespaces' disk budgets add up to over ${mostTimesTheVolume} times the buffer volume (${formatBytes(volume)}). ` +
    'In a wide outage the volume fills first, and namespaces lose records within their budget. ' +
    'Enlarge the volume, or lower the budgets.';
  return [{ reason: 'Overcommitted', path: ['spec', 'tenancy', 'limits', 'disk'], message }];
}
