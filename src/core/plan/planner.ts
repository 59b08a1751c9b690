import { isDeepStrictEqual } from 'node:util';
import { Changes } from '../../base/changes.js';
import { areSame, Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import { noTimer, type Timer } from '../../base/steps.js';
import { VersionedMap } from '../../base/versioned-map.js';
import { type Tenant, tenantOf } from '../model/candidate.js';
import type { NamespaceSnapshot } from '../model/snapshot.js';
import { canFreeze } from '../model/tenancy.js';
import { ReadCache } from '../model/tenants.js';
import { place, type Placement, type PlacementRequest, type ShardChanges } from '../shards/placement.js';
import type { ShardStore } from '../shards/store.js';
import { AwaitedVerdicts } from './awaited-verdicts.js';
import { NamespaceIndex } from './namespace-index.js';
import type { Plan, PlanInput } from './plan.js';
import { planTenant, type TenantPlan, verdictOn } from './plan-tenant.js';
import { revocations } from './revocations.js';
import {
  type OwnInput,
  type RunnerOptions,
  type SharedInput,
  type TenantFailure,
  TenantRunner,
} from './tenant-runner.js';
import { runRound } from './turns.js';

export interface PlannerOptions {
  /** Without one, no tenant is ever late. */
  readonly timer?: Timer | undefined;
  /** `plan` returns after a round of turns, and the next call goes on. Otherwise it returns when all is done. */
  readonly inRounds?: boolean;
  readonly planTenant?: typeof planTenant;
}

/** The facts about all tenants that each one's plan depends on. */
type Gates = Pick<SharedInput, 'frozen' | 'imageAccepted'>;

/** How far one call has got. */
interface PlanProgress {
  readonly failures: TenantFailure[];
  /** Those that have finished a plan in this call. It counts even if their resources have changed since it began. */
  readonly finished: Set<TenantRunner>;
  admin?: TenantRunner;
  /** Absent while the administrators are not done, on whom all others depend. */
  shared?: SharedInput | undefined;
}

const nothingDeployed: ShardStore['entries'] = new Map();
const none: readonly never[] = [];
const verdictRestMs = 1000;
/** Between the turns of tenants that need many. */
const turnRestMs = 50;

/**
 * Plans one Logging, again and again. It calls `planTenant` only for a tenant whose input has changed, lets tenants
 * take turns, and puts their plans together. What it remembers never changes a finished plan.
 */
export class Planner {
  readonly #timer: Timer;
  readonly #inRounds: boolean;
  readonly #runnerOptions: RunnerOptions;
  readonly #index = new NamespaceIndex();
  /** By namespace. The control namespace stands for the administrators. */
  readonly #runners = new Map<string, TenantRunner>();
  /** Those that are not at rest. A call looks at no other, unless its input has changed or its verdict has come. */
  readonly #active = new Map<string, TenantRunner>();
  /** By namespace: the plan whose changes were last given to the shards, and so the one that status goes by. */
  #applied = new VersionedMap<string, TenantPlan>();
  readonly #awaited = new AwaitedVerdicts();
  /** The namespaces that are gone, and still have pipelines. */
  readonly #gone = new Set<string>();
  readonly #changes = {
    namespaces: new Changes<string, NamespaceSnapshot>(),
    deployed: new Changes<string, ShardStore['entries']>(),
  };
  readonly #shared = { admin: new Memo<SharedInput>(), tenants: new Memo<SharedInput>() };
  /** By namespace, for those that have no plan to carry out. */
  readonly #revoked = new Map<
    string,
    { readonly inputs: readonly unknown[]; readonly changes: ShardChanges }
  >();
  #refused: Placement['refused'] = new Map();
  #compared: SharedInput | undefined;
  #hasPlanned = false;
  #plannedGeneration: number | undefined;

  constructor({ timer = noTimer, inRounds = false, planTenant: plan = planTenant }: PlannerOptions = {}) {
    const cache = new ReadCache();
    this.#timer = timer;
    this.#inRounds = inRounds;
    this.#runnerOptions = { plan: (input) => plan(input, cache), restMs: inRounds ? verdictRestMs : 0 };
  }

  plan(input: PlanInput): Plan {
    const { settings, snapshot, verdictFor, imageChanged } = input;
    const own = this.#index.read(settings, snapshot);
    // After a restart, what was deleted meanwhile goes before anything is planned.
    const revokesFirst = this.#inRounds && !this.#hasPlanned && this.#hasRevocations(input, own);
    this.#hasPlanned = true;

    for (const name of this.#awaited.answered(input.arrivals)) {
      const runner = this.#runners.get(name);
      if (runner) this.#active.set(name, runner);
    }
    const progress: PlanProgress = { failures: [], finished: new Set() };
    let gates = this.#gates(input);
    for (
      let used: Gates | undefined;
      !revokesFirst && !isDeepStrictEqual(gates, used);
      gates = this.#gates(input)
    )
      this.#advance(input, own, (used = gates), progress);

    const { ready, complete } = this.#readiness(input, gates, progress);
    const changes = this.#apply(input, own, ready, progress);
    const ailing = [...this.#active].filter(
      ([, { result }]) => result?.unplannable || result?.plan?.blockers[0],
    );
    const sorted = sortedBy(ailing, ([name]) => name);
    const resumeInMs = revokesFirst ? 0 : this.#resumeInMs(progress);
    for (const [name, runner] of this.#active)
      if (ready.has(runner) && runner.isAtRest) this.#active.delete(name);
    return {
      ...this.#place(input, changes, ready),
      settings,
      allNamespaces: own.allNamespaces,
      tenants: this.#applied,
      complete,
      plannedGeneration: this.#plannedGeneration,
      checks: this.#awaited.checks(verdictFor),
      blockers: sorted.flatMap(([, { result }]) => result?.plan?.blockers ?? none),
      imageAccepted: gates.imageAccepted && (complete || !imageChanged),
      verdictOf: (piece) => verdictOn(piece, verdictFor),
      failures: progress.failures,
      unplannable: sorted.filter(([, { result }]) => result?.unplannable).map(([name]) => name),
      resumeInMs,
    };
  }

  /** A tenant that is not ready keeps its refusals, or its statuses would flap. */
  #place(
    input: PlanInput,
    { requests, removals }: ShardChanges,
    ready: ReadonlySet<TenantRunner>,
  ): Placement {
    const { settings, store, closedShards: closed, mayBeRunning } = input;
    const wouldStop = ({ wanted: { pipeline } }: PlacementRequest): boolean =>
      Boolean(closed?.size) &&
      !pipeline.filters &&
      !store.entries.has(pipeline.id) &&
      mayBeRunning?.(pipeline.id) === true;
    const { writes, refused } = place(store, {
      requests: requests.filter((request) => !wouldStop(request)),
      removals,
      closed,
    });
    const standing = [...this.#refused].filter(([id]) => {
      const runner = this.#runners.get(tenantOf(id, settings));
      return runner && !ready.has(runner);
    });
    this.#refused = new Map([...standing, ...refused]);
    return { writes, refused: this.#refused };
  }

  #gates({ store, verdictFor, imageChanged, takingOver }: PlanInput): Gates {
    const frozen = !takingOver && [...this.#active.values()].some(({ result }) => result?.plan?.blockers[0]);
    const isRechecked = (name: string): boolean => {
      const result = this.#runners.get(name)?.result;
      return result?.input.shared.verdictFor === verdictFor && result.plan?.rechecked !== false;
    };
    return {
      frozen,
      imageAccepted: !imageChanged || (!frozen && [...store.byTenant.keys()].every(isRechecked)),
    };
  }

  #advance(input: PlanInput, own: OwnInput, gates: Gates, progress: PlanProgress): void {
    const { settings, snapshot, store, verdictFor } = input;
    const { partial } = snapshot;
    const sharedWith = (memo: Memo<SharedInput>, admin: Tenant | undefined): SharedInput =>
      memo.get(this, [settings, partial, verdictFor, gates.frozen, gates.imageAccepted, admin], () => ({
        settings,
        partial,
        verdictFor,
        admin,
        ...gates,
      }));
    progress.finished.clear();
    const admin = (progress.admin = this.#want(own, sharedWith(this.#shared.admin, undefined), store));
    this.#active.set(own.namespace.name, admin);
    this.#run([admin], progress);
    const isDone = progress.finished.has(admin) || admin.isCurrent(this.#timer.now());
    const tenant = isDone ? admin.result?.plan?.tenant : undefined;
    const shared = (progress.shared = tenant && sharedWith(this.#shared.tenants, tenant));
    if (!shared) return;

    this.#follow(input, own, shared);
    this.#run(
      [...this.#active.values()].filter((runner) => runner !== admin),
      progress,
    );
  }

  /** Gives each tenant whose input has changed the new one. */
  #follow({ snapshot: { namespaces }, store }: PlanInput, own: OwnInput, shared: SharedInput): void {
    const changed = new Set([
      ...this.#changes.namespaces.since(namespaces),
      ...this.#changes.deployed.since(store.byTenant),
      ...(shared === this.#compared ? [] : [...namespaces.keys(), ...this.#runners.keys()]),
    ]);
    this.#compared = shared;
    changed.delete(own.namespace.name);
    const dropped: [string, undefined][] = [];
    for (const name of changed) {
      const namespace = namespaces.get(name);
      if (!namespace && store.byTenant.has(name)) this.#gone.add(name);
      else this.#gone.delete(name);
      if (namespace) this.#want({ namespace, homes: none, allNamespaces: none }, shared, store);
      else if (this.#runners.delete(name)) {
        this.#active.delete(name);
        dropped.push([name, undefined]);
      }
    }
    this.#noteApplied(dropped);
  }

  #noteApplied(plans: readonly (readonly [string, TenantPlan | undefined])[]): void {
    for (const [name, plan] of plans) if (plan !== this.#applied.get(name)) this.#awaited.set(name, plan);
    this.#applied = this.#applied.with(plans);
  }

  #want({ namespace, homes, allNamespaces }: OwnInput, shared: SharedInput, store: ShardStore): TenantRunner {
    const { name } = namespace;
    const wanted = {
      namespace,
      homes,
      allNamespaces,
      shared,
      deployed: store.byTenant.get(name) ?? nothingDeployed,
    };
    const known = this.#runners.get(name);
    if (known && !known.want(wanted)) return known;
    const runner = known ?? new TenantRunner(this.#runnerOptions, wanted);
    this.#runners.set(name, runner);
    this.#active.set(name, runner);
    return runner;
  }

  #run(runners: readonly TenantRunner[], { failures, finished }: PlanProgress): void {
    let due = runners;
    do {
      const now = this.#timer.now();
      due = due.filter(({ dueAt }) => dueAt <= now);
      if (due.length === 0) return;
      const results = due.map(({ result }) => result);
      failures.push(...runRound(due, this.#timer));
      for (const [index, runner] of due.entries()) if (runner.result !== results[index]) finished.add(runner);
    } while (!this.#inRounds);
  }

  /** Which of the active tenants' plans may be carried out. */
  #readiness(
    { settings }: PlanInput,
    { frozen }: Gates,
    { admin, shared, finished }: PlanProgress,
  ): { readonly ready: ReadonlySet<TenantRunner>; readonly complete: boolean } {
    const now = this.#timer.now();
    const runners = [...this.#active.values()];
    const planned = shared
      ? runners.filter((runner) => runner === admin || runner.result?.input.shared === shared)
      : [];
    const ready = new Set(planned.filter((runner) => finished.has(runner) || runner.isCurrent(now)));
    const complete = shared !== undefined && planned.length === runners.length;
    const isAllRead = complete && runners.every((runner) => ready.has(runner) || runner.dueAt > now);
    // While an invalid Flow may be among those that are not read yet, only revocations are safe.
    return canFreeze(settings.spec) && !frozen && !isAllRead
      ? { ready: new Set(), complete: false }
      : { ready, complete };
  }

  /** A tenant that is not ready keeps what it has deployed, less what has been deleted. */
  #apply(
    input: PlanInput,
    own: OwnInput,
    ready: ReadonlySet<TenantRunner>,
    { admin, shared }: PlanProgress,
  ): ShardChanges {
    const changes: ShardChanges[] = [];
    const plans = new Map<string, TenantPlan | undefined>();
    for (const [name, runner] of this.#active) {
      if (!ready.has(runner)) continue;
      const plan = runner.result?.plan;
      plans.set(name, plan);
      if (!plan) continue;
      if (runner === admin) this.#plannedGeneration = runner.result?.input.shared.settings.generation;
      changes.push({ requests: plan.changes, removals: plan.removals });
    }
    this.#noteApplied([...plans]);
    const { byTenant } = input.store;
    for (const name of shared ? [...this.#active.keys(), ...this.#gone] : byTenant.keys()) {
      if (plans.get(name) || !byTenant.has(name)) this.#revoked.delete(name);
      else changes.push(this.#revocations(name, input, own));
    }
    for (const name of this.#revoked.keys()) if (!byTenant.has(name)) this.#revoked.delete(name);
    return {
      requests: changes.flatMap(({ requests }) => requests),
      removals: changes.flatMap(({ removals }) => removals),
    };
  }

  #revocations(name: string, { settings, snapshot, store }: PlanInput, { homes }: OwnInput): ShardChanges {
    const deployed = store.byTenant.get(name) ?? nothingDeployed;
    const inputs = [deployed, settings, homes, snapshot.namespaces.get(name)];
    const known = this.#revoked.get(name);
    if (known && areSame(known.inputs, inputs)) return known.changes;
    const changes = revocations(deployed, settings, snapshot);
    this.#revoked.set(name, { inputs, changes });
    return changes;
  }

  #hasRevocations(input: PlanInput, own: OwnInput): boolean {
    return [...input.store.byTenant.keys()].some((name) => {
      const { requests, removals } = this.#revocations(name, input, own);
      return requests.length + removals.length > 0;
    });
  }

  #resumeInMs({ admin, shared }: PlanProgress): number | undefined {
    const now = this.#timer.now();
    let wait = Infinity;
    for (const runner of this.#active.values()) {
      // The others wait for the administrators.
      if (!shared && runner !== admin) continue;
      wait = Math.min(wait, Math.max(runner.dueAt - now, runner.usedMs > 0 ? turnRestMs : 0));
      if (wait === 0) break;
    }
    return wait === Infinity ? undefined : wait;
  }
}
