import type { ClusterFlow, Flow } from '../api/resources.js';

/** One word for what becomes of a Flow's records, from its status. */
export function stateOf({ metadata, status }: Flow | ClusterFlow): string {
  const { active, observedGeneration = metadata.generation, conditions = [] } = status ?? {};
  if (active === undefined || observedGeneration !== metadata.generation) return 'Pending';
  if (conditions.some(({ reason }) => reason === 'NotWatched')) return 'NotWatched';
  // kube-logging's CRDs prune the conditions.
  return conditions.find(({ type }) => type === 'Serving')?.reason ?? (active ? 'Active' : 'Inactive');
}
