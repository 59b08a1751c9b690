import { isDeepStrictEqual } from 'node:util';
import { Changes } from '../../base/changes.js';
import { areSame } from '../../base/memo.js';
import { compact, sharingInTurn } from '../../base/sharing.js';
import { VersionedMap } from '../../base/versioned-map.js';
import type { Source } from '../../formats/pipeline.js';
import type { FlowReport } from '../../formats/report.js';
import { type OutputCandidate, tenantOf } from '../model/candidate.js';
import { type Settings, takesFrom } from '../model/settings.js';
import { outputBehind, problemsOf } from '../plan/judge.js';
import type { TenantPlan } from '../plan/plan-tenant.js';
import type { TenantFailure } from '../plan/tenant-runner.js';
import type { PlacementRefusal } from '../shards/placement.js';
import type { ShardStore } from '../shards/store.js';
import { assessFlow, type FlowState } from './assess-flow.js';
import { assessFluentdConfigs, assessLogging } from './assess-logging.js';
import { assessOutput, type Usage, usageOf } from './assess-output.js';
import { type Assessment, notReadyFor } from './assessment.js';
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
  /** By tenant. The administrators' has all that the Logging answers for beside its tenants. */
  lists = new VersionedMap<string, readonly Assessment[]>();
  /** The administrators' own Flows and Outputs. */
  admin: readonly Assessment[] = [];
  readonly lagging = new Set<string>();
  readonly clusterUsages = new UsageTally();
  /** Those of the last update. */
  failures: TenantFailure[] = [];
  /** As of the last complete plan. Before all tenants are planned, nobody knows who uses them. */
  clusterOutputs: readonly Assessment[] | undefined;
  readonly #planned = new Changes<string, TenantPlan>();
  readonly #stored = new Changes<string, ShardStore['entries']>();
  readonly #reported = new Changes<string, readonly FlowReport[]>();
  readonly #refused = new Changes<string, PlacementRefusal>();
  #forAll: readonly unknown[] = [];

  update(outcome: PlanOutcome, elders: readonly Settings[]): void {
    const { tenants, settings } = outcome.plan;
    const lists: [string, readonly Assessment[] | undefined][] = [];
    this.failures = [];
    for (const name of this.#changed(outcome, elders)) {
      const tenant = tenants.get(name);
      const assessed = tenant && this.#tryAssess(tenant, outcome);
      if (name === settings.spec.controlNamespace) this.admin = assessed?.assessments ?? [];
      else lists.push([name, assessed && withoutElders(assessed.assessments, elders, outcome)]);
      if (assessed?.lagging) this.lagging.add(name);
      else this.lagging.delete(name);
      this.clusterUsages.set(name, assessed?.clusterUsages ?? []);
    }
    this.lists = this.lists.with(lists);
  }

  #tryAssess(plan: TenantPlan, outcome: PlanOutcome): AssessedTenant {
    try {
      return assessTenant(plan, outcome);
    } catch (error) {
      const failure = { namespace: plan.tenant.owner.namespace, at: undefined, error };
      this.failures.push(failure);
      const problem = {
        reason: 'InternalError',
        path: [],
        message:
          'Bulkhead ran into an error of its own on the status of this namespace. Tell an administrator.',
      } as const;
      const resources = [...plan.tenant.flows, ...plan.tenant.outputs].filter(
        ({ source }) => source.kind !== 'ClusterOutput',
      );
      const common = {
        active: 'unchanged',
        problems: [problem],
        warnings: [],
        conditions: [notReadyFor(problem)],
      } as const;
      return {
        assessments: resources.map(({ source, generation }) => ({ source, generation, ...common })),
        clusterUsages: [],
        lagging: false,
      };
    }
  }

  #changed({ plan, store, observed }: PlanOutcome, elders: readonly Settings[]): Set<string> {
    const ids = [...this.#reported.since(observed.flows), ...this.#refused.since(plan.refused)];
    const forAll = [observed.workers, plan.blockers.length > 0, ...elders];
    const everyone = areSame(forAll, this.#forAll) ? [] : plan.tenants.keys();
    this.#forAll = forAll;
    return new Set([
      ...this.#planned.since(plan.tenants),
      ...ids.map((id) => tenantOf(id, plan.settings)),
      ...this.#stored.since(store.byTenant),
      ...everyone,
    ]);
  }
}

