import { type Problem, quoted } from '../../base/problems/problem.js';
import type { Pipeline } from '../../formats/pipeline.js';
import type { FlowCandidate, Tenant } from '../model/candidate.js';
import { bySeniority } from '../model/seniority.js';

type Holders = Map<string, Map<string, string>>;

/**
 * All Flows share one Prometheus registry, where a name can have only one type and set of label keys.
 * The answer is by Flow id.
 */
export function metricClashes(
  tenants: readonly Tenant[],
  deployedFor: (flow: FlowCandidate, tenant: Tenant) => Pipeline | undefined,
): ReadonlyMap<string, readonly Problem[]> {
  const holders: Holders = new Map();
  const hold = (id: string, name: string, signature: string): void => {
    holders.set(name, (holders.get(name) ?? new Map<string, string>()).set(id, signature));
  };
  const claimants: FlowCandidate[] = [];
  const running: [FlowCandidate, Pipeline][] = [];
  for (const tenant of tenants) {
    for (const flow of tenant.flows) {
      if (flow.stage?.metrics) claimants.push(flow);
      const deployed = deployedFor(flow, tenant);
      if (deployed?.filters?.metrics) running.push([flow, deployed]);
    }
  }
  for (const [flow, deployed] of running) {
    for (const [name, signature] of deployed.filters?.metrics ?? []) hold(flow.id, name, signature);
  }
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
    else for (const { name, signature } of flow.compiled.metrics) hold(flow.id, name, signature);
  }
  return clashes;
}

/** The holders of one name agree with each other, so any other one speaks for all. */
function clashesWithOthers(
  holders: ReadonlyMap<string, string> | undefined,
  id: string,
  signature: string,
): boolean {
  for (const [holder, held] of holders ?? []) if (holder !== id) return held !== signature;
  return false;
}
