import type { Logger } from 'pino';
import { Changes, difference } from '../base/changes.js';
import { VersionedMap } from '../base/versioned-map.js';
import {
  allSettings,
  controlNamespaceOf,
  isUsable,
  loggingRefOf,
  type Settings,
} from '../core/model/settings.js';
import type { NamespaceSnapshot, Snapshot } from '../core/model/snapshot.js';
import type { Assessment } from '../core/status/assessment.js';
import { assessUnwatched, unwatchedIn } from '../core/status/unwatched.js';
import { pause } from '../kube/back-off.js';
import type { KubeClient } from '../kube/client.js';
import type { RuntimeFiles } from '../workloads/aggregator/aggregator.js';
import { mayWrite, type WriteNamespaces } from '../workloads/common/permissions.js';
import { LeftClaims } from './aggregator/left-claims.js';
import { CollectorsController } from './collectors/collectors-controller.js';
import { type Caches, createCaches } from './common/caches.js';
import { Loop } from './common/loop.js';
import type { ClusterAccess } from './common/owned-objects.js';
import type { Metrics } from './http/metrics.js';
import { LoggingController } from './logging/logging-controller.js';
import { Snapshots } from './snapshots/snapshots.js';
import { type ResourceState, StatusWriter } from './status/status-writer.js';
import { releaseLoggings } from './takeover/kube-logging-objects.js';

interface OperatorOptions {
  readonly client: KubeClient;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly runtime: RuntimeFiles;
  readonly inCluster: boolean;
  /** The one Logging to run. All of them when absent. */
  readonly loggingName: string | undefined;
  /** Runs only the Loggings and tailers of this namespace. */
  readonly controlNamespace?: string | undefined;
  readonly writeNamespaces?: WriteNamespaces;
  /** A standby keeps its caches and its snapshot, and has no controllers. Always leading when absent. */
  readonly leading?: () => boolean;
}

/** What none of `loggings` takes, by namespace. */
interface Unwatched {
  readonly loggings: readonly Settings[];
  readonly changes: Changes<string, NamespaceSnapshot>;
  lists: VersionedMap<string, readonly Assessment[]>;
}

const nobody = 'unwatched';

/** Keeps a snapshot of the cluster, and a controller for each Logging in it. */
export class Operator {
  readonly caches: Caches;
  readonly #options: OperatorOptions;
  readonly #snapshots: Snapshots;
  readonly #statuses: StatusWriter;
  readonly #loop: Loop;
  readonly #leftClaims: LeftClaims;
  /** By the Logging's uid, so that one made again under its old name starts afresh. */
  readonly #controllers = new Map<string, LoggingController>();
  #unwatched: Unwatched | undefined;
  #collectors: CollectorsController | undefined;

