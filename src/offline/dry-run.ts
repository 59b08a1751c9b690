/** The operator's plan for a set of files: as on a cluster where nothing is deployed yet. */

import { parseSpec } from '../api/parse.js';
import { mergeFindings } from '../base/problems/problem.js';
import type { Timer } from '../base/steps.js';
import type { FlowCandidate, Use } from '../core/model/candidate.js';
import { selectionOf } from '../core/model/router-label.js';
import { allSettings, type Settings } from '../core/model/settings.js';
import { flowsAndOutputsOf, type Snapshot } from '../core/model/snapshot.js';
import type { JudgedFlow, PieceToCheck } from '../core/plan/judge.js';
import type { Plan } from '../core/plan/plan.js';
import { Planner } from '../core/plan/planner.js';
import { emptyStore, storeOf } from '../core/shards/store.js';
import { assess as assessOutcome, AssessmentMemo } from '../core/status/assess.js';
import { assessCollectors } from '../core/status/assess-collectors.js';
import { cannotPlan } from '../core/status/assess-logging.js';
import { type Assessment, nothingObserved } from '../core/status/assessment.js';
import { assessUnwatched, unwatchedIn, whyUnwatched } from '../core/status/unwatched.js';
import type { Pipeline } from '../formats/pipeline.js';
import { passed, type Verdict } from '../formats/verdict.js';
import { metricsEndpoint } from '../workloads/aggregator/ports.js';
import type { StockInput, StockOutput, StockPipeline } from './stock/stock-input.js';

export interface DryRunLogging {
  readonly settings: Settings;
  /** Whether a Flow that `stockInput` leaves out would stop every change. */
  readonly frozen: boolean;
  /** What the aggregator would be given. An invalid Flow has one too, which holds its records. */
  readonly pipelines: readonly Pipeline[];
  /** What a check pod would be given. */
  readonly checks: () => readonly PieceToCheck[];
  /** The valid Flows, for `renderStockConfig`. */
  readonly stockInput: () => StockInput;
}

export interface DryRun {
  /** One for each resource. `active` is true or false, and absent on a Logging. */
  readonly resources: readonly Assessment[];
  /** Oldest first. */
  readonly loggings: readonly DryRunLogging[];
}

/** A piece with no entry in `verdicts` counts as passed. Each resource needs a uid of its own. */
export function dryRun(
  snapshot: Snapshot,
  verdicts: ReadonlyMap<string, Verdict> = new Map(),
  timer?: Timer,
): DryRun {
  const loggings = allSettings(snapshot);
  const results = loggings.map((settings) => {
    const planner = new Planner({ timer });
    const input = { settings, snapshot, store: emptyStore, imageChanged: false };
    const planned = planner.plan({ ...input, verdictFor: (hash) => verdicts.get(hash) ?? passed });
    const pipelines = [...planned.tenants.values()].flatMap(({ decisions }) =>
      decisions.map(({ wanted }) => wanted.pipeline),
    );
    const store = storeOf(settings.fluentd ? planned.writes.map(({ shard }) => shard) : []);
    const outcome = { plan: planned, store, snapshot, loggings, observed: nothingObserved, problems: [] };
    return {
      resources: [
        ...[...assessOutcome(outcome, new AssessmentMemo()).lists.values()].flat(),
        ...unplanned(planned, snapshot),
      ],
      settings,
      frozen: planned.blockers.some((flow) => !isStock(flow, settings)),
      pipelines,
      checks: () => planner.plan({ ...input, verdictFor: () => undefined }).checks,
      stockInput: () => stockInputOf(planned),
    };
  });
  const unwatched = [...snapshot.namespaces.values()].flatMap((namespace) =>
    unwatchedIn(namespace, loggings).map((resource): Assessment => {
      const idle = { reason: 'NoEffect', path: [], message: whyUnwatched(resource) } as const;
      return {
        ...assessUnwatched(resource, []),
        ...mergeFindings(parseSpec(resource), { warnings: [idle] }),
      };
    }),
  );
  return {
    resources: [
      ...results.flatMap(({ resources }) => resources),
      ...unwatched,
      ...assessCollectors(snapshot),
    ],
    loggings: results,
  };
}

/** The files may have no Logging to say it, and must not pass for valid. */
function unplanned({ unplannable }: Plan, { namespaces }: Snapshot): Assessment[] {
  return unplannable.flatMap((name) => {
    const namespace = namespaces.get(name);
    return (namespace ? flowsAndOutputsOf(namespace) : []).map((resource) => ({
      ...assessUnwatched(resource, []),
      problems: [cannotPlan(name)],
    }));
  });
}

/**
 * A Logging that neither skips nor has tenancy settings was written for kube-logging, which has no
 * tenant policy. It is rendered as that operator would.
 */
function isStock({ causes }: JudgedFlow, { spec }: Settings): boolean {
  const hasPolicy = spec.skipInvalidResources === true || spec.tenancy !== undefined;
  return causes.every((reason) => reason === 'PolicyViolation' && !hasPolicy);
}

function stockOutputOf({ output: { source, compiled, stage } }: Use): StockOutput {
  const kind = source.kind === 'Output' ? 'Output' : 'ClusterOutput';
  return { kind, namespace: source.namespace, name: source.name, compiled, labels: stage?.labels };
}

function stockPipelineOf({ label, compiled, stage, uses }: FlowCandidate): StockPipeline {
  return { flowLabel: label, filters: { compiled, labels: stage?.labels }, outputs: uses.map(stockOutputOf) };
}

function stockInputOf({ settings, tenants }: Plan): StockInput {
  const valid = [...tenants.values()]
    .flatMap(({ flows }) => flows.filter((each) => isStock(each, settings)))
    .map(({ flow }) => flow);
  const pipeline = (role: FlowCandidate['role']): StockPipeline | undefined =>
    valid.filter((flow) => flow.role === role).map(stockPipelineOf)[0];
  const fluentd = settings.fluentd ?? {};
  return {
    logging: settings.source.name,
    override: settings.spec.flowConfigOverride || undefined,
    fluentd,
    metrics: metricsEndpoint(fluentd) !== undefined,
    globalFilters: pipeline('global')?.filters,
    defaultFlow: pipeline('default'),
    errorOutput: pipeline('errors')?.outputs[0],
    flows: valid
      .filter(({ role }) => role === 'flow')
      .map((flow) => ({ ...stockPipelineOf(flow), ...selectionOf(flow) })),
  };
}
