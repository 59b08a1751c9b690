import { formatFinding, type Problem, quoted } from '../../base/problems/problem.js';
import type { ProblemReason } from '../../base/problems/reasons.js';
import type { Files, Piece, Pipeline, Stage } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Draft, FlowCandidate, OutputCandidate, Tenant, Use } from '../model/candidate.js';
import { type ShardStore, stagesOf } from '../shards/store.js';
import { limitProblems } from './limits.js';

/** What is known of a tenant beyond its own resources. */
export interface Evidence {
  readonly verdictOf: (piece: Piece) => Verdict | undefined;
  /** Only what was deployed for this very resource, and not for an earlier one of its name. */
  readonly deployedFor: (flow: FlowCandidate) => Pipeline | undefined;
  /** By Flow id. */
  readonly clashes: ReadonlyMap<string, readonly Problem[]>;
}

export interface JudgedFlow {
  readonly flow: FlowCandidate;
  readonly deployed: Pipeline | undefined;
  /** Its own, then one for each Output of its that has any. */
  readonly problems: readonly Problem[];
  /** The reasons at the root of those. */
  readonly causes: readonly ProblemReason[];
  /** Whether any problem is its own. */
  readonly refused: boolean;
  /** Past the namespace's number of Flows, so it gets no pipeline, not even a hold. */
  readonly excluded: boolean;
}

export interface JudgedTenant {
  readonly tenant: Tenant;
  readonly flows: readonly JudgedFlow[];
}

export interface PieceToCheck {
  readonly piece: Piece;
  readonly files: Files;
  /** Check capacity is shared fairly between namespaces. */
  readonly namespace: string;
}

/** A resource's problems, once its verdict is counted in. */
export function problemsOf(
  candidate: Draft & { readonly stage: Stage | undefined },
  verdictOf: Evidence['verdictOf'],
): readonly Problem[] {
  const verdict = candidate.stage && verdictOf(candidate.stage.piece);
  if (verdict?.outcome !== 'failed') return candidate.problems;
  const message = `Fluentd refuses this config: ${verdict.message}`;
  return [{ reason: 'CheckFailed', path: candidate.compiled.fieldAt(verdict.at), message }];
}

/** A tenant may not be allowed to read a ClusterOutput, so its details stay on it. */
export function describeOutput(
  { source }: OutputCandidate,
  flow: FlowCandidate,
  why: string,
  detail: string,
): string {
  const hidden = source.kind === 'ClusterOutput' && flow.trust !== 'trusted';
  return `${source.kind} ${quoted(source.name)} ${why}${hidden ? '. Its status tells an administrator why.' : `: ${detail}`}`;
}

function pointer({ output, path }: Use, flow: FlowCandidate, first: Problem): Problem {
  return {
    reason: 'InvalidOutput',
    path,
    message: describeOutput(output, flow, 'is invalid', formatFinding(first)),
  };
}

export function judgeTenant(tenant: Tenant, evidence: Evidence): JudgedTenant {
  const { verdictOf, deployedFor, clashes } = evidence;
  const { surplus, oversized } = limitProblems(tenant, deployedFor);
  const flows = tenant.flows.map((flow): JudgedFlow => {
    const limit = surplus.get(flow.id) ?? oversized.get(flow.id);
    const own = [...problemsOf(flow, verdictOf), ...(limit ? [limit] : []), ...(clashes.get(flow.id) ?? [])];
    const withProblems = flow.uses.map((use) => ({ use, problems: problemsOf(use.output, verdictOf) }));
    return {
      flow,
      deployed: deployedFor(flow),
      problems: [
        ...own,
        ...withProblems.flatMap(({ use, problems: [first] }) => (first ? [pointer(use, flow, first)] : [])),
      ],
      causes: [...own, ...withProblems.flatMap(({ problems }) => problems)].map(({ reason }) => reason),
      refused: own.length > 0,
      excluded: surplus.has(flow.id),
    };
  });
  return { tenant, flows };
}

/** Every piece whose verdict bears on the tenant. */
export function piecesOf(tenant: Tenant, deployedFor: Evidence['deployedFor']): Piece[] {
  const stages = tenant.outputs.map(({ stage }) => stage);
  for (const flow of tenant.flows) {
    const deployed = deployedFor(flow);
    stages.push(flow.stage, ...flow.uses.map(({ output }) => output.stage), ...stagesOf(deployed));
    stages.push(...(deployed?.outputs ?? []).map(({ source }) => outputBehind(source, tenant)?.stage));
  }
  return stages.flatMap((stage) => stage?.piece ?? []);
}

/** The pieces of a tenant that none of its own pipelines has in `store`. */
export function undeployedPieces({ tenant, flows }: JudgedTenant, { entries }: ShardStore): Piece[] {
  const stages = flows.flatMap(({ flow }) => stagesOf(entries.get(flow.id)?.pipeline));
  const stored = new Set(stages.map(({ piece }) => piece.hash));
  return piecesOf(tenant, ({ id }) => entries.get(id)?.pipeline).filter(({ hash }) => !stored.has(hash));
}

/** The Output that now has the name in a deployed slot. */
export function outputBehind(
  { kind, namespace, name }: Pipeline['source'],
  tenant: Tenant,
): OutputCandidate | undefined {
  const output = (kind === 'Output' ? tenant.localOutputs : tenant.clusterOutputs).get(name);
  return output?.source.namespace === namespace ? output : undefined;
}
