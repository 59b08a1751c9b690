import type { ClusterFlow, Flow, FlowOrOutput } from '../../api/resources.js';
import { sizeOf } from '../../api/spec-size.js';
import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { Problem, Warning } from '../../base/problems/problem.js';
import { mapInSteps, type Steps } from '../../base/steps.js';
import type { KnownPieces } from '../../fluentd/compile/compile.js';
import type { PieceContext } from '../../fluentd/plugins/writing/compiled.js';
import { idOf } from '../../formats/ids.js';
import { type FlowDraft, nameOf, type OutputDraft } from './candidate.js';
import { draftFlow, draftOutput, secretSizeProblem, sourceOf, unreadFlow, unreadOutput } from './draft.js';
import type { Drafts } from './link.js';
import {
  oldestFirst,
  pastReadLimit,
  referencesIn,
  secretBytesOf,
  smallestFirst,
  unusableSecrets,
  weightOf,
} from './read-limits.js';
import { bySeniority } from './seniority.js';
import { flowsAndOutputsOf, type NamespaceSnapshot } from './snapshot.js';
import type { Limits } from './tenancy.js';

interface DraftInput {
  readonly namespace: NamespaceSnapshot;
  readonly resources: readonly FlowOrOutput[];
  /** Without Secrets. Its `aggregator` is another object whenever the Logging's settings are. */
  readonly context: PieceContext;
  /** Administrators have none. */
  readonly limits: Limits | undefined;
  /** The uids of the Flows and Outputs that are in the shards. */
  readonly running: ReadonlySet<string>;
  readonly deployedPieces: KnownPieces;
  /** With it, no spec is looked at, and every resource has this problem. */
  readonly failure: Problem | undefined;
}

/** Past a limit, only this many Flows, and as many Outputs, are told so. The rest are passed over. */
const mostTurnedAway = 2000;
/** For a finding and its copies in a status. */
const findingBytes = 256;
/** What is left out gets no status, so this many of the namespace's oldest resources say it. */
const mostWarned = 100;
const warned = new Memo<FlowDraft | OutputDraft>();

function isFlow(resource: FlowOrOutput): resource is Flow | ClusterFlow {
  return resource.kind === 'Flow' || resource.kind === 'ClusterFlow';
}

/** What runs already is served first, so the limit falls on the Flows that were added. */
function surplusOf({ resources, limits, running }: DraftInput): FlowOrOutput[] {
  const flows = resources.filter(isFlow);
  if (!limits || flows.length <= limits.flows) return [];
  const rivals = flows.map((flow) => ({
    flow,
    id: idOf(sourceOf(flow)),
    created: flow.metadata.creationTimestamp ?? '',
  }));
  return bySeniority(rivals, ({ flow }) => running.has(flow.metadata.uid ?? ''))
    .slice(limits.flows)
    .map(({ flow }) => flow);
}

function pastFlowLimit(limit: number): Problem {
  const message =
    `This namespace is past its limit of ${limit} Flows. ` +
    'Delete one, or have an administrator raise tenancy.limits.flows.';
  return { reason: 'LimitExceeded', path: ['metadata', 'name'], message };
}

function withLeftOutWarning(
  drafts: readonly (FlowDraft | OutputDraft)[],
  { namespace: { leftOut }, resources }: DraftInput,
): readonly (FlowDraft | OutputDraft)[] {
  if (!leftOut) return drafts;
  const counts = leftOut.kinds.map((kind) => `${leftOut.limit} ${kind}s`).join(' and ');
  const message =
    `This namespace is past its limit of ${counts} of any loggingRef. Those beyond it are not read and get no status, ` +
    'unless they run already. Delete some, or have an administrator raise tenancy.limits.flows.';
  const warning: Warning = { reason: 'TooMany', path: ['metadata', 'namespace'], message };
  const oldest = new Set(
    oldestFirst(resources)
      .slice(0, mostWarned)
      .map(({ metadata }) => metadata.uid),
  );
  return drafts.map((draft) =>
    oldest.has(draft.source.uid)
      ? warned.get(draft, [message], () => ({ ...draft, warnings: [warning, ...draft.warnings] }))
      : draft,
  );
}

