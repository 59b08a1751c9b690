import { isDeepStrictEqual } from 'node:util';
import { areSame, Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import { noTimer, type Timer } from '../../base/steps.js';
import { type Tenant, tenantOf } from '../model/candidate.js';
import { canFreeze } from '../model/tenancy.js';
import { ReadCache } from '../model/tenants.js';
import { place, type Placement, type PlacementRequest, type ShardChanges } from '../shards/placement.js';
import type { ShardStore } from '../shards/store.js';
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
  /** Those that are not at rest. A call looks at the others only to see whether their input has changed. */
  readonly #active = new Map<string, TenantRunner>();
  /** By namespace: the plan whose changes were last given to the shards, and so the one that status goes by. */
  readonly #applied = new Map<string, TenantPlan>();
  readonly #shared = { admin: new Memo<SharedInput>(), tenants: new Memo<SharedInput>() };
  readonly #revoked = new Memo<ShardChanges>();
  #refused: Placement['refused'] = new Map();
  #compared: readonly unknown[] = [];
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
    const active = sortedBy(this.#active, ([name]) => name);
    const checks = active
      .flatMap(([name]) => this.#applied.get(name)?.checks ?? none)
      .filter(({ piece }) => !verdictFor(piece.hash));
    const resumeInMs = revokesFirst ? 0 : this.#resumeInMs(progress);
    for (const [name, runner] of active) if (ready.has(runner) && runner.isAtRest) this.#active.delete(name);
    return {
      ...this.#place(input, changes, ready),
      settings,
      allNamespaces: own.allNamespaces,
      tenants: this.#appliedPlans(own.namespace.name),
      complete,
      plannedGeneration: this.#plannedGeneration,
      checks,
      blockers: active.flatMap(([, { result }]) => result?.plan?.blockers ?? none),
      imageAccepted: gates.imageAccepted && (complete || !imageChanged),
      verdictOf: (piece) => verdictOn(piece, verdictFor),
      failures: progress.failures,
      unplannable: active.filter(([, { result }]) => result?.unplannable).map(([name]) => name),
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

  #appliedPlans(controlNamespace: string): TenantPlan[] {
    const admin = this.#applied.get(controlNamespace);
    const others = [...this.#applied.values()].filter((plan) => plan !== admin);
    return admin ? [admin, ...others] : others;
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
    const { partial, namespaces } = snapshot;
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

    if (!areSame(this.#compared, [shared, namespaces, store])) {
      for (const namespace of namespaces.values())
        if (namespace !== own.namespace)
          this.#want({ namespace, homes: none, allNamespaces: none }, shared, store);
      for (const name of this.#runners.keys())
        if (!namespaces.has(name) && name !== own.namespace.name)
          for (const map of [this.#runners, this.#active, this.#applied]) map.delete(name);
      this.#compared = [shared, namespaces, store];
    }
    this.#run(
      [...this.#active.values()].filter((runner) => runner !== admin),
      progress,
    );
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
    const planned = new Set<string>();
    for (const [name, runner] of this.#active) {
      if (!ready.has(runner)) continue;
      const plan = runner.result?.plan;
      if (!plan) {
        this.#applied.delete(name);
        continue;
      }
      this.#applied.set(name, plan);
      if (runner === admin) this.#plannedGeneration = runner.result?.input.shared.settings.generation;
      planned.add(name);
      changes.push({ requests: plan.changes, removals: plan.removals });
    }
    for (const name of input.store.byTenant.keys()) {
      const isAtRest = shared !== undefined && !this.#active.has(name) && this.#runners.has(name);
      if (!isAtRest && !planned.has(name)) changes.push(this.#revocations(name, input, own));
    }
    return {
      requests: changes.flatMap(({ requests }) => requests),
      removals: changes.flatMap(({ removals }) => removals),
    };
  }

  #revocations(name: string, { settings, snapshot, store }: PlanInput, { homes }: OwnInput): ShardChanges {
    const deployed = store.byTenant.get(name) ?? nothingDeployed;
    const inputs = [settings, homes, snapshot.namespaces.get(name)];
    return this.#revoked.get(deployed, inputs, () => revocations(deployed, settings, snapshot));
  }

  #hasRevocations(input: PlanInput, own: OwnInput): boolean {
    return [...input.store.byTenant.keys()].some((name) => {
      const { requests, removals } = this.#revocations(name, input, own);
      return requests.length + removals.length > 0;
    });
  }

  #resumeInMs({ admin, shared }: PlanProgress): number | undefined {
    const now = this.#timer.now();
    // The others wait for the administrators.
    const runners = [...this.#active.values()].filter((runner) => shared || runner === admin);
    const wait = runners.reduce(
      (least, { dueAt, usedMs }) => Math.min(least, Math.max(dueAt - now, usedMs > 0 ? turnRestMs : 0)),
      Infinity,
    );
    return wait === Infinity ? undefined : wait;
  }
}
