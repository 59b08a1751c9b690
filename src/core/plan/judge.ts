import { compact } from '../../base/compact.js';
import { formatFinding, type Problem, quoted } from '../../base/problems/problem.js';
import type { ProblemReason } from '../../base/problems/reasons.js';
import type { Files, Fragment, Piece, Stage } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Draft, FlowCandidate, Group, OutputCandidate, Use } from '../model/candidate.js';
import { stagesOf, type Store } from '../shards/store.js';
import { limitProblems } from './limits.js';

/** What is known of a group beyond its own resources. */
export interface Evidence {
  readonly verdictOf: (piece: Piece) => Verdict | undefined;
  /** Only what was deployed for this very resource, and not for an earlier one of its name. */
  readonly deployedFor: (flow: FlowCandidate) => Fragment | undefined;
  /** By Flow id. */
  readonly clashes: ReadonlyMap<string, readonly Problem[]>;
}

export interface JudgedFlow {
  readonly flow: FlowCandidate;
  readonly deployed: Fragment | undefined;
  /** Its own, then one for each Output of its that has any. */
  readonly problems: readonly Problem[];
  /** The reasons at the root of those. */
  readonly causes: readonly ProblemReason[];
  /** Whether any problem is its own. */
  readonly refused: boolean;
  /** Past the namespace's number of Flows, so it gets no fragment, not even a hold. */
  readonly excluded: boolean;
}

export interface JudgedGroup {
  readonly group: Group;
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
export function describeFault(
  { source }: OutputCandidate,
  flow: FlowCandidate,
  fault: string,
  detail: string,
): string {
  const hidden = source.kind === 'ClusterOutput' && flow.trust !== 'trusted';
  return `${source.kind} ${quoted(source.name)} ${fault}${hidden ? '. Its status tells an administrator why.' : `: ${detail}`}`;
}

function pointer({ output, path }: Use, flow: FlowCandidate, first: Problem): Problem {
  return {
    reason: 'InvalidOutput',
    path,
    message: describeFault(output, flow, 'is invalid', formatFinding(first)),
  };
}

export function judgeGroup(group: Group, evidence: Evidence): JudgedGroup {
  const { verdictOf, deployedFor, clashes } = evidence;
  const { surplus, oversized } = limitProblems(group, deployedFor);
  const flows = group.flows.map((flow): JudgedFlow => {
    const limit = surplus.get(flow.id) ?? oversized.get(flow.id);
    const own = [...problemsOf(flow, verdictOf), ...(limit ? [limit] : []), ...(clashes.get(flow.id) ?? [])];
    const faulty = flow.uses.map((use) => ({ use, problems: problemsOf(use.output, verdictOf) }));
    return {
      flow,
      deployed: deployedFor(flow),
      problems: compact([
        ...own,
        ...faulty.flatMap(({ use, problems: [first] }) => (first ? [pointer(use, flow, first)] : [])),
      ]),
      causes: compact([...own, ...faulty.flatMap(({ problems }) => problems)].map(({ reason }) => reason)),
      refused: own.length > 0,
      excluded: surplus.has(flow.id),
    };
  });
  return { group, flows };
}

/** Every piece whose verdict bears on the group. */
export function piecesOf(group: Group, deployedFor: Evidence['deployedFor']): Piece[] {
  const stages = group.outputs.map(({ stage }) => stage);
  for (const flow of group.flows) {
    const deployed = deployedFor(flow);
    stages.push(flow.stage, ...flow.uses.map(({ output }) => output.stage), ...stagesOf(deployed));
    stages.push(...(deployed?.outputs ?? []).map(({ source }) => outputBehind(source, group)?.stage));
  }
  return stages.flatMap((stage) => stage?.piece ?? []);
}

/** The pieces of a group that none of its own fragments has in `store`. */
export function undeployedPieces({ group, flows }: JudgedGroup, { entries }: Store): Piece[] {
  const stages = flows.flatMap(({ flow }) => stagesOf(entries.get(flow.id)?.fragment));
  const stored = new Set(stages.map(({ piece }) => piece.hash));
  return piecesOf(group, ({ id }) => entries.get(id)?.fragment).filter(({ hash }) => !stored.has(hash));
}

/** The Output that now has the name in a deployed slot. */
export function outputBehind(
  { kind, namespace, name }: Fragment['source'],
  group: Group,
): OutputCandidate | undefined {
  const output = (kind === 'Output' ? group.localOutputs : group.clusterOutputs).get(name);
  return output?.source.namespace === namespace ? output : undefined;
}
