import type { Condition, Kind, UnsupportedKind } from '../../api/resources.js';
import { type Findings, formatFinding, type Problem } from '../../base/problems/problem.js';
import type { Source } from '../../formats/pipeline.js';
import type { FlowReport } from '../../formats/report.js';

export interface WantedCondition extends Pick<Condition, 'status' | 'reason' | 'message'> {
  readonly type: 'Ready' | 'Serving' | 'Delivering' | 'Stalled';
  /** Nothing is known just now, as while the aggregator restarts. A `True` for this generation stands. */
  readonly unsure?: boolean;
}

/** What Bulkhead has to say about one resource: the source of its status, events and metrics. */
export interface Assessment extends Findings {
  readonly source: Omit<Source, 'kind'> & { readonly kind: Kind | UnsupportedKind };
  readonly generation: number;
  /** `unchanged` while a check is pending, so that an edit does not make it flap. A Logging has none. */
  readonly active?: boolean | 'unchanged';
  readonly conditions: readonly WantedCondition[];
  /** Status fields that only this kind has. */
  readonly fields?: Readonly<Record<string, unknown>>;
}

/** What the aggregator's ready pods say. */
export interface Observed {
  /** How many workers they have. Zero while there is none, or one has not reported yet. */
  readonly workers: number;
  /** Each worker's word on a pipeline, by its id. A list is replaced, never edited. */
  readonly flows: ReadonlyMap<string, readonly FlowReport[]>;
}

export const nothingObserved: Observed = { workers: 0, flows: new Map() };

export function ready(message: string): WantedCondition {
  return { type: 'Ready', status: 'True', reason: 'Live', message };
}

export function notReady(reason: string, message: string): WantedCondition {
  return { type: 'Ready', status: 'False', reason, message };
}

export function notReadyFor(problem: Problem, reason: string = problem.reason): WantedCondition {
  return notReady(reason, formatFinding(problem));
}

export const checking = notReady('Checking', 'The current spec is waiting for its config check.');
export const frozen = notReady(
  'Frozen',
  'No change goes live while another Flow is invalid. The Logging names it.',
);

export function deploying(observed: Observed): WantedCondition {
  const condition = notReady('Deploying', 'The current spec does not run on every Fluentd pod yet.');
  return { unsure: observed.workers === 0, ...condition };
}

const awaitingReasons: ReadonlySet<string> = new Set([
  'MissingOutput',
  'MissingSecret',
  'MissingLogging',
  'InvalidOutput',
]);

/** Whether the next object of the same `kubectl apply` may mend it. */
export function awaitsAnother({ reason }: { readonly reason: string }): boolean {
  return awaitingReasons.has(reason);
}

/** Whether this is a step on the way to being live, which the next verdict or report will overtake. */
export function isTransient({ active, conditions, warnings }: Assessment): boolean {
  if (warnings.length > 0) return false;
  return conditions.some(
    ({ reason, unsure }) => reason === 'Checking' || (reason === 'Deploying' && active === true && !unsure),
  );
}

export function isUnused({ conditions }: Assessment): boolean {
  return conditions.some(({ reason }) => reason === 'Unused');
}
