import type { V1ResourceRequirements } from '@kubernetes/client-node';
import { amountOf } from '../../api/quantity.js';
import type { FluentdSpec } from '../../api/resources.js';

const defaults = { requests: { cpu: '500m', memory: '100M' }, limits: { cpu: '1', memory: '400M' } };

/** Requests and limits default separately, each as a whole. */
export function containerResources(fluentd: FluentdSpec): V1ResourceRequirements {
  return { ...defaults, ...fluentd.resources };
}

/** Has the bytes that the aggregator's container may take. */
export const memoryLimitVariable = 'BULKHEAD_MEMORY_LIMIT';

/** Absent where there is no limit, which Kubernetes also takes 0 for. */
export function limitBytes(quantity: string | number | undefined): number | undefined {
  return Math.min(Math.ceil(amountOf(quantity ?? 0)), Number.MAX_SAFE_INTEGER) || undefined;
}

export function containerLimit(
  fluentd: FluentdSpec,
  resource: 'memory' | 'ephemeral-storage',
): number | undefined {
  return limitBytes(containerResources(fluentd).limits?.[resource]);
}
