/** Whether Bulkhead's Fluentd would do all that kube-logging's does, and so may replace it. */
import type { KubeObject } from '../../api/objects/kube-object.js';
import {
  type FieldPath,
  type Findings,
  formatFinding,
  noFindings,
  quoted,
} from '../../base/problems/problem.js';
import type { Source } from '../../formats/pipeline.js';
import { oldImageOf } from '../../workloads/aggregator/validation/old-image.js';
import type { Decision } from '../plan/decide.js';
import type { JudgedFlow } from '../plan/judge.js';
import type { Plan } from '../plan/plan.js';
import type { ShardStore } from '../shards/store.js';
import { sortBuffers } from './former-buffers.js';
import { takeoverAnnotation } from './kube-logging.js';
import type { RunningConfig } from './running-config.js';
import { misfitOf, type StoredSet } from './stored-fields.js';

/** kube-logging's Fluentd. */
export interface Predecessor {
  readonly statefulSet: StoredSet;
  /** Absent when it cannot be read. Every Flow is then taken to have run. */
  readonly config: RunningConfig | undefined;
}

interface Difference {
  readonly topic: 'Refused' | 'Buffers' | 'Image' | 'Immutable';
  readonly source: Source;
  readonly message: string;
}

export interface TakeoverComparison {
  readonly predecessor: Predecessor;
  readonly plan: Plan;
  /** Bulkhead's StatefulSet. */
  readonly wanted: KubeObject;
}

const mostNamed = 10;
const annotationPath: FieldPath = ['metadata', 'annotations', takeoverAnnotation];

function hasRun({ config }: Predecessor, { flow }: JudgedFlow): boolean {
  return config?.flows.has(flow.id) ?? true;
}

function refusals({ predecessor, plan }: TakeoverComparison): Difference[] {
  const ran = [...plan.tenants.values()]
    .flatMap(({ flows }) => flows)
    .filter((each) => hasRun(predecessor, each));
  return ran.flatMap(({ flow: { id, source }, problems }) => {
    const messages = plan.refused.has(id) ? ['There is no room to store it.'] : problems.map(formatFinding);
    return messages.map((message) => ({ topic: 'Refused' as const, source, message }));
  });
}

function strandedBuffers({ predecessor, plan }: TakeoverComparison): Difference[] {
  const stranded = new Map(
    sortBuffers(predecessor.config?.buffers ?? []).stranded.map((each) => [each.slot, each]),
  );
  const uses = [...plan.tenants.values()].flatMap(({ flows }) => flows).flatMap(({ flow }) => flow.uses);
  return uses.flatMap(({ slotId, output: { source, trust } }): Difference[] => {
    const buffer = stranded.get(slotId);
    // An administrator's path stays in use.
    if (!buffer || (trust === 'trusted' && buffer.type === 'file')) return [];
    return [
      { topic: 'Buffers', source, message: `What it has buffered would stay undelivered: ${buffer.cause}.` },
    ];
  });
}

/** All that holds up a takeover until it is fixed or accepted. */
export function differencesOf(succession: TakeoverComparison): Difference[] {
  const { predecessor, plan, wanted } = succession;
  const { source, spec, fluentd = {} } = plan.settings;
  const image = spec.flowConfigCheckDisabled ? oldImageOf(fluentd) : undefined;
  const misfit = misfitOf(wanted, predecessor.statefulSet);
  const message = `The StatefulSet would have to be deleted and made again, because ${misfit}.`;
  return [
    ...(image ? [{ topic: 'Image' as const, source, message: image }] : []),
    ...(misfit ? [{ topic: 'Immutable' as const, source, message }] : []),
    ...refusals(succession),
    ...strandedBuffers(succession),
  ];
}

interface TakeoverGate extends Findings {
  readonly open: boolean;
}

function blocked(path: FieldPath, messages: readonly string[]): TakeoverGate {
  const problems = messages.map((message) => ({ reason: 'TakeoverBlocked' as const, path, message }));
  return { open: false, problems, warnings: [] };
}

/** One line for each resource. A Flow's own status has the rest. */
function summary(differences: readonly Difference[]): string[] {
  const titled = differences.map(({ source: { kind, namespace, name }, message }) => {
    return [kind === 'Logging' ? message : `${kind} ${namespace}/${name}`, message] as const;
  });
  const lines = [...new Map(titled.toReversed())]
    .toReversed()
    .map(([title, message]) => `Takeover: ${title === message ? '' : `${title}: `}${message}`);
  const count = lines.length === 1 ? 'one difference' : `${lines.length} differences`;
  return [
    `Takeover waits, and kube-logging's Fluentd runs on, because of ${count}. ` +
      `Fix what is named, or annotate this Logging with ${takeoverAnnotation}=accept.`,
    ...lines.slice(0, mostNamed),
  ];
}

/** `choice` is the value of the Logging's annotation, and `store` has the plan's writes. */
export function gateOf(
  succession: TakeoverComparison,
  store: ShardStore,
  choice: string | undefined,
): TakeoverGate {
  if (choice !== undefined && choice !== 'accept' && choice !== 'wait')
    return blocked(annotationPath, [`Must be "accept" or "wait", not ${quoted(choice)}.`]);
  const differences = choice === 'accept' ? [] : differencesOf(succession);
  if (differences.length > 0) return blocked([], summary(differences));
  if (choice === 'wait') {
    const message = "kube-logging's Fluentd runs on, and no change goes live, until this is removed.";
    return { open: false, problems: [], warnings: [{ reason: 'NoEffect', path: annotationPath, message }] };
  }
  const { predecessor, plan } = succession;
  const isPending = ({ judged, currentHash }: Decision): boolean =>
    hasRun(predecessor, judged) &&
    judged.problems.length === 0 &&
    !plan.refused.has(judged.flow.id) &&
    store.entries.get(judged.flow.id)?.pipeline.hash !== currentHash;
  return {
    ...noFindings,
    open: ![...plan.tenants.values()].some(({ decisions }) => decisions.some(isPending)),
  };
}