  constructor(options: OperatorOptions) {
    const { client, log } = options;
    const noteChange = (namespace: string): void => this.#snapshots.noteChange(namespace);
    this.#options = options;
    this.caches = createCaches({
      onSynced: () => this.#loop.wake(),
      onSpec: noteChange,
      onResource: (uid, edited) => {
        if (edited && this.ready && this.#leading) this.#statuses.noteEdit(uid);
        this.#statuses.review(uid);
      },
      onResourceGone: (uid) => this.#statuses.forgetEdit(uid),
      onSecret: (namespace, name) => {
        this.#snapshots.noteSecret(namespace, name);
        for (const controller of this.#everyController) controller.noteSecret(namespace, name);
      },
      onChild: (child) => {
        for (const controller of this.#everyController) controller.noteChild(child);
        if (this.#leftClaims.noteChild(child)) this.#loop.wake();
      },
      onWorkloadPod: () => this.#collectors?.notePod(),
      onOverflow: (kind, namespace) => {
        const isPast = this.caches.all.some((cache) => cache.kind === kind && cache.overflow(namespace));
        if (isPast) log.warn({ kind, namespace }, 'too many objects, leaving some out');
        else log.info({ kind, namespace }, 'no objects left out any more');
        noteChange(namespace);
      },
    });
    this.#leftClaims = new LeftClaims(this.#cluster);
    this.#snapshots = new Snapshots(this.#cluster, () => this.#loop.wake());
    this.#statuses = new StatusWriter(client, this.caches, log, (kind, seconds) =>
      options.metrics.timeEdit(kind, seconds),
    );
    this.#loop = new Loop({ name: 'snapshot', log, quietMs: 10, pass: () => this.#pass() });
  }

  get ready(): boolean {
    return this.#snapshots.current !== undefined;
  }

  get snapshot(): Snapshot | undefined {
    return this.#snapshots.current;
  }

  get stuck(): boolean {
    const loops = [this.#loop, ...this.#everyController.flatMap((controller) => controller.loops)];
    return loops.some(({ stuck }) => stuck);
  }

  get pendingStatuses(): number {
    return this.#statuses.pending;
  }

  get #cluster(): ClusterAccess {
    const { client, log, writeNamespaces } = this.#options;
    return { client, caches: this.caches, log, writeNamespaces };
  }

  get #leading(): boolean {
    return this.#options.leading?.() ?? true;
  }

  get #everyController(): (LoggingController | CollectorsController)[] {
    return [...this.#controllers.values(), ...(this.#collectors ? [this.#collectors] : [])];
  }

  /** Has every controller look again, and starts or stops them when the leadership has changed. */
  wake(): void {
    if (!this.#leading) this.#standBy();
    this.#loop.wake();
  }

  resourceStates(): ResourceState[] {
    return this.#statuses.states((publisher, { problems }) => publisher !== nobody || problems.length > 0);
  }

  /** Until the signal is aborted. Nothing needs winding up: the next operator starts from what is stored. */
  async run(signal: AbortSignal): Promise<void> {
    const { client, log } = this.#options;
    const { first, all } = this.caches;
    const watches = first.map((informer) => informer.run(client, log, signal));
    while (!signal.aborted && !first.every(({ synced }) => synced)) await pause(20, signal);
    for (const informer of all)
      if (!first.includes(informer)) watches.push(informer.run(client, log, signal));
    await Promise.all(watches);
    this.#loop.stop();
    for (const controller of this.#everyController) controller.stop();
  }

  async #pass(): Promise<void> {
    if (!this.caches.all.every(({ synced }) => synced)) return;
    this.#snapshots.refresh();
    if (!this.#leading) return this.#standBy();
    if (this.#snapshots.current) this.#dispatch(this.#snapshots.current);
    await this.#leftClaims.settle(
      (name, namespace) => this.#runs(name, namespace) && mayWrite(this.#options.writeNamespaces, namespace),
    );
    await releaseLoggings(this.#cluster, (logging) =>
      this.#runs(logging.metadata.name, controlNamespaceOf(logging)),
    );
  }

  #runs(name: string, namespace: string): boolean {
    const { loggingName = name, controlNamespace = namespace } = this.#options;
    return loggingName === name && controlNamespace === namespace;
  }

  #standBy(): void {
    for (const controller of this.#everyController) controller.stop();
    this.#controllers.clear();
    this.#collectors = undefined;
    this.#statuses.publish(nobody, []);
  }

  #dispatch(snapshot: Snapshot): void {
    const { loggingName, controlNamespace } = this.#options;
    const loggings = allSettings(snapshot);
    const own = loggings.filter(({ source, spec }) => this.#runs(source.name, spec.controlNamespace));
    for (const [uid, controller] of this.#controllers) {
      if (own.some(({ source }) => source.uid === uid)) continue;
      controller.stop();
      this.#controllers.delete(uid);
    }
    for (const settings of own) {
      const controller = this.#controllers.get(settings.source.uid) ?? this.#controllerFor(settings);
      this.#controllers.set(settings.source.uid, controller);
      controller.wake();
    }
    this.#collectors ??= new CollectorsController(this.#cluster, this.#statuses, (uid) =>
      this.#controllers.get(uid)?.wake(),
    );
    // Operators that each run one Logging would fight over what belongs to none.
    const includes = (namespace: string): boolean =>
      loggingName === undefined && (controlNamespace ?? namespace) === namespace;
    this.#collectors.follow({ snapshot, loggings: own, includes });
    this.#statuses.publish(nobody, this.#abandoned(snapshot, loggings, own));
  }

  #controllerFor({ source: { name, uid }, spec }: Settings): LoggingController {
    const { log, metrics, runtime, inCluster } = this.#options;
    return new LoggingController(
      {
        ...this.#cluster,
        log: log.child({ logging: name }),
        logging: { name, uid },
        namespace: spec.controlNamespace,
      },
      {
        snapshot: () => this.#snapshots.current,
        statuses: this.#statuses,
        runtime,
        inCluster,
        collectorProblems: () => this.#collectors?.problems(uid) ?? [],
        collectorWarnings: () => this.#collectors?.warnings(uid) ?? [],
        keylessCollectors: () => this.#collectors?.keyless(uid),
        onCheck: (outcome, pieces) => metrics.countChecks(name, outcome, pieces),
        onPass: (seconds) => metrics.timeReconcile(seconds),
      },
    );
  }

  /** A resource that no Logging takes must say so, and not stay silent or go on saying that it is active. */
  #abandoned(
    snapshot: Snapshot,
    loggings: readonly Settings[],
    own: readonly Settings[],
  ): Unwatched['lists'] {
    const { loggingName, controlNamespace } = this.#options;
    const unscoped = loggingName === undefined && controlNamespace === undefined;
    const refs = new Set(own.map(({ spec }) => spec.loggingRef ?? ''));
    // A Logging with a problem goes on with its last good settings, which may watch other namespaces.
    const unsure = new Set(
      loggings.filter((each) => !isUsable(each)).map(({ spec }) => spec.loggingRef ?? ''),
    );
    const { added, removed } = difference(this.#unwatched?.loggings ?? [], loggings);
    if (!this.#unwatched || added.length + removed.length > 0)
      this.#unwatched = { loggings, changes: new Changes(), lists: new VersionedMap() };
    const { changes, lists } = this.#unwatched;
    const changed = changes.since(snapshot.namespaces).map((name) => {
      const namespace = snapshot.namespaces.get(name);
      const resources = (namespace ? unwatchedIn(namespace, loggings) : [])
        .filter((resource) => !unsure.has(loggingRefOf(resource)))
        .filter((resource) => unscoped || refs.has(loggingRefOf(resource)));
      const assessments = resources.map((resource) => assessUnwatched(resource, loggings));
      return [name, assessments.length > 0 ? assessments : undefined] as const;
    });
    return (this.#unwatched.lists = lists.with(changed));
  }
}
