import { isDeepStrictEqual } from 'node:util';
import { apiGroup, type Resource } from '../../api/resources.js';
import { OmittedSpec, sizeOf } from '../../api/spec-size.js';
import { sharing } from '../../base/sharing.js';
import { marksIn } from '../../core/inspection/marks.js';
import type { CacheQuota } from './cache-quota.js';

/** A spec of these that the cache has no room for is fetched when it is needed. */
export const fetchedKinds: ReadonlySet<string> = new Set(['Flow', 'Output']);

export function hasSameSpec(a: Resource | undefined, b: Resource | undefined): boolean {
  const [x, y] = [a?.metadata, b?.metadata];
  const rest = ['deletionTimestamp', 'labels', 'annotations', 'finalizers'] as const;
  return (
    x?.uid === y?.uid &&
    x?.generation === y?.generation &&
    rest.every((key) => isDeepStrictEqual(x?.[key], y?.[key]))
  );
}

/**
 * Routes select a Logging by label, and its annotations and a ClusterOutput's carry settings. What equals `last`, the
 * one that was kept before it, is kept once.
 */
export function keepResource<T extends Resource>(
  resource: T,
  before: T | undefined,
  last: T | undefined,
  quota: CacheQuota,
): T {
  const { name, namespace, uid, generation, resourceVersion, creationTimestamp, deletionTimestamp } =
    resource.metadata;
  const { labels, annotations = {}, finalizers } = resource.metadata;
  const settings = Object.entries(annotations).filter(([key]) => key.split('/')[0]?.endsWith(apiGroup));
  const metadata = {
    name,
    namespace,
    uid,
    generation,
    resourceVersion,
    creationTimestamp,
    deletionTimestamp,
    ...(resource.kind === 'Logging' && { labels, annotations: Object.fromEntries(settings), finalizers }),
    ...(resource.kind === 'ClusterOutput' && { annotations: Object.fromEntries(settings) }),
  };
  const marks = marksIn(annotations);
  const fresh = { ...resource, metadata, ...(marks.length > 0 && { marks }) };
  if (before && hasSameSpec(fresh, before)) {
    const status = sharing(resource.status, last?.status ?? before.status);
    return sharing({ ...fresh, spec: before.spec, status }, { ...before, status });
  }
  const kept = sharing(fresh, last);
  if (!fetchedKinds.has(kept.kind)) return kept;
  const size = sizeOf(kept);
  const fits = quota.admit(kept, () => (size.problem ? 0 : size.bytes)) && !size.problem;
  return fits ? kept : { ...kept, spec: new OmittedSpec(kept.spec, size) };
}
