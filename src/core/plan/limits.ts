import type { Problem } from '../../base/problems/problem.js';
import type { Pipeline } from '../../formats/pipeline.js';
import type { FlowCandidate, Tenant } from '../model/candidate.js';
import { bySeniority } from '../model/seniority.js';
import { stagesOf } from '../shards/store.js';

/** By Flow id. */
interface OverLimit {
  readonly surplus: ReadonlyMap<string, Problem>;
  readonly oversized: ReadonlyMap<string, Problem>;
}

type DeployedFor = (flow: FlowCandidate) => Pipeline | undefined;

/** What runs already is served first, so a limit falls on the Flow that was added or grew. */
export function limitProblems({ flows, limits }: Tenant, deployedFor: DeployedFor): OverLimit {
  if (!limits) return { surplus: new Map(), oversized: new Map() };
  const ranked = bySeniority(flows, (flow) => deployedFor(flow) !== undefined);
  const message =
    `This namespace is past its limit of ${limits.flows} Flows. ` +
    'Delete one, or have an administrator raise tenancy.limits.flows.';
  const problem: Problem = { reason: 'LimitExceeded', path: ['metadata', 'name'], message };
  const admitted = bySeniority(ranked.slice(0, limits.flows), (flow) => runsAlready(flow, deployedFor(flow)));
  return {
    surplus: new Map(ranked.slice(limits.flows).map(({ id }) => [id, problem])),
    oversized: oversized(admitted, limits.configBytes),
  };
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
