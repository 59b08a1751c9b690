import type { LiveObject } from '../../api/objects/live-object.js';
import { Memo } from '../../base/memo.js';
import { messageOf } from '../../base/message-of.js';
import type { Problem } from '../../base/problems/problem.js';
import { shortDigest } from '../../base/short-hash.js';
import { annotated } from '../../core/model/kept-settings.js';
import { allSettings, type Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { type Plan, plan, PlanMemos } from '../../core/plan/plan.js';
import { unchecked } from '../../core/plan/verdict-book.js';
import { assess, AssessmentMemo } from '../../core/status/assess.js';
import type { RuntimeFiles } from '../../workloads/aggregator/aggregator.js';
import { isAmong, Rollout, type Workloads, workloadsOf } from '../aggregator/rollout.js';
import { VolumeRefresh } from '../aggregator/volume-refresh.js';
import { Checks, type ChecksListener, subjectOf } from '../checks/checks.js';
import type { Family } from '../common/children.js';
import { Loop } from '../common/loop.js';
import { ImmutableChange } from '../common/owned-objects.js';
import { Reports } from '../reports/reports.js';
import type { StatusWriter } from '../status/status-writer.js';
import { LoggingState } from './logging-state.js';
import { type Passage, SettingsGate } from './settings-gate.js';

export interface Shared {
  readonly snapshot: () => Snapshot | undefined;
  readonly statuses: StatusWriter;
  readonly runtime: RuntimeFiles;
  readonly inCluster: boolean;
  readonly onCheck: ChecksListener['onOutcome'];
  readonly onPass: (seconds: number) => void;
  readonly collectorTroubles?: () => readonly Problem[];
}

/** What one pass has decided. */
interface Pass {
  readonly snapshot: Snapshot;
  readonly passage: Passage;
  readonly workloads: Workloads | undefined;
  readonly planned: Plan;
  /** What fails is shown on the Logging, and Flows still get their status. */
  readonly failures: unknown[];
}

async function attempt(failures: unknown[], work: () => Promise<unknown>): Promise<boolean> {
  return work().then(
    () => true,
    (error: unknown) => (failures.push(error), false),
  );
}

/** A conflict or a dropped connection is over by then, and is worth no status. */
const failuresUntilShown = 3;
/** While more pieces than this await a verdict, passes are spaced out, so that each write to a shard carries many. */
const backlog = 50;
const backlogRestMs = 400;

/** Reconciles one Logging: read, plan, write, report. */
export class LoggingController {
  readonly #family: Family;
  readonly #shared: Shared;
  readonly #loop: Loop;
  readonly #state: LoggingState;
  readonly #rollout: Rollout;
  readonly #gate: SettingsGate;
  readonly #checks: Checks;
  readonly #reports: Reports;
  readonly #refresh: VolumeRefresh;
  readonly #memos = {
    plan: new PlanMemos(),
    status: new AssessmentMemo(),
    workloads: new Memo<Workloads>(),
  };
  #failedPasses = 0;
  #published = false;
  #stopped = false;

  constructor(family: Family, shared: Shared) {
    const wake = (): void => this.wake();
    this.#family = family;
    this.#shared = shared;
    this.#loop = new Loop({ name: 'reconcile', log: family.log, quietMs: 40, pass: () => this.#timedPass() });
    this.#state = new LoggingState(family);
    this.#rollout = new Rollout(family);
    this.#gate = new SettingsGate(family, shared.runtime, { onNews: wake, onOutcome: shared.onCheck });
    this.#checks = new Checks(family, this.#state.book, { onNews: wake, onOutcome: shared.onCheck });
    this.#reports = new Reports({
      client: family.client,
      inCluster: shared.inCluster,
      token: () => this.#state.token,
      onChange: wake,
    });
    this.#refresh = new VolumeRefresh(family);
  }

  get loops(): readonly Loop[] {
    return [this.#loop, this.#checks.loop, this.#gate.checks.loop];
  }

  wake(): void {
    this.#loop.wake();
  }

  noteChild(child: LiveObject): void {
    if (child.metadata.namespace !== this.#family.namespace) return;
    const subject = subjectOf(child);
    (subject ? { pieces: this.#checks, main: this.#gate.checks }[subject].loop : this.#loop).wake();
  }

  noteSecret(namespace: string, name: string): void {
    if (namespace === this.#family.namespace && name === this.#gate.tlsSecret) this.wake();
  }

  stop(): void {
    this.#stopped = true;
    for (const loop of this.loops) loop.stop();
    this.#cancelChecks();
    this.#reports.follow([]);
    this.#shared.statuses.publish(this.#family.logging.uid, []);
  }

  async #timedPass(): Promise<void> {
    const began = performance.now();
    await this.#pass().finally(() => this.#shared.onPass((performance.now() - began) / 1000));
  }

  async #pass(): Promise<void> {
    const snapshot = this.#shared.snapshot();
    const written =
      snapshot && allSettings(snapshot).find(({ source }) => source.uid === this.#family.logging.uid);
    if (!snapshot || !written) return;
    const { children, takeover, drains } = this.#rollout;
    const { shards, book } = this.#state;
    const failures: unknown[] = [];
    const known = await attempt(failures, () => Promise.all([takeover.look(), this.#gate.load()]));
    const ailingInMs = children.ailingInMs();
    const passage = known
      ? this.#gate.pass(written, { exist: this.#rollout.exists, ailing: ailingInMs === 0 })
      : this.#gate.hold(written);
    const { settings } = passage;
    const workloads = passage.usable ? this.#workloadsOf(settings) : undefined;
    const loaded = await attempt(failures, () => this.#state.load(workloads?.environment ?? unchecked));
    const serial = this.#checks.serial;
    const input = {
      settings,
      snapshot,
      store: shards.store,
      imageChanged: book.imageChanged,
      takingOver: takeover.waiting,
    };
    const planned = plan({ ...input, verdictFor: book.verdictFor }, this.#memos.plan);
    const pass = { snapshot, passage, workloads, planned, failures };
    if (known && loaded && workloads) await this.#deploy(pass, workloads, serial);
    else if (known && loaded && passage.usable) await attempt(failures, () => this.#dismantle());
    if (this.#stopped) return;
    if (planned.checks.length > backlog) this.#loop.restFor(backlogRestMs);
    this.#failedPasses = failures.length > 0 ? this.#failedPasses + 1 : 0;
    if (failures.length > 0 && this.#failedPasses < failuresUntilShown) throw failures[0];

    const lagging = this.#publish(pass);
    // A renewed certificate reaches the pods as a shard does.
    const revision = shortDigest([shards.revision, this.#gate.tlsVersion]);
    const again = await this.#refresh.request([...children.pods, ...drains.pods], revision, lagging);
    for (const ms of [again, ailingInMs || undefined, this.#gate.recheckInMs]) this.#wakeIn(ms);
    if (failures.length > 0) throw failures[0];
  }

  #wakeIn(ms: number | undefined): void {
    if (ms !== undefined) this.#loop.wakeIn(ms);
  }

  #workloadsOf(settings: Settings): Workloads | undefined {
    const { spec, fluentd } = settings;
    const { logging, namespace } = this.#family;
    if (!fluentd) return undefined;
    return this.#memos.workloads.get(settings, [], () =>
      workloadsOf({ logging, namespace, settings: spec, fluentd, runtime: this.#shared.runtime }),
    );
  }

  async #deploy(
    { snapshot, passage, planned, failures }: Pass,
    workloads: Workloads,
    serial: number,
  ): Promise<void> {
    const { aggregator } = workloads;
    const rollout = this.#rollout;
    const step = async (work: () => Promise<unknown>): Promise<boolean> =>
      !this.#stopped && (await attempt(failures, work)) && !this.#stopped;
    if (await step(() => rollout.prepareChecks(workloads, passage.prerequisites)))
      this.#checks.want(aggregator, planned.checks);
    if (!(await step(() => this.#state.save(aggregator, planned, serial)))) return;
    this.#checks.noteStored(serial);
    if (!(await step(() => this.#gate.save(aggregator)))) return;
    const isNeeded = (kind: string, name: string): boolean =>
      this.#state.secretNames.has(name) || isAmong(passage.prerequisites, kind, name);
    await step(async () => {
      const admitted = await rollout.takeover.admit({
        aggregator,
        plan: planned,
        store: this.#state.shards.store,
        snapshot,
      });
      if (!admitted || !passage.mayRoll || (!planned.settled && rollout.children.statefulSet)) return;
      await rollout.apply(workloads, planned.settings, isNeeded);
      this.#wakeIn(await rollout.takeover.tidy());
    });
    await step(async () => this.#wakeIn(await rollout.drain(workloads)));
  }

  /** Returns whether a worker has yet to take up a stored fragment. */
  #publish({ snapshot, passage, workloads, planned, failures }: Pass): boolean {
    const { children, takeover } = this.#rollout;
    this.#reports.follow(children.pods);
    const running = [
      ...this.#gate.checks.problems(),
      ...this.#checks.problems(),
      ...(takeover.rolling ? [] : this.#reports.problems()),
    ];
    const troubles = [
      ...failures.slice(0, 1).map(writeProblem),
      ...takeover.problems,
      ...(workloads ? running : []),
      ...(this.#shared.collectorTroubles?.() ?? []),
    ];
    const settings = annotated(
      planned.settings,
      passage.refusal,
      workloads && this.#rollout.findings(workloads),
    );
    const { observed, awaited } = this.#reports;
    const outcome = {
      plan: { ...planned, settings, settled: planned.settled && !passage.checking },
      store: this.#state.shards.store,
      observed,
      rolling: children.rolling || takeover.rolling,
      snapshot,
      loggings: allSettings(snapshot),
      troubles,
      remarks: takeover.warnings,
    };
    const { lists, lagging } = assess(outcome, this.#memos.status);
    // An operator that has just started must not take back what the aggregator is about to confirm.
    this.#published ||= !awaited;
    if (this.#published) this.#shared.statuses.publish(this.#family.logging.uid, lists);
    return lagging;
  }

  #cancelChecks(): void {
    for (const checks of [this.#checks, this.#gate.checks]) checks.cancel();
  }

  /** The Logging no longer has an aggregator. */
  async #dismantle(): Promise<void> {
    this.#cancelChecks();
    await this.#rollout.dismantle();
    this.#state.shards.forget();
  }
}

function writeProblem(error: unknown): Problem {
  if (error instanceof ImmutableChange)
    return { reason: 'ImmutableField', path: ['spec'], message: error.message };
  const cause = messageOf(error);
  return {
    reason: 'WriteFailed',
    path: ['spec'],
    message: `An object could not be written, and is tried again: ${cause}`,
  };
}
