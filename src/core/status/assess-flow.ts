import { compact } from '../../base/compact.js';
import type { Problem, Warning } from '../../base/problems/problem.js';
import type { Fragment, Slot } from '../../formats/pipeline.js';
import type { FlowReport, SlotReport } from '../../formats/report.js';
import type { FlowCandidate } from '../model/candidate.js';
import type { Decision } from '../plan/decide.js';
import { describeFault, type JudgedFlow } from '../plan/judge.js';
import {
  type Assessment,
  checking,
  deploying,
  frozen,
  notReady,
  notReadyFor,
  type Observed,
  ready,
  type WantedCondition,
} from './assessment.js';

/** Where a Flow stands, from its plan to the running pods. */
export interface Standing {
  readonly judged: JudgedFlow;
  readonly decision: Decision | undefined;
  /** What the shards have now, which is less than was planned when a write has failed. */
  readonly stored: Fragment | undefined;
  readonly frozen: boolean;
  readonly fitsNowhere: boolean;
  readonly observed: Observed;
}

export function isPending({ decision, frozen: isFrozen }: Standing): boolean {
  return !isFrozen && decision?.currentHash !== undefined && decision.checks.length > 0;
}

function reportsOf({ judged, observed }: Standing): readonly FlowReport[] {
  return observed.flows.get(judged.flow.id) ?? [];
}

/** What the workers that run a slot's stored piece say about it. */
export function slotReports(standing: Standing, { id, stage }: Slot): SlotReport[] {
  const reports = reportsOf(standing).flatMap(({ outputs }) => outputs[id] ?? []);
  return reports.filter(({ piece }) => stage && piece === stage.piece.hash);
}

export function failureOf(reports: readonly SlotReport[]): string | undefined {
  const failing = reports.find(({ state }) => state === 'failing');
  return failing && (failing.message ?? 'Fluentd gave no cause.');
}

export function assessFlow(standing: Standing): Assessment {
  const { judged, decision, stored } = standing;
  const { flow } = judged;
  const refusals = [...judged.problems, ...(standing.fitsNowhere ? [noRoom(flow)] : [])];
  const current = refusals.length === 0 && stored !== undefined && stored.hash === decision?.currentHash;
  const reports = reportsOf(standing).filter(({ hash }) => hash === stored?.hash);
  const faults = [...flowFaults(flow, reports), ...outputFaults(standing)];
  return {
    source: flow.source,
    generation: flow.generation,
    active: current || (isPending(standing) && 'unchanged'),
    problems: compact([...refusals, ...faults]),
    warnings: compact([...flow.warnings, ...strandedWarnings(flow, reports)]),
    conditions: [
      refusals[0] ? notReadyFor(refusals[0], 'Invalid') : readiness(standing, current, reports, faults),
      serving(standing, current),
    ],
  };
}

function noRoom({ path }: FlowCandidate): Problem {
  const message =
    'This Flow with its Outputs and their mounted files is too large for the room that is left. Make it smaller.';
  return { reason: 'TooLarge', path, message };
}

function flowFaults({ path, role }: FlowCandidate, reports: readonly FlowReport[]): Problem[] {
  const faults: Problem[] = [];
  const halted = reports.find(({ state }) => state === 'paused' || state === 'fallback');
  if (halted) {
    const effect = halted.state === 'paused' ? 'its records are held' : 'the version before it runs';
    const message = `This Flow is paused, and ${effect} until it is edited: ${halted.message ?? ''}`;
    faults.push({ reason: 'FlowPaused', path: role === 'global' ? path : [...path, 'filters'], message });
  }
  const dropping = reports.find((report) => report.dropping)?.dropping;
  if (dropping)
    faults.push({ reason: 'RecordsDropped', path, message: `Records are being dropped: ${dropping}` });
  return faults;
}

function outputFaults(standing: Standing): Problem[] {
  const { flow } = standing.judged;
  return flow.uses.flatMap(({ slotId, output, path }): Problem[] => {
    const slot = standing.stored?.outputs.find(({ id }) => id === slotId);
    const failure = slot && failureOf(slotReports(standing, slot));
    if (failure === undefined) return [];
    return [{ reason: 'OutputFailing', path, message: describeFault(output, flow, 'is failing', failure) }];
  });
}

function strandedWarnings({ path }: FlowCandidate, reports: readonly FlowReport[]): Warning[] {
  const stranded = new Map(reports.flatMap((report) => Object.entries(report.stranded ?? {})));
  return [...stranded].map(([id, why]) => ({
    reason: 'Stranded',
    path,
    message: `Records for the former output ${id} are not delivered yet: ${why}`,
  }));
}

function readiness(
  standing: Standing,
  current: boolean,
  reports: readonly FlowReport[],
  faults: readonly Problem[],
): WantedCondition {
  if (!current && standing.frozen) return frozen;
  if (!current && isPending(standing)) return checking;
  if (!current) return notReady('Deploying', 'The current spec is not deployed. The Logging says why.');
  if (faults[0]) return notReadyFor(faults[0]);
  const { workers } = standing.observed;
  const running = reports.filter(({ state }) => state === 'running').length;
  return workers > 0 && running === workers
    ? ready('The current spec runs on every Fluentd pod.')
    : deploying(standing.observed);
}

/** From what the workers run, which for a moment is not yet what is stored. */
function serving(standing: Standing, current: boolean): WantedCondition {
  const { stored, observed } = standing;
  const say = (status: WantedCondition['status'], reason: string, message: string): WantedCondition => ({
    type: 'Serving',
    status,
    reason,
    message,
  });
  const reports = reportsOf(standing).filter(({ hash }) => observed.workers > 0 || hash === stored?.hash);
  const states = new Set(
    reports.length > 0 ? reports.map(({ state }) => state) : [stored?.filters ? 'running' : 'holding'],
  );
  if (!stored || reports.some(({ dropping }) => dropping))
    return say('False', 'Dropping', 'Records are lost.');
  if (reports.length < observed.workers)
    return say('Unknown', 'Deploying', 'Fluentd does not have this Flow yet.');
  if (states.has('holding') || states.has('paused')) {
    return say('False', 'Holding', 'Records are kept on disk until this Flow can run.');
  }
  return current && !states.has('fallback') && reports.every(({ hash }) => hash === stored.hash)
    ? say('True', 'Current', 'The current spec is deployed.')
    : say('True', 'LastKnownGood', 'The last good version is deployed.');
}