/** One namespace's resources. Each is counted against the limits before it is read. */
export function* draftNamespace(
  input: DraftInput,
  memo: Memo<FlowDraft | OutputDraft>,
): Steps<Pick<Drafts, 'flows' | 'outputs'>> {
  const { namespace, resources, context, limits, running, failure } = input;
  const limit = limits?.readBytes ?? Infinity;
  const unread = (resource: FlowOrOutput, problem: Problem, surplus = false): FlowDraft | OutputDraft =>
    memo.get(resource, [context.trust, problem.message], () =>
      isFlow(resource)
        ? { ...unreadFlow(resource, context.trust, problem), surplus }
        : unreadOutput(resource, context.trust, problem),
    );
  const surplus = new Set(surplusOf(input));
  const tooMany = pastFlowLimit(limits?.flows ?? 0);
  const drafts = [...surplus].slice(0, mostTurnedAway).map((flow) => unread(flow, tooMany, true));
  const counted = resources.filter((resource) => !surplus.has(resource));
  // Sizes and references are remembered. They are found a step at a time, so that the counting below is quick.
  if (!failure)
    yield* mapInSteps(
      flowsAndOutputsOf(namespace),
      (each) => nameOf({ source: sourceOf(each) }),
      referencesIn,
    );

  const unusable = failure ? new Map<string, Problem>() : unusableSecrets(namespace, limit);
  const obstacleTo = (resource: FlowOrOutput): Problem | undefined =>
    failure ??
    sizeOf(resource).problem ??
    referencesIn(resource).flatMap(({ name }) => unusable.get(name) ?? [])[0] ??
    secretSizeProblem(resource, namespace.secrets);
  const weigh = (resource: FlowOrOutput): number =>
    obstacleTo(resource) ? 0 : weightOf(resource) + secretBytesOf(resource, namespace.secrets).inlined;
  const tooMuch = pastReadLimit(limit);
  let left = limit;
  let turnedAway = 0;
  for (const resource of smallestFirst(counted, weigh)) {
    yield nameOf({ source: sourceOf(resource) });
    const weight = weigh(resource);
    const problem = obstacleTo(resource) ?? (weight > left ? tooMuch : undefined);
    // A Flow needs its hold, and what runs would otherwise count as deleted.
    const isNeeded = isFlow(resource) || running.has(resource.metadata.uid ?? '');
    if (problem && !isNeeded && ++turnedAway > mostTurnedAway) continue;
    const draft = problem ? unread(resource, problem) : read(resource, input, memo);
    if (!problem) left -= weight + findingBytes * (draft.problems.length + draft.warnings.length);
    drafts.push(draft);
  }
  const ordered = sortedBy(
    withLeftOutWarning(drafts, input),
    ({ source }) => `${source.kind} ${source.name}`,
  );
  return {
    flows: ordered.filter((draft) => 'role' in draft),
    outputs: ordered.filter((draft) => 'audience' in draft),
  };
}

/** A draft keeps its context alive, so it gets only the Secrets that it names. */
function read(
  resource: FlowOrOutput,
  { namespace, context, deployedPieces }: DraftInput,
  memo: Memo<FlowDraft | OutputDraft>,
): FlowDraft | OutputDraft {
  const named = referencesIn(resource).flatMap(({ name }) => {
    const data = namespace.secrets.get(name);
    return data ? [[name, data] as const] : [];
  });
  const { trust, partial, aggregator } = context;
  return memo.get(resource, [trust, partial, aggregator, ...named.map(([, data]) => data)], () => {
    const own = named.length > 0 ? { ...context, secrets: new Map(named) } : context;
    return isFlow(resource)
      ? draftFlow(resource, own, deployedPieces)
      : draftOutput(resource, own, deployedPieces);
  });
}
