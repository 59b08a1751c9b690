/** Sorts what happened to the samples by Flow and by Output, and says why. */
import { formatFinding, isWithin, quoted } from '../../base/problems/problem.js';
import type { FlowCandidate } from '../../core/model/candidate.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { Assessment } from '../../core/status/assessment.js';
import type { Identity } from '../../formats/ids.js';
import { explainer } from '../explain/flows.js';
import type { RecordEvent, TryEvent } from './events.js';
import { podOf } from './samples.js';
import { destinationsOf, outsidePrefix, type TriedOutput, unmatchedId } from './stand-ins.js';

export type TriedRecord = Omit<RecordEvent, 'flow'>;

/** Records that shared one fate. */
export interface RecordSet {
  readonly reason: string;
  readonly records: readonly TriedRecord[];
}

export interface TriedFlow extends Identity {
  readonly role: FlowCandidate['role'];
  readonly taken: number;
  readonly outputs: readonly (TriedOutput & { readonly records: readonly TriedRecord[] })[];
  readonly rejected: readonly RecordSet[];
  readonly held: readonly RecordSet[];
  /** What a cluster would run, and this machine could not. */
  readonly untried: readonly RecordSet[];
  readonly dropped: readonly { readonly reason: string; readonly count: number }[];
}

export interface Unmatched extends RecordSet {
  /** Why each Flow that might have taken them did not. */
  readonly flows: readonly (Identity & { readonly reason: string })[];
}

export interface TryResult {
  /** Those that took a record, in the order in which they first did. */
  readonly flows: readonly TriedFlow[];
  readonly unmatched: readonly Unmatched[];
}

interface TryContext {
  readonly snapshot: Snapshot;
  readonly resources: readonly Assessment[];
  /** By pipeline id, as are `obstacles`. */
  readonly flows: ReadonlyMap<string, FlowCandidate>;
  readonly obstacles: ReadonlyMap<string, string>;
}

function grouped<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

const recordOf = ({ tag, time, late, record }: RecordEvent): TriedRecord => ({ tag, time, late, record });
const total = (counts: readonly { count: number }[]): number =>
  counts.reduce((sum, { count }) => sum + count, 0);

function lots<E extends RecordEvent>(events: readonly E[], reasonOf: (event: E) => string): RecordSet[] {
  return [...grouped(events, reasonOf)].map(([reason, own]) => ({ reason, records: own.map(recordOf) }));
}

function whyHeld({ source, path }: FlowCandidate, resources: readonly Assessment[]): string {
  const problems = resources
    .filter((resource) => resource.source.uid === source.uid)
    .flatMap((resource) => resource.problems)
    .filter((problem) => source.kind !== 'Logging' || isWithin(problem.path, path));
  return problems[0]
    ? formatFinding(problems[0])
    : 'No change goes live while another Flow is invalid, since the Logging does not skip it.';
}

function triedFlow(flow: FlowCandidate, events: readonly TryEvent[], background: TryContext): TriedFlow {
  const { kind, namespace, name } = flow.source;
  const obstacle = background.obstacles.get(flow.id);
  const received = grouped(
    events.filter((each) => each.event === 'received'),
    ({ slot }) => slot,
  );
  const invalid = whyHeld(flow, background.resources);
  const waiting = lots(
    events.filter((each) => each.event === 'held'),
    ({ cause }) => obstacle ?? (cause ? `The Flow is paused: ${cause}.` : invalid),
  );
  const destinations = waiting.length > 0 && received.size === 0 ? [] : [...destinationsOf(flow)];
  const losses = grouped(
    events.filter((each) => each.event === 'dropped'),
    ({ cause }) => cause,
  );
  return {
    kind,
    namespace,
    name,
    role: flow.role,
    taken: total(events.filter((each) => each.event === 'taken')),
    outputs: destinations.map(([slot, destination]) => ({
      ...destination,
      records: (received.get(slot) ?? []).map(recordOf),
    })),
    rejected: lots(
      events.filter((each) => each.event === 'rejected'),
      ({ cause }) => cause,
    ),
    held: obstacle ? [] : waiting,
    untried: obstacle ? waiting : [],
    dropped: [...losses].map(([reason, own]) => ({ reason, count: total(own) })),
  };
}

function unmatchedOf(events: readonly RecordEvent[], snapshot: Snapshot): Unmatched[] {
  if (events.length === 0) return [];
  const answer = explainer(snapshot);
  const byOrigin = grouped(events, ({ record }) =>
    JSON.stringify({ ...podOf(JSON.parse(record)), name: '' }),
  );
  return [...byOrigin.values()].map((own) => {
    const pod = podOf(JSON.parse(own[0]?.record ?? '{}'));
    const namespaceLabels = snapshot.namespaces.get(pod.namespace)?.labels ?? {};
    const flows = answer({ ...pod, namespaceLabels })
      .filter(({ takes }) => takes !== 'yes')
      .filter(({ kind, namespace }) => kind !== 'Flow' || namespace === pod.namespace)
      .map(({ kind, namespace, name, reason }) => ({ kind, namespace, name, reason }));
    const reason = !pod.namespace
      ? 'They have no kubernetes.namespace_name.'
      : flows.length > 0
        ? `They are from namespace ${pod.namespace}.`
        : `The files have no Flow in namespace ${pod.namespace}, and no ClusterFlow.`;
    return { reason, flows, records: own.map(recordOf) };
  });
}

export function resultOf(events: readonly TryEvent[], background: TryContext): TryResult {
  const held = events.filter((each) => each.event === 'held');
  // A Flow with unusable rules holds its whole namespace, and the router counts those records as unmatched too.
  const undecided = new Set(
    held.filter(({ flow }) => background.flows.get(flow)?.route.provisional).map(({ record }) => record),
  );
  const strays = held.filter(({ flow, record }) => flow === unmatchedId && !undecided.has(record));
  const outside = lots(
    held.filter(({ flow }) => flow.startsWith(outsidePrefix)),
    ({ flow }) =>
      `They go to the label ${quoted(flow.slice(outsidePrefix.length))}, which is not among the files.`,
  );
  return {
    flows: [...grouped(events, ({ flow }) => flow)].flatMap(([id, own]) => {
      const flow = background.flows.get(id);
      return flow ? [triedFlow(flow, own, background)] : [];
    }),
    unmatched: [
      ...unmatchedOf(strays, background.snapshot),
      ...outside.map((lot) => ({ ...lot, flows: [] })),
    ],
  };
}
