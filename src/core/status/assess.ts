import { Changes, difference } from '../../base/changes.js';
import type { Source } from '../../formats/pipeline.js';
import type { FlowReport } from '../../formats/report.js';
import { type OutputCandidate, tenantOf } from '../model/candidate.js';
import { type Settings, takesFrom } from '../model/settings.js';
import type { DecidedTenant } from '../plan/decide.js';
import { outputBehind, problemsOf } from '../plan/judge.js';
import type { StoredPipeline } from '../shards/store.js';
import { assessFlow, type FlowState } from './assess-flow.js';
import { assessFluentdConfigs, assessLogging } from './assess-logging.js';
import { assessOutput, type Usage, usageOf } from './assess-output.js';
import type { Assessment } from './assessment.js';
import type { PlanOutcome } from './outcome.js';
import { UsageTally } from './usage-tally.js';

interface AssessedTenant {
  readonly assessments: readonly Assessment[];
  /** A ClusterOutput is assessed from its use in every tenant. */
  readonly clusterUsages: readonly Usage[];
  /** Whether a worker has yet to take up a stored pipeline. */
  readonly lagging: boolean;
}

/** One for each Logging. With it, only the tenants in which something has changed are assessed again. */
export class AssessmentMemo {
  /** By tenant. */
  readonly lists = new Map<string, readonly Assessment[]>();
  readonly lagging = new Set<string>();
  readonly clusterUsages = new UsageTally();
  #tenants: readonly DecidedTenant[] = [];
  readonly #byName = new Map<string, DecidedTenant>();
  readonly #stored = new Changes<string, StoredPipeline>();
  readonly #reported = new Changes<string, readonly FlowReport[]>();
  #refused: ReadonlySet<string> = new Set();
  #forAll = '';

  update(outcome: PlanOutcome): void {
    for (const name of this.#changed(outcome)) {
      const tenant = this.#byName.get(name);
      const assessed = tenant && assessTenant(tenant, outcome);
      if (assessed) this.lists.set(name, assessed.assessments);
      else this.lists.delete(name);
      if (assessed?.lagging) this.lagging.add(name);
      else this.lagging.delete(name);
      this.clusterUsages.set(name, assessed?.clusterUsages ?? []);
    }
  }

  #changed({ plan, store, observed }: PlanOutcome): Set<string> {
    const { added, removed } = difference(this.#tenants, plan.tenants);
    for (const { tenant } of removed) this.#byName.delete(tenant.owner.namespace);
    for (const each of added) this.#byName.set(each.tenant.owner.namespace, each);
    const ids = [
      ...this.#stored.since(store.entries),
      ...this.#reported.sinceEdited(observed.flows),
      ...this.#refused,
      ...plan.refused,
    ];
    const forAll = `${observed.workers} ${plan.blockers.length > 0}`;
    const everyone = forAll === this.#forAll ? [] : this.#byName.keys();
    [this.#tenants, this.#refused, this.#forAll] = [plan.tenants, plan.refused, forAll];
    return new Set([
      ...[...added, ...removed].map(({ tenant }) => tenant.owner.namespace),
      ...ids.map((id) => tenantOf(id, plan.settings)),
      ...everyone,
    ]);
  }
}

export interface Assessed {
  /** A list stays the same object for as long as nothing in it changes. */
  readonly lists: readonly (readonly Assessment[])[];
  readonly lagging: boolean;
}

/** Every resource that one Logging answers for, itself included. */
export function assess(outcome: PlanOutcome, memo: AssessmentMemo): Assessed {
  const { plan, loggings } = outcome;
  memo.update(outcome);
  const admin = memo.lists.get(plan.settings.spec.controlNamespace) ?? [];
  const isLogging = ({ source }: Assessment): boolean => source.kind === 'Logging';
  const clusterOutputs =
    plan.tenants[0]?.tenant.outputs.filter(({ source }) => source.kind === 'ClusterOutput') ?? [];
  const shared = [
    assessLogging(outcome, admin.filter(isLogging)),
    ...assessFluentdConfigs(plan.settings),
    ...admin.filter((assessment) => !isLogging(assessment)),
    ...assessOutputs(clusterOutputs, memo.clusterUsages.distinct, outcome),
  ];
  const rank = loggings.findIndex(({ source }) => source.uid === plan.settings.source.uid);
  const elders = loggings.slice(0, rank).filter((elder) => mayShare(elder, plan.settings));
  const isOwn = ({ source }: Assessment): boolean =>
    !elders.some((elder) => answersFor(elder, source, outcome));
  const lists = [...memo.lists.values()];
  lists[lists.indexOf(admin)] = shared;
  return {
    lists: elders.length > 0 ? lists.map((list) => list.filter(isOwn)) : lists,
    lagging: memo.lagging.size > 0,
  };
}

function mayShare({ spec: a }: Settings, { spec: b }: Settings): boolean {
  return (a.loggingRef ?? '') === (b.loggingRef ?? '') || a.controlNamespace === b.controlNamespace;
}

/** Where two Loggings take one resource, only the older writes its status, or they would take turns for ever. */
function answersFor(elder: Settings, source: Assessment['source'], { snapshot, plan }: PlanOutcome): boolean {
  const namespace = snapshot.namespaces.get(source.namespace);
  if (source.kind === 'FluentdConfig') return elder.spec.controlNamespace === source.namespace;
  const sameRef = (elder.spec.loggingRef ?? '') === (plan.settings.spec.loggingRef ?? '');
  return sameRef && namespace !== undefined && takesFrom(elder, source.kind, namespace);
}

function assessTenant({ tenant, flows, decisions }: DecidedTenant, outcome: PlanOutcome): AssessedTenant {
  const { plan, store, observed } = outcome;
  const decided = new Map(decisions.map((decision) => [decision.judged, decision]));
  const states = flows.map((judged): FlowState => {
    const { id, source } = judged.flow;
    const stored = store.entries.get(id)?.pipeline;
    return {
      judged,
      decision: decided.get(judged),
      stored: stored?.source.uid === source.uid ? stored : undefined,
      frozen: plan.blockers.length > 0,
      fitsNowhere: plan.refused.has(id),
      observed,
    };
  });
  const usages = states.flatMap((flowState) => {
    const running = (flowState.stored?.outputs ?? []).flatMap(
      ({ source }) => outputBehind(source, tenant) ?? [],
    );
    const outputs = new Set([...flowState.judged.flow.uses.map(({ output }) => output), ...running]);
    return [...outputs].map((output) => usageOf(output, flowState));
  });
  const isLocal = ({ source }: { readonly source: Source }): boolean => source.kind === 'Output';
  return {
    assessments: states
      .map(assessFlow)
      .concat(assessOutputs(tenant.outputs.filter(isLocal), usages, outcome)),
    clusterUsages: usages.filter(({ output }) => !isLocal(output)),
    lagging: states.some(({ stored }) => {
      const current = observed.flows.get(stored?.id ?? '')?.filter(({ hash }) => hash === stored?.hash);
      return stored !== undefined && (current?.length ?? 0) < observed.workers;
    }),
  };
}

function assessOutputs(
  outputs: readonly OutputCandidate[],
  usages: readonly Usage[],
  outcome: PlanOutcome,
): Assessment[] {
  const byOutput = new Map(outputs.map((output): [OutputCandidate, Usage[]] => [output, []]));
  for (const usage of usages) byOutput.get(usage.output)?.push(usage);
  return [...byOutput].map(([output, own]) =>
    assessOutput(output, problemsOf(output, outcome.plan.verdictOf), own, outcome.observed),
  );
}
