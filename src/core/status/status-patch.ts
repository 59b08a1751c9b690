import { isDeepStrictEqual } from 'node:util';
import type { Condition, ResourceStatus } from '../../api/resources.js';
import { printableLine } from '../../base/printable.js';
import { formatFinding, type Problem, type Warning } from '../../base/problems/problem.js';
import { runtimeReasons, undecidedReasons } from '../../base/problems/reasons.js';
import { type Assessment, awaitsAnother, type WantedCondition } from './assessment.js';

/** A status as the API server has it, of any kind. */
export type LiveStatus = ResourceStatus & Readonly<Record<string, unknown>>;

/** kube-logging's CRDs prune these. */
const additions = new Set(['warnings', 'observedGeneration', 'conditions', 'staleSince']);
const mostEntries = 50;

export function isActive({ active }: Assessment, live: LiveStatus | undefined): boolean {
  return active === 'unchanged' ? (live?.active ?? false) : (active ?? false);
}

/** The reason of a Flow's `Serving` condition. Other kinds have none. */
export function servingState({ conditions }: Assessment): string | undefined {
  return conditions.find(({ type }) => type === 'Serving')?.reason;
}

/** Whether a Flow runs anything but its current spec, or nothing. One that loses records can still be current. */
export function isStale(assessment: Assessment): boolean {
  const state = servingState(assessment);
  return state === 'Dropping' ? assessment.active !== true : state !== undefined && state !== 'Current';
}

function timestamp(time: Date): string {
  return time.toISOString().replace(/\.\d+/, '');
}

function entriesOf(findings: readonly (Problem | Warning)[]): string[] | undefined {
  const entries = findings.slice(0, mostEntries).map(formatFinding);
  if (findings.length > mostEntries) entries.push(`…and ${findings.length - mostEntries} more.`);
  return entries.length > 0 ? entries : undefined;
}

function conditionOf(
  wanted: WantedCondition,
  generation: number,
  live: LiveStatus | undefined,
  now: Date,
): Condition {
  const { type, status, reason, message, unsure } = wanted;
  const before = live?.conditions?.find((condition) => condition.type === type);
  if (unsure && before?.status === 'True' && before.observedGeneration === generation) return before;
  const lastTransitionTime = before?.status === status ? before.lastTransitionTime : timestamp(now);
  return {
    type,
    status,
    reason,
    message: printableLine(message),
    lastTransitionTime,
    observedGeneration: generation,
  };
}

/** Flux and Helm stop waiting at this condition, so it is only for what takes an edit of the resource. */
function stalled({ conditions, problems }: Assessment): WantedCondition[] {
  const isInvalid = conditions.some(({ type, reason }) => type === 'Ready' && reason === 'Invalid');
  const lasting = problems.find(
    (problem) =>
      !awaitsAnother(problem) && !(problem.reason in undecidedReasons || problem.reason in runtimeReasons),
  );
  return isInvalid && lasting
    ? [{ type: 'Stalled', status: 'True', reason: lasting.reason, message: formatFinding(lasting) }]
    : [];
}

/** Every field that is ours. One that is `undefined` should be absent. */
export function statusOf(assessment: Assessment, live: LiveStatus | undefined, now: Date): LiveStatus {
  const { source, active, problems, warnings, generation, conditions, fields } = assessment;
  return {
    ...fields,
    ...(active !== undefined && { active: isActive(assessment, live) }),
    problems: entriesOf(problems),
    problemsCount: problems.length || undefined,
    warnings: entriesOf(warnings),
    ...(source.kind.endsWith('Flow') && {
      staleSince: isStale(assessment) ? (live?.['staleSince'] ?? timestamp(now)) : undefined,
    }),
    observedGeneration: generation,
    conditions: [...conditions, ...stalled(assessment)].map((condition) =>
      conditionOf(condition, generation, live, now),
    ),
  };
}

/** The merge patch from `live` to `wanted`, or nothing when the fields that the server keeps are equal. */
export function statusPatch(
  wanted: LiveStatus,
  live: LiveStatus | undefined,
  keepsAdditions: boolean,
): object | undefined {
  const fields = Object.entries(wanted);
  const differs = fields.some(
    ([key, value]) => (keepsAdditions || !additions.has(key)) && !isDeepStrictEqual(value, live?.[key]),
  );
  return differs ? Object.fromEntries(fields.map(([key, value]) => [key, value ?? null])) : undefined;
}
