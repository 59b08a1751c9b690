import { type Problem, quoted } from '../../base/problems/problem.js';
import type { Pipeline } from '../../formats/pipeline.js';
import type { FlowCandidate, Tenant } from '../model/candidate.js';
import { bySeniority } from '../model/seniority.js';

type Holders = Map<string, Map<string, string>>;

/** By Flow id. Among one tenant's Flows, a name can have only one type and set of label keys. */
export function metricClashes(
  { flows }: Tenant,
  deployedFor: (flow: FlowCandidate) => Pipeline | undefined,
): ReadonlyMap<string, readonly Problem[]> {
  const holders: Holders = new Map();
  const claim = (id: string, name: string, signature: string): void => {
    holders.set(name, (holders.get(name) ?? new Map<string, string>()).set(id, signature));
  };
  for (const flow of flows) {
    for (const [name, signature] of deployedFor(flow)?.filters?.metrics ?? [])
      claim(flow.id, name, signature);
  }
  const claimants = flows.filter(({ stage }) => stage?.metrics);
  const clashes = new Map<string, readonly Problem[]>();
  for (const flow of bySeniority(claimants, () => false)) {
    const problems = flow.compiled.metrics.flatMap(({ name, signature, path }): Problem[] => {
      const message =
        `Another Flow exports the metric ${quoted(name)} with another type, label keys or buckets. ` +
        'Choose another name.';
      return clashesWithOthers(holders.get(name), flow.id, signature)
        ? [{ reason: 'MetricClash', path, message }]
        : [];
    });
    if (problems.length > 0) clashes.set(flow.id, problems);
    else for (const { name, signature } of flow.compiled.metrics) claim(flow.id, name, signature);
  }
  return clashes;
}

/** The holders of one name agree with each other, so any other one speaks for all. */
function clashesWithOthers(
  holders: ReadonlyMap<string, string> | undefined,
  id: string,
  signature: string,
): boolean {
  for (const [holder, theirs] of holders ?? []) if (holder !== id) return theirs !== signature;
  return false;
}
