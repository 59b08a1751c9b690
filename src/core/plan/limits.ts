import type { Problem } from '../../base/problems/problem.js';
import type { Pipeline } from '../../formats/pipeline.js';
import type { FlowCandidate, Tenant } from '../model/candidate.js';
import { bySeniority } from '../model/seniority.js';
import { stagesOf } from '../shards/store.js';

type DeployedFor = (flow: FlowCandidate) => Pipeline | undefined;

/** For a pipeline's ids and hashes, and for a small route. */
const pipelineBytes = 2048;

/** By Flow id. What runs already is served first, so the limit falls on the Flow that was added or grew. */
export function configProblems(
  { flows, limits }: Tenant,
  deployedFor: DeployedFor,
): ReadonlyMap<string, Problem> {
  if (!limits) return new Map();
  return oversized(
    bySeniority(flows, (flow) => runsAlready(flow, deployedFor(flow))),
    limits.configBytes,
  );
}

/** For all that the shards have of a tenant: last good versions, the routes of holds and each copy of a file too. */
export function storageAllowance({ flows, limits }: Tenant): number | undefined {
  return limits && 2 * limits.configBytes + pipelineBytes * Math.min(flows.length, limits.flows);
}

function runsAlready(flow: FlowCandidate, deployed: Pipeline | undefined): boolean {
  const running = new Set(stagesOf(deployed).map(({ piece }) => piece.hash));
  const stages = [flow.stage, ...flow.uses.map(({ output }) => output.stage)];
  return stages.every((stage) => stage && running.has(stage.piece.hash));
}

function oversized(flows: readonly FlowCandidate[], limit: number): Map<string, Problem> {
  const message =
    `With this Flow, the config of the namespace is past its limit of ${Math.floor(limit / 1024)} KiB. ` +
    'Make it smaller, or have an administrator raise tenancy.limits.configBytes.';
  const refused = new Map<string, Problem>();
  const countedFiles = new Set<string>();
  let used = 0;
  for (const flow of flows.filter(({ stage }) => stage)) {
    const parts = [flow.compiled, ...flow.uses.map(({ output }) => output.compiled)];
    const files = new Map(
      parts.flatMap((part) => Object.entries(part.files)).filter(([name]) => !countedFiles.has(name)),
    );
    const sizes = [
      JSON.stringify(flow.route.rules).length,
      ...parts.map(({ piece }) => Buffer.byteLength(piece?.config ?? '')),
      ...[...files.values()].map((file) => Buffer.byteLength(file, 'base64')),
    ];
    const total = sizes.reduce((sum, size) => sum + size, used);
    if (total > limit) {
      refused.set(flow.id, { reason: 'LimitExceeded', path: ['spec'], message });
      continue;
    }
    used = total;
    for (const name of files.keys()) countedFiles.add(name);
  }
  return refused;
}
