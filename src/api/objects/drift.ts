/** How a live object differs from what was applied. */
import { isRecord } from '../../base/is-record.js';
import type { FieldSet, LiveObject, ManagedFields } from './live-object.js';

type Path = readonly string[];

const ourManager = { manager: 'bulkhead', operation: 'Apply' } as const;

/** What others may set on an object of ours: an autoscaler its count, `kubectl rollout restart` an annotation. */
const sharedFields: readonly Path[] = [
  ['f:metadata'],
  ['f:status'],
  ['f:spec', 'f:replicas'],
  ['f:spec', 'f:template', 'f:metadata'],
  // Some load balancer controllers write the address that they chose here.
  ['f:spec', 'f:loadBalancerIP'],
  // OpenShift adds these to every ServiceAccount.
  ['f:secrets'],
  ['f:imagePullSecrets'],
];

/** What stays as it is on an object that another operator made. */
const inheritedFields: readonly Path[] = [
  ['f:metadata', 'f:labels'],
  ['f:metadata', 'f:annotations'],
  ['f:metadata', 'f:finalizers'],
  ['f:status'],
  ['f:spec', 'f:replicas'],
  ['f:secrets'],
  ['f:imagePullSecrets'],
];

/** Whether `live` has all that is `wanted`. The server adds defaults, and drops what is empty, zero or false. */
export function fulfils(live: unknown, wanted: unknown): boolean {
  if (wanted === undefined) return true;
  if (Array.isArray(wanted)) {
    const items = Array.isArray(live) ? live : [];
    return items.length === wanted.length && wanted.every((item, index) => fulfils(items[index], item));
  }
  if (!isRecord(wanted)) return live === wanted || (live === undefined && !wanted);
  const fields = isRecord(live) ? live : {};
  return Object.entries(wanted).every(([key, value]) => fulfils(fields[key], value));
}

/** Into the fields under one of the paths, and the others. */
function split(fields: FieldSet, paths: readonly Path[]): { within: FieldSet; others: FieldSet } {
  const within: Record<string, FieldSet> = {};
  const others: Record<string, FieldSet> = {};
  for (const [key, below] of Object.entries(fields)) {
    const rests = paths.filter(([first]) => first === key).map((path) => path.slice(1));
    if (rests.length === 0) others[key] = below;
    else if (rests.some((rest) => rest.length === 0)) within[key] = below;
    else {
      const parts = split(below, rests);
      if (!isEmpty(parts.within)) within[key] = parts.within;
      if (!isEmpty(parts.others)) others[key] = parts.others;
    }
  }
  return { within, others };
}

function isEmpty(fields: FieldSet): boolean {
  return Object.keys(fields).length === 0;
}

function union(a: FieldSet, b: FieldSet): FieldSet {
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])];
  return Object.fromEntries(keys.map((key) => [key, union(a[key] ?? {}, b[key] ?? {})]));
}

function isOurEntry({ manager, operation }: ManagedFields): boolean {
  return manager === ourManager.manager && operation === ourManager.operation;
}

/**
 * An apply removes only fields that its own manager set. These are the object's `managedFields` with what
 * others have added moved to Bulkhead, so that the next apply removes it. Absent when they have added nothing.
 */
export function reclaimedFields(
  live: LiveObject,
  apiVersion: string,
  adopting: boolean,
): ManagedFields[] | undefined {
  const entries = live.metadata.managedFields ?? [];
  const foreign = entries
    .filter((entry) => !isOurEntry(entry))
    .map((entry) => ({ entry, ...split(entry.fieldsV1 ?? {}, adopting ? inheritedFields : sharedFields) }));
  if (foreign.every(({ others }) => isEmpty(others))) return undefined;
  const ours = entries.find(isOurEntry)?.fieldsV1 ?? {};
  const fieldsV1 = foreign.reduce((all, { others }) => union(all, others), ours);
  return [
    { ...ourManager, apiVersion, fieldsType: 'FieldsV1', fieldsV1 },
    ...foreign.flatMap(({ entry, within }) => (isEmpty(within) ? [] : [{ ...entry, fieldsV1: within }])),
  ];
}
