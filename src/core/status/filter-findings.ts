/** What the pods say of a Flow's filters. */
import {
  type FieldPath,
  type Findings,
  mergeFindings,
  type Problem,
  type Warning,
} from '../../base/problems/problem.js';
import type { FlowReport } from '../../formats/report.js';
import type { FlowCandidate } from '../model/candidate.js';

const tryAgain = 'wait on disk, and the next edit of the filters tries them again';

function filtersPath({ path, role }: FlowCandidate): FieldPath {
  return role === 'global' ? path : [...path, 'filters'];
}

function pauseProblems(flow: FlowCandidate, reports: readonly FlowReport[]): Problem[] {
  const halted = reports.find(({ state }) => state === 'paused' || state === 'fallback');
  if (!halted) return [];
  const effect = halted.state === 'paused' ? 'its records are held' : 'the version before it runs';
  const message = `This Flow is paused, and ${effect} until its filters can run: ${halted.message ?? ''}`;
  return [{ reason: 'FlowPaused', path: filtersPath(flow), message }];
}

/** One namespace's records can be most of what an administrator's Flow takes, so that gets no problem by them. */
function rejectionFindings(
  flow: FlowCandidate,
  reports: readonly FlowReport[],
  current: boolean,
): Partial<Findings> {
  const [worst] = reports
    .flatMap(({ rejecting }) => rejecting ?? [])
    .toSorted((a, b) => Number(b.mostly) - Number(a.mostly) || b.percent - a.percent);
  const areHeld = reports.some(({ rejectedHeld }) => rejectedHeld);
  if (!worst) {
    const message = `Records that were rejected earlier ${tryAgain}.`;
    return areHeld ? { warnings: [{ reason: 'SomeRejected', path: filtersPath(flow), message }] } : {};
  }
  const { filter, cause, percent, mostly } = worst;
  const path = current && filter !== undefined ? flow.compiled.fieldAt(String(filter)) : filtersPath(flow);
  const share = { 0: 'Under 1% of the', 100: 'All' }[percent] ?? `At least ${percent}% of the`;
  const fate = areHeld ? tryAgain : "reach only the Logging's errorOutputRef, if it has one";
  const message = `${share} recent records are rejected by a filter. They ${fate}: ${cause}`;
  return mostly && flow.source.kind === 'Flow'
    ? { problems: [{ reason: 'RecordsRejected', path, message }] }
    : { warnings: [{ reason: 'SomeRejected', path, message }] };
}

/** Each pod may hold other namespaces. */
function heldWarnings(flow: FlowCandidate, reports: readonly FlowReport[]): Warning[] {
  return [...new Set(reports.flatMap(({ waiting }) => waiting || []))].map((waiting) => ({
    reason: 'RecordsHeld',
    path: filtersPath(flow),
    message: `Some namespaces' records are held, and these filters run for all others: ${waiting}`,
  }));
}

function throttleWarnings(flow: FlowCandidate, reports: readonly FlowReport[]): Warning[] {
  const message = 'A throttle is leaving out records that are past its rate.';
  return reports.some(({ throttled }) => throttled)
    ? [{ reason: 'Throttled', path: filtersPath(flow), message }]
    : [];
}

function globalWarnings({ path }: FlowCandidate, reports: readonly FlowReport[]): Warning[] {
  const theirs = "The Logging's globalFilters";
  return [...new Set(reports.flatMap(({ globally }) => globally ?? []))].map((what) =>
    what === 'throttled'
      ? {
          reason: 'Throttled',
          path,
          message: `${theirs} leave out records of this namespace that are past a throttle's rate.`,
        }
      : {
          reason: 'SomeRejected',
          path,
          message: `${theirs} reject some records of this namespace. Its status tells an administrator why.`,
        },
  );
}

/** `current` says that the filters which run are those of the spec. */
export function filterFindings(
  flow: FlowCandidate,
  reports: readonly FlowReport[],
  current: boolean,
): Findings {
  return mergeFindings(
    { problems: pauseProblems(flow, reports) },
    rejectionFindings(flow, reports, current),
    {
      warnings: [heldWarnings, throttleWarnings, globalWarnings].flatMap((warn) => warn(flow, reports)),
    },
  );
}
