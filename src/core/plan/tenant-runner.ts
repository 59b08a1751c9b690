import type { Problem } from '../../base/problems/problem.js';
import type { Steps } from '../../base/steps.js';
import { flowsAndOutputsOf } from '../model/snapshot.js';
import type { TenantInput, TenantPlan } from './plan-tenant.js';

/** The resources that a tenant is read from. */
export type OwnInput = Pick<TenantInput, 'namespace' | 'homes' | 'allNamespaces'>;

/** What is the same for all tenants. It is another object whenever any of it changes. */
export type SharedInput = Omit<TenantInput, keyof OwnInput | 'deployed' | 'failure'>;

interface RunInput extends OwnInput, Pick<TenantInput, 'deployed'> {
  readonly shared: SharedInput;
}

export interface TenantFailure {
  readonly namespace: string;
  /** The resource that was being worked on, if it was one. */
  readonly at: string | undefined;
  /** What was thrown. Absent when time ran out. */
  readonly error: unknown;
}

export interface RunnerOptions {
  readonly plan: (input: TenantInput) => Steps<TenantPlan | undefined>;
  /** How long a plan that awaits many verdicts stands though some have come, so that one write carries many. */
  readonly restMs: number;
}

interface RunResult {
  readonly input: RunInput;
  /** Absent where the Logging takes nothing, and when the tenant is `unplannable`. */
  readonly plan: TenantPlan | undefined;
  /** Even with its specs left unread, the tenant could not be planned. */
  readonly unplannable: boolean;
  readonly restsUntil: number;
  /** Noted once it is found, since thousands of tenants may wait for their turn with one. */
  hasNewVerdict: boolean;
}

interface Run {
  readonly input: RunInput;
  readonly failure: Problem | undefined;
  readonly steps: Steps<TenantPlan | undefined>;
  at?: string | undefined;
  outcome?: { readonly plan: TenantPlan | undefined } | { readonly error: unknown };
}

const manyAwaited = 50;
/** A failed tenant is tried again when it changes, and otherwise after this long. */
const retryMs = 300_000;
/** One that has run out of time waits at least this long, since each try stalls the others. */
const lateRetryMs = 10_000;

function problemOf({ at, error }: TenantFailure): Problem {
  // An error's message may quote a Secret.
  const what = error === undefined ? 'passed its time limit' : 'ran into an error of its own';
  const message =
    `Bulkhead ${what} on ${at ?? 'the resources of this namespace'}, so no change in this namespace goes live. ` +
    'Undo the last edit, and tell an administrator.';
  return { reason: 'InternalError', path: [], message };
}

function haveSameResources(a: OwnInput, b: OwnInput): boolean {
  return a.namespace === b.namespace && a.homes === b.homes && a.allNamespaces === b.allNamespaces;
}

/** As one that was edited while no operator ran. */
function hasUnseenSpec(namespace: OwnInput['namespace']): boolean {
  return flowsAndOutputsOf(namespace).some(
    ({ metadata, status }) => status?.observedGeneration !== metadata.generation,
  );
}

/** Keeps one tenant's plan up to date, a step at a time. Whatever goes wrong on the way becomes that tenant's problem. */
export class TenantRunner {
  /** The latest that has finished. */
  result: RunResult | undefined;
  /** How long the plan that is under way has had. */
  usedMs = 0;
  /** Somebody has just changed what the tenant runs, and waits for it. */
  isEdited: boolean;
  readonly #options: RunnerOptions;
  #wanted: RunInput;
  #run: Run | undefined;
  #failed: { readonly problem: Problem; readonly input: RunInput; readonly since: number } | undefined;
  #wasLate = false;

  constructor(options: RunnerOptions, input: RunInput) {
    this.#options = options;
    this.#wanted = input;
    this.isEdited = input.deployed.size > 0 && hasUnseenSpec(input.namespace);
  }

