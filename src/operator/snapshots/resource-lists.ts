import type { FlowOrOutput, Resource } from '../../api/resources.js';
import { OmittedSpec, sizeOf } from '../../api/spec-size.js';
import { areSame } from '../../base/memo.js';
import { compact } from '../../base/sharing.js';
import { pastReadLimit, smallestFirst, weightOf } from '../../core/model/read-limits.js';
import { hasSameSpec } from '../common/kept-resource.js';

/** The objects of the last snapshot where their specs are unchanged, so that what was made of them is reused. */
export function reuseUnchanged<T extends Resource>(
  before: readonly T[] | undefined,
  live: readonly T[],
  choose: (live: T, old: T | undefined) => T = (resource, old) => old ?? resource,
): readonly T[] {
  const known = new Map(before?.map((resource) => [resource.metadata.uid, resource]));
  const now = live.map((resource) => {
    const old = known.get(resource.metadata.uid);
    return choose(resource, hasSameSpec(old, resource) ? old : undefined);
  });
  return before && areSame(before, now) ? before : compact(now);
}

/** The cache had no room for its spec, which is within the limits. */
export function lacksSpec(resource: Resource): boolean {
  return resource.spec instanceof OmittedSpec && !sizeOf(resource).problem;
}

/** Picks the version of a resource for a snapshot. One that is past the namespace's `limit` is without its spec. */
export function chooserFor(
  all: readonly FlowOrOutput[],
  limit: number,
): <T extends FlowOrOutput>(live: T, old: T | undefined) => T {
  const weigh = (resource: FlowOrOutput): number => (sizeOf(resource).problem ? 0 : weightOf(resource));
  const fits = all.reduce((sum, resource) => sum + weigh(resource), 0) <= limit;
  let left = limit;
  const turnedAway = new Set(
    fits ? [] : smallestFirst(all, weigh).filter((resource) => (left -= weigh(resource)) < 0),
  );
  const problem = pastReadLimit(limit);
  return (live, old) => {
    const oldProblem = old && sizeOf(old).problem;
    if (turnedAway.has(live))
      return old && oldProblem?.message === problem.message
        ? old
        : { ...live, spec: new OmittedSpec(live.spec, { bytes: 0, problem }) };
    return old && !lacksSpec(old) && oldProblem?.reason !== problem.reason ? old : live;
  };
}
