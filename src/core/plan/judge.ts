import type { LoggingSpec } from '../../api/resources.js';
import { FindingQuota } from '../../base/problems/finding-quota.js';
import { formatFinding, type Problem, quoted } from '../../base/problems/problem.js';
import type { ProblemReason } from '../../base/problems/reasons.js';
import { compact } from '../../base/sharing.js';
import { mapInSteps, type Steps } from '../../base/steps.js';
import type { Files, Piece, Pipeline, Stage } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import {
  type Draft,
  type FlowCandidate,
  nameOf,
  type OutputCandidate,
  type Tenant,
  type Use,
} from '../model/candidate.js';
import { tolerates } from '../model/tenancy.js';
import { stagesOf } from '../shards/store.js';
import { configProblems } from './limits.js';
import { metricClashes } from './metric-clashes.js';

/** What is known of a tenant beyond its own resources. */
export interface Evidence {
  readonly verdictOf: (piece: Piece) => Verdict | undefined;
  /** Only what was deployed for this very resource, and not for an earlier one of its name. */
  readonly deployedFor: (flow: FlowCandidate) => Pipeline | undefined;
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
  /** Whether a spec has been read and found wrong: its own, or that of an Output. */
  readonly broken: boolean;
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

export function* judgeTenant(tenant: Tenant, { verdictOf, deployedFor }: Evidence): Steps<JudgedTenant> {
  const oversized = configProblems(tenant, deployedFor);
  yield undefined;
  const clashes = metricClashes(tenant, deployedFor);
  const quota = new FindingQuota();
  const flows = yield* mapInSteps(tenant.flows, nameOf, (flow): JudgedFlow => {
    const limit = oversized.get(flow.id);
    const own = [...problemsOf(flow, verdictOf), ...(limit ? [limit] : []), ...(clashes.get(flow.id) ?? [])];
    const invalid = flow.uses
      .map((use) => ({ use, problems: problemsOf(use.output, verdictOf) }))
      .filter(({ problems }) => problems.length > 0);
    const pointers = invalid.flatMap(({ use, problems: [first] }) =>
      first ? [pointer(use, flow, first)] : [],
    );
    return {
      flow,
      deployed: deployedFor(flow),
      problems: compact(quota.take({ problems: [...own, ...pointers], warnings: [] }).problems),
      causes: compact([
        ...new Set([...own, ...invalid.flatMap(({ problems }) => problems)].map(({ reason }) => reason)),
      ]),
      refused: own.length > 0,
      broken: (own.length > 0 && !flow.unread) || invalid.some(({ use }) => !use.output.unread),
    };
  });
  return { tenant, flows };
}

/** Whether a Flow stops all changes. An Output's problem is tolerated under its own reason, and under `InvalidOutput`. */
export function blocks({ causes, refused }: JudgedFlow, spec: LoggingSpec): boolean {
  if (!refused && tolerates(spec, 'InvalidOutput')) return false;
  return causes.some((reason) => !tolerates(spec, reason));
}

/** Every piece whose verdict bears on the tenant. */
export function piecesOf(tenant: Tenant, deployedFor: Evidence['deployedFor']): Piece[] {
  const stages = tenant.outputs.map(({ stage }) => stage);
  for (const flow of tenant.flows) {
    const deployed = deployedFor(flow);
    stages.push(flow.stage, ...flow.uses.map(({ output }) => output.stage), ...stagesOf(deployed));
    stages.push(...(deployed?.outputs ?? []).map(({ source }) => outputBehind(source, tenant)?.stage));
  }
  return [...new Set(stages)].flatMap((stage) => stage?.piece ?? []);
}

/** The Output that now has the name in a deployed slot. */
export function outputBehind(
  { kind, namespace, name }: Pipeline['source'],
  tenant: Tenant,
): OutputCandidate | undefined {
  const output = (kind === 'Output' ? tenant.localOutputs : tenant.clusterOutputs).get(name);
  return output?.source.namespace === namespace ? output : undefined;
}