  /**
   * Returns whether the input is new. A plan under way may finish when only resources have changed, or a tenant that
   * keeps editing would get none.
   */
  want(input: RunInput): boolean {
    if (this.#wanted.shared !== input.shared || this.#wanted.deployed !== input.deployed)
      this.#run = undefined;
    else if (haveSameResources(this.#wanted, input)) return false;
    this.isEdited ||=
      input.deployed.size > 0 &&
      this.#wanted.namespace !== input.namespace &&
      !this.#wanted.namespace.loading;
    this.#wanted = input;
    return true;
  }

  /** Whether there is nothing to do, to store or to report until the input changes or a verdict comes. */
  get isAtRest(): boolean {
    const { input, plan } = this.result ?? {};
    if (input !== this.#wanted || this.#failed || this.#run) return false;
    if (!plan) return input.deployed.size === 0;
    return plan.changes.length + plan.removals.length + plan.blockers.length === 0 && this.dueAt === Infinity;
  }

  /** From when there is work to do: 0 for at once, and `Infinity` while it takes a new input. */
  get dueAt(): number {
    const { result } = this;
    const wanted = this.#wanted;
    if (this.#run) return 0;
    if (wanted.namespace.loading || wanted.homes.some(({ loading }) => loading)) return Infinity;
    if (result?.input !== wanted) return 0;
    result.hasNewVerdict ||= result.plan?.awaited.some(({ hash }) => wanted.shared.verdictFor(hash)) ?? false;
    return Math.min(result.hasNewVerdict ? result.restsUntil : Infinity, this.#retryAt);
  }

  /** Whether the result is that of the latest input. */
  isCurrent(now: number): boolean {
    return this.result?.input === this.#wanted && now < this.dueAt;
  }

  /** Returns whether there is another step. It may be cut off anywhere, so it changes nothing but its own run. */
  step(now: number): boolean {
    const run = (this.#run ??= this.#start(now));
    try {
      const next = run.steps.next();
      if (next.done) run.outcome = { plan: next.value };
      else run.at = next.value;
    } catch (error) {
      run.outcome = { error: error ?? null };
    }
    return !run.outcome;
  }

  /** To be called after a turn. `cutOff` says that its last step did not return. */
  endTurn(now: number, cutOff: boolean): TenantFailure | undefined {
    const run = this.#run;
    if (!run || (!run.outcome && !cutOff)) return undefined;
    const { input, outcome } = run;
    // The whole machine may have stalled, so a tenant that is late for the first time starts over.
    const isForgiven = !outcome && !this.#wasLate;
    if (!outcome || !run.failure) this.#wasLate = !outcome;
    this.#run = undefined;
    this.usedMs = 0;
    if (isForgiven) return undefined;
    if (outcome && 'plan' in outcome) {
      const rests = (outcome.plan?.awaited.length ?? 0) > manyAwaited;
      this.result = {
        input,
        plan: outcome.plan,
        unplannable: false,
        restsUntil: rests ? now + this.#options.restMs : 0,
        hasNewVerdict: false,
      };
      this.isEdited &&= input !== this.#wanted || (outcome.plan?.checks.length ?? 0) > 0;
      if (!run.failure) this.#failed = undefined;
      return undefined;
    }
    const failure = { namespace: input.namespace.name, at: run.at, error: outcome?.error };
    if (run.failure)
      this.result = { input, plan: undefined, unplannable: true, restsUntil: 0, hasNewVerdict: false };
    else {
      this.#failed = { problem: problemOf(failure), input, since: now };
      this.#run = this.#start(now, this.#failed.problem);
    }
    return failure;
  }

  get #retryAt(): number {
    if (!this.#failed) return Infinity;
    const { input, since } = this.#failed;
    if (input.shared === this.#wanted.shared && haveSameResources(input, this.#wanted))
      return since + retryMs;
    return since + (this.#wasLate ? lateRetryMs : 0);
  }

  #start(now: number, failure = now < this.#retryAt ? this.#failed?.problem : undefined): Run {
    const { shared, ...own } = this.#wanted;
    return { input: this.#wanted, failure, steps: this.#options.plan({ ...shared, ...own, failure }) };
  }
}
