/** How much of a namespace is read at all. The operator fetches by the same rules, so it holds no more than this. */

import type { Secret } from '../../api/objects/live-object.js';
import type { Resource } from '../../api/resources.js';
import { sizeOf } from '../../api/spec-size.js';
import { compareText } from '../../base/order.js';
import { formatBytes, type Problem, quoted } from '../../base/problems/problem.js';
import { compact } from '../../base/sharing.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { type SecretReference, secretReferences } from '../../fluentd/plugins/writing/secrets.js';
import { flowsAndOutputsOf, type NamespaceSnapshot } from './snapshot.js';

/** What a resource, a Flow's use of an Output and a Secret cost beyond their content. */
const resourceBytes = 1024;
const outputRefBytes = 512;
const secretBytes = 4096;
const remedy = 'or have an administrator raise tenancy.limits.configBytes.';
const references = new WeakMap<object, readonly SecretReference[]>();
const noReferences: readonly never[] = [];

export function weightOf(resource: Resource): number {
  const { bytes, outputRefs = 0 } = sizeOf(resource);
  return resourceBytes + bytes + outputRefs * outputRefBytes;
}

/** The order in which resources are read, so that a namespace's limit falls on its largest. */
export function smallestFirst<T extends Resource>(
  resources: readonly T[],
  weigh: (resource: T) => number,
): T[] {
  return resources
    .map((resource) => ({ resource, weight: weigh(resource) }))
    .toSorted((a, b) => a.weight - b.weight || compareAge(a.resource, b.resource))
    .map(({ resource }) => resource);
}

export function oldestFirst<T extends Resource>(resources: readonly T[]): T[] {
  return resources.toSorted(compareAge);
}

function compareAge(a: Resource, b: Resource): number {
  return (
    compareText(a.metadata.creationTimestamp ?? '', b.metadata.creationTimestamp ?? '') ||
    compareText(a.metadata.name, b.metadata.name) ||
    compareText(a.kind, b.kind)
  );
}

export function pastReadLimit(limit: number): Problem {
  const message =
    `With this one, the Flows and Outputs of the namespace are past their size limit of ${formatBytes(limit)}. ` +
    `Delete some or make them smaller, ${remedy}`;
  return { reason: 'LimitExceeded', path: ['spec'], message };
}

export function referencesIn(resource: Resource): readonly SecretReference[] {
  const { spec } = resource;
  if (typeof spec !== 'object' || spec === null || sizeOf(resource).problem) return noReferences;
  const found = references.get(spec) ?? compact(secretReferences(spec));
  references.set(spec, found);
  return found;
}

/** The keys that are named of each Secret, in the order in which Secrets count against the limit. */
export function namedSecrets(resources: readonly Resource[]): Map<string, Set<string>> {
  const named = new Map<string, Set<string>>();
  for (const resource of oldestFirst(resources.filter((each) => referencesIn(each).length > 0)))
    for (const { name, key } of referencesIn(resource))
      named.set(name, (named.get(name) ?? new Set<string>()).add(key));
  return named;
}

const noValue = Buffer.of();
const longestKeyList = 2048;

/** The values of the named keys. Some other keys are there without theirs, for advice on a misspelt one. */
export function secretDataOf({ data = {} }: Secret, keys: ReadonlySet<string>): SecretData {
  const values = new Map<string, Buffer>();
  let room = longestKeyList;
  for (const [key, value] of Object.entries(data)) {
    if (keys.has(key)) values.set(key, Buffer.from(value, 'base64'));
    else if ((room -= key.length + 16) >= 0) values.set(key, noValue);
  }
  return values;
}

export function secretWeight(data: SecretData, keys: ReadonlySet<string>): number {
  return [...keys].reduce((sum, key) => sum + (data.get(key)?.length ?? 0), secretBytes);
}

/** By the name of each Secret that cannot be used: the problem of a resource that names it. */
export function unusableSecrets(namespace: NamespaceSnapshot, limit: number): Map<string, Problem> {
  const problems = new Map<string, Problem>();
  let used = 0;
  for (const [name, keys] of namedSecrets(flowsAndOutputsOf(namespace))) {
    const data = namespace.secrets.get(name);
    const error = namespace.secretErrors?.get(name);
    used += data ? secretWeight(data, keys) : 0;
    if (used > limit) {
      const message =
        `With Secret ${quoted(name)}, the Secret values that the namespace names are past their limit of ` +
        `${formatBytes(limit)}. Name fewer or smaller ones, ${remedy}`;
      problems.set(name, { reason: 'LimitExceeded', path: ['spec'], message });
    } else if (error !== undefined) {
      const message = `Secret ${quoted(name)} cannot be read, and is asked for again: ${error}`;
      problems.set(name, { reason: 'UnreadableSecret', path: ['spec'], message });
    }
  }
  return problems;
}

/** The Secret values that a resource's config would have copies of, and those that it would mount. */
export function secretBytesOf(
  resource: Resource,
  secrets: NamespaceSnapshot['secrets'],
): { readonly inlined: number; readonly mounted: number } {
  const files = new Set<Buffer>();
  let inlined = 0;
  for (const { name, key, mounted } of referencesIn(resource)) {
    const value = secrets.get(name)?.get(key);
    if (value && mounted) files.add(value);
    else inlined += value?.length ?? 0;
  }
  return { inlined, mounted: [...files].reduce((sum, { length }) => sum + length, 0) };
}
