import type { Problem } from '../../base/problems/problem.js';
import type { OutputCandidate } from '../model/candidate.js';
import { failureOf, type FlowState, isPending, slotReports } from './assess-flow.js';
import {
  type Assessment,
  checking,
  deploying,
  frozen,
  notReadyFor,
  type Observed,
  ready,
  type WantedCondition,
} from './assessment.js';

/** How an Output fares in one Flow that refers to it, or still runs it. */
export interface Usage {
  readonly output: OutputCandidate;
  /** The stages on the way to running, the least advanced first. */
  readonly progress: 'blocked' | 'frozen' | 'pending' | 'stored' | 'live';
  readonly failure: string | undefined;
  /** `undefined` where the pods cannot tell, as after their start. */
  readonly delivered: boolean | undefined;
}

function anyOf(answers: readonly (boolean | undefined)[]): boolean | undefined {
  return answers.includes(true) || answers.find((answer) => answer !== undefined);
}

export function usageOf(output: OutputCandidate, flowState: FlowState): Usage {
  const { stored, observed } = flowState;
  const slot = stored?.outputs.find(({ source }) => source.uid === output.source.uid);
  const reports = slot ? slotReports(flowState, slot) : [];
  const everywhere = observed.workers > 0 && reports.length === observed.workers;
  const progress = (): Usage['progress'] => {
    if (stored?.filters && slot?.stage && slot.stage.piece.hash === output.stage?.piece.hash) {
      return everywhere ? 'live' : 'stored';
    }
    if (flowState.frozen) return 'frozen';
    const checked = flowState.decision?.checks.some(({ piece }) => piece.hash === output.stage?.piece.hash);
    return checked || isPending(flowState) ? 'pending' : 'blocked';
  };
  return {
    output,
    progress: progress(),
    failure: failureOf(reports),
    delivered: anyOf(reports.map(({ delivered }) => delivered)),
  };
}

export function assessOutput(
  output: OutputCandidate,
  refusals: readonly Problem[],
  usages: readonly Usage[],
  observed: Observed,
): Assessment {
  const reached = (progress: Usage['progress']): boolean =>
    usages.some((usage) => usage.progress === progress);
  const failure = usages.find((usage) => usage.failure !== undefined)?.failure;
  const failures = failure === undefined ? [] : [failureProblem(output, failure)];
  const readiness = (): WantedCondition => {
    if (refusals[0]) return notReadyFor(refusals[0], 'Invalid');
    if (failures[0] && (reached('live') || reached('stored'))) return notReadyFor(failures[0]);
    if (reached('live')) return ready('The current spec runs on every Fluentd pod.');
    if (reached('stored')) return deploying(observed);
    if (reached('pending')) return checking;
    if (reached('frozen')) return frozen;
    // Helm and Flux wait for `Ready`, and an Output is often there before its first Flow.
    const message = usages.length > 0 ? 'No Flow that refers to it can run.' : 'No Flow refers to it.';
    return { ...ready(message), reason: 'Unused' };
  };
  return {
    source: output.source,
    generation: output.generation,
    active:
      refusals.length === 0 && (reached('live') || reached('stored') || (reached('pending') && 'unchanged')),
    problems: [...refusals, ...failures],
    warnings: output.warnings,
    conditions: [readiness(), delivery(failure, usages)],
  };
}

function failureProblem({ compiled }: OutputCandidate, failure: string): Problem {
  const message = `Delivery fails, and is being retried: ${failure}`;
  return { reason: 'OutputFailing', path: compiled.fieldAt(undefined), message };
}

function delivery(failure: string | undefined, usages: readonly Usage[]): WantedCondition {
  const type = 'Delivering';
  if (failure !== undefined) return { type, status: 'False', reason: 'OutputFailing', message: failure };
  const delivered = anyOf(usages.map((usage) => usage.delivered));
  if (delivered)
    return { type, status: 'True', reason: 'Healthy', message: 'It has delivered, and no flush is failing.' };
  const isDeployed = usages.some(({ progress }) => progress === 'stored' || progress === 'live');
  if (!isDeployed) return { type, status: 'Unknown', reason: 'NotRunning', message: 'It has not started.' };
  const message = 'It has delivered no record yet.';
  return { type, status: 'Unknown', reason: 'AwaitingDelivery', message, unsure: delivered === undefined };
}
