import type { LiveObject } from '../../api/objects/live-object.js';
import { Memo } from '../../base/memo.js';
import type { Problem, Warning } from '../../base/problems/problem.js';
import { shortHash } from '../../base/short-hash.js';
import { annotated } from '../../core/model/kept-settings.js';
import { allSettings, type Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { restAfter } from '../../core/plan/pace.js';
import type { Plan } from '../../core/plan/plan.js';
import { Planner } from '../../core/plan/planner.js';
import { type GateResult, mayApplyWorkloads } from '../../core/plan/settings-gate.js';
import type { TenantFailure } from '../../core/plan/tenant-runner.js';
import { unchecked } from '../../core/plan/verdict-book.js';
import type { ShardStore } from '../../core/shards/store.js';
import { assess, AssessmentMemo } from '../../core/status/assess.js';
import type { KeylessCollectors } from '../../core/status/sender-findings.js';
import type { RuntimeFiles } from '../../workloads/aggregator/aggregator.js';
import { lacksNamespace, mayWrite } from '../../workloads/common/permissions.js';
import { isAmong, Rollout, type Workloads, workloadsOf } from '../aggregator/rollout.js';
import { VolumeRefresh } from '../aggregator/volume-refresh.js';
import { Checks, type ChecksListener, subjectOf } from '../checks/checks.js';
import type { LoggingContext } from '../common/children.js';
import { ImmutableChange } from '../common/immutable-change.js';
import { Loop } from '../common/loop.js';
import { timer } from '../common/timer.js';
import { failuresUntilShown, writeFailed } from '../common/write-failure.js';
import { Reports } from '../reports/reports.js';
import { DeployedLookups } from '../snapshots/deployed-lookups.js';
import type { StatusWriter } from '../status/status-writer.js';
import { LoggingState } from './logging-state.js';
import { SettingsStore } from './settings-store.js';

interface ControllerOptions {
  readonly snapshot: () => Snapshot | undefined;
  readonly statuses: StatusWriter;
  readonly runtime: RuntimeFiles;
  readonly inCluster: boolean;
  readonly onCheck: ChecksListener['onOutcome'];
  readonly onPass: (seconds: number) => void;
  readonly collectorProblems?: () => readonly Problem[];
  readonly collectorWarnings?: () => readonly Warning[];
  readonly keylessCollectors?: () => KeylessCollectors | undefined;
}

/** What one pass has decided. */
interface Pass {
  readonly snapshot: Snapshot;
  readonly gate: GateResult;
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

/** Reconciles one Logging: read, plan, write, report. */
export class LoggingController {
  readonly #context: LoggingContext;
  readonly #options: ControllerOptions;
  readonly #loop: Loop;
  readonly #state: LoggingState;
  readonly #rollout: Rollout;
  readonly #settings: SettingsStore;
  readonly #checks: Checks;
  readonly #reports: Reports;
  readonly #refresh: VolumeRefresh;
  readonly #lookups: DeployedLookups;
  readonly #planner = new Planner({ timer, inRounds: true });
  readonly #memos = {
    status: new AssessmentMemo(),
    workloads: new Memo<Workloads>(),
  };
  #failedPasses = 0;
  #published = false;
  #stopped = false;

  constructor(context: LoggingContext, options: ControllerOptions) {
    const wake = (): void => this.wake();
    this.#context = context;
    this.#options = options;
    this.#loop = new Loop({
      name: 'reconcile',
      log: context.log,
      quietMs: 40,
      pass: () => this.#timedPass(),
    });
    this.#state = new LoggingState(context);
    this.#rollout = new Rollout(context);
    const listener = { onNews: wake, onOutcome: options.onCheck };
    this.#checks = new Checks(context, this.#state.book, listener);
    this.#settings = new SettingsStore(context, options.runtime, {
      ...listener,
      makeRoom: () => this.#checks.giveWay(),
    });
    this.#reports = new Reports({
      client: context.client,
      inCluster: options.inCluster,
      token: () => this.#state.token,
      onChange: wake,
    });
    this.#refresh = new VolumeRefresh(context);
    this.#lookups = new DeployedLookups(context, wake);
  }

  get loops(): readonly Loop[] {
    return [this.#loop, this.#checks.loop, this.#settings.checks.loop];
  }

  wake(): void {
    this.#loop.wake();
  }

  noteChild(child: LiveObject): void {
    if (child.metadata.namespace !== this.#context.namespace) return;
    const subject = subjectOf(child);
    (subject ? { pieces: this.#checks, main: this.#settings.checks }[subject].loop : this.#loop).wake();
  }

  noteSecret(namespace: string, name: string): void {
    if (namespace === this.#context.namespace && name === this.#settings.tlsSecret) this.wake();
  }

  stop(): void {
    this.#stopped = true;
    for (const loop of this.loops) loop.stop();
    this.#cancelChecks();
    this.#reports.follow([]);
    this.#options.statuses.publish(this.#context.logging.uid, []);
  }

  get #permitted(): boolean {
    return mayWrite(this.#context.writeNamespaces, this.#context.namespace);
  }

  async #timedPass(): Promise<void> {
    const began = performance.now();
    await this.#pass().finally(() => this.#options.onPass((performance.now() - began) / 1000));
  }

  async #pass(): Promise<void> {
    const snapshot = this.#options.snapshot();
    const written =
      snapshot && allSettings(snapshot).find(({ source }) => source.uid === this.#context.logging.uid);
    if (!snapshot || !written) return;
    const { children, takeover, drains } = this.#rollout;
    const { shards, book } = this.#state;
    const failures: unknown[] = [];
    const known = await attempt(failures, () => Promise.all([takeover.look(), this.#settings.load()]));
    if (known && this.#permitted) await attempt(failures, () => this.#rollout.keepClaims());
    const ailingInMs = children.ailingInMs();
    const replicas = { exist: this.#rollout.exists, ailing: ailingInMs === 0 };
    const gate = this.#settings.gate(written, known ? replicas : undefined);
    const { settings } = gate;
    const workloads = gate.usable ? this.#workloadsOf(settings) : undefined;
    const loaded = await attempt(failures, () => this.#state.load(workloads?.environment ?? unchecked));
    const serial = this.#checks.serial;
    const { observed } = this.#reports;
    const input = {
      settings,
      snapshot: this.#lookups.complete(snapshot, shards.store, settings),
      store: shards.store,
      closedShards: shards.closed,
      mayBeRunning: (id: string) => observed.workers === 0 || observed.flows.has(id),
      imageChanged: book.imageChanged,
      takingOver: takeover.waiting,
    };
    const planned = this.#planner.plan({ ...input, verdictFor: book.verdictFor, arrivals: book.arrivals });
    this.#logFailures(planned.failures);
    const pass = { snapshot, gate, workloads, planned, failures };
    if (known && loaded) await this.#write(pass, serial);
    if (this.#stopped) return;
    this.#scheduleAfter(pass, input.store);
    this.#failedPasses = failures.length > 0 ? this.#failedPasses + 1 : 0;
    if (failures.length > 0 && this.#failedPasses < failuresUntilShown) throw failures[0];

    const lagging = this.#publish(pass);
    // A renewed certificate reaches the pods as a shard does.
    const revision = shortHash([shards.revision, this.#settings.tlsVersion]);
    const pods = this.#permitted ? [...children.pods, ...drains.pods] : [];
    const again = await this.#refresh.request(pods, revision, lagging);
    for (const ms of [again, ailingInMs || undefined, this.#settings.recheckInMs]) this.#wakeIn(ms);
    if (failures.length > 0) throw failures[0];
  }

  #scheduleAfter({ planned, failures }: Pass, storeBefore: ShardStore): void {
    const { resumeInMs } = planned;
    this.#loop.restFor(restAfter(planned, storeBefore, this.#state.shards.store));
    // After a failure the planning goes on too, at the pace of an ordinary wake-up.
    if (resumeInMs === 0 && failures.length === 0) this.#loop.wakeAtOnce();
    else this.#wakeIn(resumeInMs);
  }

  #wakeIn(ms: number | undefined): void {
    if (ms !== undefined) this.#loop.wakeIn(ms);
  }

  #workloadsOf(settings: Settings): Workloads | undefined {
    const { spec, fluentd } = settings;
    const { logging, namespace } = this.#context;
    if (!fluentd) return undefined;
    return this.#memos.workloads.get(settings, [], () =>
      workloadsOf({ logging, namespace, loggingSpec: spec, fluentd, runtime: this.#options.runtime }),
    );
  }

  async #write(pass: Pass, serial: number): Promise<void> {
    const { workloads, gate, failures } = pass;
    if (workloads && this.#permitted) await this.#deploy(pass, workloads, serial);
    else if (!workloads && gate.usable) await attempt(failures, () => this.#dismantle());
  }

  async #deploy(
    { snapshot, gate, planned, failures }: Pass,
    workloads: Workloads,
    serial: number,
  ): Promise<void> {
    const { aggregator } = workloads;
    const rollout = this.#rollout;
    const prerequisites = gate.toCheck?.prerequisites ?? [];
    const step = async (work: () => Promise<unknown>): Promise<boolean> =>
      !this.#stopped && (await attempt(failures, work)) && !this.#stopped;
    if (await step(() => rollout.prepareChecks(workloads, prerequisites)))
      this.#checks.want(aggregator, planned.checks);
    if (!(await step(() => this.#state.save(aggregator, planned, serial)))) return;
    this.#wakeIn(this.#state.saveInMs);
    if (!(await step(() => this.#settings.save(aggregator, gate)))) return;
    const isNeeded = (kind: string, name: string): boolean =>
      this.#state.secretNames.has(name) || isAmong(prerequisites, kind, name);
    await step(async () => {
      const running = rollout.children.statefulSet !== undefined;
      // First pods would drop the records of a tenant that has no pipelines yet.
      if (!planned.complete && (!running || rollout.takeover.waiting)) return;
      const admitted = await rollout.takeover.admit({
        aggregator,
        plan: planned,
        store: this.#state.shards.store,
        snapshot,
      });
      if (!admitted || !mayApplyWorkloads(gate, planned.imageAccepted, running)) return;
      await rollout.apply(workloads, planned.settings, isNeeded);
      this.#wakeIn(await rollout.takeover.tidy());
    });
    await step(async () => this.#wakeIn(await rollout.tendVolumes(workloads)));
  }

  /** Returns whether a worker has yet to take up a stored pipeline. */
  #publish({ snapshot, gate, workloads, planned, failures }: Pass): boolean {
    const { children, takeover } = this.#rollout;
    this.#reports.follow(children.pods);
    const running = [
      ...this.#settings.checks.problems(),
      ...this.#checks.problems(),
      ...(takeover.rolling ? [] : this.#reports.problems()),
    ];
    const problems = [
      ...(workloads && !this.#permitted ? [notPermitted(this.#context.namespace)] : []),
      ...failures.slice(0, 1).map(writeProblem),
      ...this.#state.problems,
      ...this.#settings.problems,
      ...takeover.problems,
      ...(workloads ? running : []),
      ...(this.#options.collectorProblems?.() ?? []),
    ];
    const settings = annotated(
      planned.settings,
      gate.refusal,
      workloads && this.#rollout.findings(workloads),
    );
    const { observed, awaited } = this.#reports;
    const outcome = {
      plan: { ...planned, settings, imageAccepted: planned.imageAccepted && !gate.checking },
      store: this.#state.shards.store,
      observed,
      rolling: children.rolling || takeover.rolling || children.starting,
      snapshot,
      loggings: allSettings(snapshot),
      problems,
      warnings: [...takeover.warnings, ...(this.#options.collectorWarnings?.() ?? [])],
      keylessCollectors: this.#options.keylessCollectors?.(),
    };
    const { lists, lagging } = assess(outcome, this.#memos.status);
    this.#logFailures(this.#memos.status.failures);
    // An operator that has just started must not take back what the aggregator is about to confirm.
    this.#published ||= !awaited;
    if (this.#published) this.#options.statuses.publish(this.#context.logging.uid, lists);
    return lagging;
  }

  /** Without the error's message, which may quote a Secret. */
  #logFailures(failures: readonly TenantFailure[]): void {
    for (const { namespace, at, error } of failures) {
      const thrown = error instanceof Error && {
        error: error.name,
        stack: error.stack?.slice(String(error).length),
      };
      this.#context.log.error(
        { namespace, at, ...thrown },
        error === undefined ? 'tenant ran out of time' : 'tenant failed',
      );
    }
  }

  #cancelChecks(): void {
    for (const checks of [this.#checks, this.#settings.checks]) checks.cancel();
  }

  /** The Logging no longer has an aggregator. */
  async #dismantle(): Promise<void> {
    this.#cancelChecks();
    await this.#rollout.dismantle();
    this.#state.shards.forget();
  }
}

function notPermitted(namespace: string): Problem {
  return { reason: 'NotPermitted', path: ['spec', 'controlNamespace'], message: lacksNamespace(namespace) };
}

function writeProblem(error: unknown): Problem {
  if (error instanceof ImmutableChange)
    return { reason: 'ImmutableField', path: ['spec'], message: error.message };
  return writeFailed(error, ['spec']);
}
