import {
  type Findings,
  formatBytes,
  mergeFindings,
  type Problem,
  type Warning,
} from '../../base/problems/problem.js';
import type { Pipeline, Slot } from '../../formats/pipeline.js';
import type { FlowReport, SlotReport } from '../../formats/report.js';
import { type FlowCandidate, nameOf, type Use } from '../model/candidate.js';
import { routerLabel } from '../model/router-label.js';
import type { Decision } from '../plan/decide.js';
import { describeOutput, type JudgedFlow } from '../plan/judge.js';
import type { PlacementRefusal } from '../shards/placement.js';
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
import { filterFindings } from './filter-findings.js';
import { recordFindings } from './record-findings.js';

/** Where a Flow stands, from its plan to the running pods. */
export interface FlowState {
  readonly judged: JudgedFlow;
  readonly decision: Decision | undefined;
  /** What the shards have now, which is less than was planned when a write has failed. */
  readonly stored: Pipeline | undefined;
  readonly frozen: boolean;
  /** Why the version that was picked is not in the shards. */
  readonly unstored: PlacementRefusal | undefined;
  readonly observed: Observed;
}

export function isPending({ decision, frozen: isFrozen }: FlowState): boolean {
  return !isFrozen && decision?.currentHash !== undefined && decision.checks.length > 0;
}

function reportsOf({ judged, observed }: FlowState): readonly FlowReport[] {
  return observed.flows.get(judged.flow.id) ?? [];
}

/** What the workers that run a slot's stored piece say about it. */
export function slotReports(flowState: FlowState, { id, stage }: Slot): SlotReport[] {
  const reports = reportsOf(flowState).flatMap(({ outputs }) => outputs[id] ?? []);
  return reports.filter(({ piece }) => stage && piece === stage.piece.hash);
}

export function failureOf(reports: readonly SlotReport[]): string | undefined {
  const failing = reports.find(({ state }) => state === 'failing');
  return failing && (failing.message ?? 'Fluentd gave no cause.');
}

export function assessFlow(flowState: FlowState): Assessment {
  const { judged, decision, stored } = flowState;
  const { flow } = judged;
  const excused = runsOnFormerClusterOutput(flowState);
  const refusals = [...(excused ? [] : judged.problems), ...(flowState.unstored ? [noRoom(flowState)] : [])];
  const current =
    refusals.length === 0 && (excused || (stored !== undefined && stored.hash === decision?.currentHash));
  const reports = reportsOf(flowState).filter(({ hash }) => hash === stored?.hash);
  const { problems: failures, warnings } = mergeFindings(
    filterFindings(flow, reports, current),
    recordFindings(reports, flow.path, 'Records'),
    outputFindings(flowState),
    { warnings: strandedWarnings(flow, reports) },
    { warnings: excused ? judged.problems.map((problem) => ({ ...problem, reason: 'SharedOutput' })) : [] },
  );
  return {
    source: flow.source,
    generation: flow.generation,
    active: current || (isPending(flowState) && 'unchanged'),
    problems: [...refusals, ...failures],
    warnings: [...flow.warnings, ...warnings],
    conditions: [
      refusals[0] ? notReadyFor(refusals[0], 'Invalid') : readiness(flowState, current, reports, failures),
      serving(flowState, current),
    ],
  };
}

function noRoom({ judged: { flow }, decision, unstored }: FlowState): Problem {
  const { path } = flow;
  if (unstored === 'allowance') {
    const message =
      `With this version, what is stored for the namespace is past its limit of ${formatBytes(decision?.allowance ?? 0)}. ` +
      'That counts last good versions, and Flows that cannot run. Delete some, or have an administrator raise tenancy.limits.configBytes.';
    return { reason: 'LimitExceeded', path, message };
  }
  if (unstored === 'share') {
    const message =
      "This namespace is at its limit of the Logging's room for config: it may not take more than it leaves free. " +
      'Delete some Flows, or make them smaller.';
    return { reason: 'LimitExceeded', path, message };
  }
  const message =
    'This Flow with its Outputs and their mounted files is too large for the room that is left. Make it smaller.';
  return { reason: 'TooLarge', path, message };
}

/** A ClusterOutput's outage is its own problem. Its Flows only say why their records wait. */
function outputFindings(flowState: FlowState): Findings {
  const { flow } = flowState.judged;
  const findings = flow.uses.map(({ slotId, output, path }): Partial<Findings> => {
    const slot = flowState.stored?.outputs.find(({ id }) => id === slotId);
    const reports = slot ? slotReports(flowState, slot) : [];
    const failure = failureOf(reports);
    if (failure === undefined) {
      const message = `${nameOf(output)} cannot take some records, which go to the Logging's errorOutputRef.`;
      return reports.some(({ rejecting }) => rejecting)
        ? { warnings: [{ reason: 'SomeRejected', path, message }] }
        : {};
    }
    if (output.source.kind === 'Output')
      return {
        problems: [
          { reason: 'OutputFailing', path, message: describeOutput(output, flow, 'is failing', failure) },
        ],
      };
    const message = describeOutput(output, flow, 'is failing, so records wait for it on disk', failure);
    return { warnings: [{ reason: 'SharedOutput', path, message }] };
  });
  return mergeFindings(...findings);
}

/** Whether all that is wrong is an edit of a ClusterOutput, with whose last good version the current spec runs. */
function runsOnFormerClusterOutput({ judged, stored, frozen: isFrozen }: FlowState): boolean {
  const { flow, problems, refused } = judged;
  if (problems.length === 0 || refused || isFrozen || flow.source.kind !== 'Flow' || !stored) return false;
  const runs = ({ slotId, output, path }: Use): boolean => {
    const piece = stored.outputs.find(({ id }) => id === slotId)?.stage?.piece;
    const isBlamed = problems.some((problem) => problem.path === path);
    return isBlamed
      ? output.source.kind === 'ClusterOutput' && piece !== undefined
      : piece?.hash === output.stage?.piece.hash;
  };
  return (
    stored.filters?.piece.hash === flow.stage?.piece.hash &&
    stored.label === routerLabel(flow) &&
    JSON.stringify(stored.route.rules) === JSON.stringify(flow.route.rules) &&
    stored.outputs.length === flow.uses.length &&
    flow.uses.every(runs)
  );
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
  flowState: FlowState,
  current: boolean,
  reports: readonly FlowReport[],
  failures: readonly Problem[],
): WantedCondition {
  if (!current && flowState.frozen) return frozen;
  if (!current && isPending(flowState)) return checking;
  if (!current) return notReady('Deploying', 'The current spec is not deployed. The Logging says why.');
  if (failures[0]) return notReadyFor(failures[0]);
  const { workers } = flowState.observed;
  const running = reports.filter(({ state }) => state === 'running').length;
  return workers > 0 && running === workers
    ? ready('The current spec runs on every Fluentd pod.')
    : deploying(flowState.observed);
}

/** From what the workers run, which for a moment is not yet what is stored. */
function serving(flowState: FlowState, current: boolean): WantedCondition {
  const { stored, observed } = flowState;
  const say = (status: WantedCondition['status'], reason: string, message: string): WantedCondition => ({
    type: 'Serving',
    status,
    reason,
    message,
  });
  const reports = reportsOf(flowState).filter(({ hash }) => observed.workers > 0 || hash === stored?.hash);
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