export interface Assessed {
  /** By tenant, the administrators' first. A list stays the same object for as long as nothing in it changes. */
  readonly lists: ReadonlyMap<string, readonly Assessment[]>;
  readonly lagging: boolean;
}

/** Every resource that one Logging answers for, itself included. */
export function assess(outcome: PlanOutcome, memo: AssessmentMemo): Assessed {
  const { plan, loggings } = outcome;
  const { controlNamespace } = plan.settings.spec;
  const rank = loggings.findIndex(({ source }) => source.uid === plan.settings.source.uid);
  const elders = loggings.slice(0, rank).filter((elder) => mayShare(elder, plan.settings));
  if (memo.lists.size === 0) memo.lists = memo.lists.with([[controlNamespace, []]]);
  memo.update(outcome, elders);
  const { admin } = memo;
  const isLogging = ({ source }: Assessment): boolean => source.kind === 'Logging';
  if (plan.complete) {
    const outputs =
      plan.tenants
        .get(controlNamespace)
        ?.tenant.outputs.filter(({ source }) => source.kind === 'ClusterOutput') ?? [];
    memo.clusterOutputs = assessOutputs(outputs, memo.clusterUsages.distinct, outcome);
  }
  // After a restart, a problem of the Logging may lie in a tenant that has not been planned yet.
  const knowsEnough =
    memo.clusterOutputs !== undefined || outcome.problems.length + plan.unplannable.length > 0;
  const shared = [
    ...(knowsEnough ? [assessLogging(outcome, admin.filter(isLogging))] : []),
    ...assessFluentdConfigs(plan.settings),
    ...admin.filter((assessment) => !isLogging(assessment)),
    ...(memo.clusterOutputs ?? []),
  ];
  const own = withoutElders(shared, elders, outcome);
  if (!isDeepStrictEqual(own, memo.lists.get(controlNamespace)))
    memo.lists = memo.lists.with([[controlNamespace, own]]);
  return { lists: memo.lists, lagging: memo.lagging.size > 0 };
}

function withoutElders(
  list: readonly Assessment[],
  elders: readonly Settings[],
  outcome: PlanOutcome,
): readonly Assessment[] {
  if (elders.length === 0) return list;
  return list.filter(({ source }) => !elders.some((elder) => answersFor(elder, source, outcome)));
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

const sharedConditions = { Flow: sharingInTurn(), Output: sharingInTurn() };

/** There is one for each resource, and most say the same. */
function compacted({ source, generation, active, problems, warnings, conditions }: Assessment): Assessment {
  return {
    source,
    generation,
    active,
    problems: compact(problems),
    warnings: compact(warnings),
    conditions: sharedConditions[source.kind === 'Output' ? 'Output' : 'Flow'](conditions),
  };
}

function assessTenant({ tenant, flows, decisions }: TenantPlan, outcome: PlanOutcome): AssessedTenant {
  const { plan, store, observed } = outcome;
  const decided = new Map(decisions.map((decision) => [decision.judged, decision]));
  const states = flows.map((judged): FlowState => {
    const { id, source } = judged.flow;
    const stored = store.entries.get(id)?.pipeline;
    const decision = decided.get(judged);
    return {
      judged,
      decision,
      stored: stored?.source.uid === source.uid ? stored : undefined,
      frozen: plan.blockers.length > 0,
      unstored: plan.refused.get(id) ?? (decision?.pastAllowance ? 'allowance' : undefined),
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
      .concat(assessOutputs(tenant.outputs.filter(isLocal), usages, outcome))
      .map(compacted),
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
