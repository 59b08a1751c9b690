import { isDeepStrictEqual } from 'node:util';
import {
  controllerOf,
  type DaemonSet,
  isReady,
  type Pod,
  type StatefulSet,
} from '../../api/objects/live-object.js';
import { sortedBy } from '../../base/order.js';
import type { FieldPath, Problem } from '../../base/problems/problem.js';
import { stuckAfterMs, unreadyPod } from '../../core/status/pod-health.js';
import { nameLabel } from '../../workloads/common/names.js';
import { Loop } from '../common/loop.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { lookEveryMs, SendingWatch } from './sending-watch.js';

/** The StatefulSet or DaemonSet of one resource. */
export interface WatchedWorkload {
  /** The resource's uid. */
  readonly owner: string;
  readonly namespace: string;
  /** Its `app.kubernetes.io/name`. */
  readonly app: string;
  readonly path: FieldPath;
  /** Of collectors: the uids of the Loggings that they send to, or none for another target. */
  readonly sendsTo?: readonly string[];
}

type LiveWorkload = StatefulSet | DaemonSet;
type Trouble = Omit<Problem, 'path'>;

export const aggregatorApp = 'fluentd';
const patienceMs = 5 * 60_000;
/** While no replica is ready, no record moves. */
const aggregatorPatienceMs = 2 * 60_000;

function keyOf({ owner, app }: Pick<WatchedWorkload, 'owner' | 'app'>): string {
  return `${owner} ${app}`;
}

function isDaemonSet(workload: LiveWorkload): workload is DaemonSet {
  return workload.kind === 'DaemonSet';
}

function wantedPods(workload: LiveWorkload): number {
  return isDaemonSet(workload)
    ? (workload.status?.desiredNumberScheduled ?? 0)
    : (workload.spec.replicas ?? 1);
}

/** Finds pods that stay unready, cannot be made, or cannot send. An ordinary start or roll is none of these. */
export class WorkloadHealth {
  readonly loop: Loop;
  readonly #cluster: ClusterAccess;
  readonly #onChange: () => void;
  #watched: readonly WatchedWorkload[] = [];
  #problems = new Map<string, readonly Problem[]>();
  /** By the workload's uid: since when it lacks pods, and what its controller has last said of that. */
  readonly #shortages = new Map<string, { readonly since: number; askedAt: number; cause?: string }>();
  readonly #sending = new Map<string, SendingWatch>();

  constructor(cluster: ClusterAccess, onChange: () => void) {
    this.#cluster = cluster;
    this.#onChange = onChange;
    this.loop = new Loop({ name: 'pods', log: cluster.log, quietMs: 200, pass: () => this.#pass() });
  }

  problems(owner: string, app: string): readonly Problem[] {
    return this.#problems.get(keyOf({ owner, app })) ?? [];
  }

  follow(watched: readonly WatchedWorkload[]): void {
    if (isDeepStrictEqual(watched, this.#watched)) return;
    this.#watched = watched;
    this.loop.wake();
  }

  async #pass(): Promise<void> {
    const problems = new Map<string, readonly Problem[]>();
    const present = new Set<string | undefined>();
    for (const watched of this.#watched) {
      const workload = this.#workloadOf(watched);
      present.add(workload?.metadata.uid);
      const trouble = workload && (await this.#troubleOf(watched, workload));
      if (trouble) problems.set(keyOf(watched), [{ ...trouble, path: watched.path }]);
    }
    for (const kept of [this.#shortages, this.#sending])
      for (const uid of kept.keys()) if (!present.has(uid)) kept.delete(uid);
    if (isDeepStrictEqual(problems, this.#problems)) return;
    this.#problems = problems;
    this.#onChange();
  }

  #workloadOf({ owner, namespace, app }: WatchedWorkload): LiveWorkload | undefined {
    const { StatefulSet, DaemonSet } = this.#cluster.caches.children;
    return [...StatefulSet.in(namespace), ...DaemonSet.in(namespace)].find(
      (each) => controllerOf(each)?.uid === owner && each.metadata.labels?.[nameLabel] === app,
    );
  }

  #podsOf({ metadata: { namespace = '', uid } }: LiveWorkload): Pod[] {
    return this.#cluster.caches.workloadPods.in(namespace).filter((pod) => controllerOf(pod)?.uid === uid);
  }

  #isDown(watched: WatchedWorkload): boolean {
    const workload = watched.app === aggregatorApp && this.#workloadOf(watched);
    return workload !== false && !(workload && this.#podsOf(workload).some(isReady));
  }

  async #troubleOf(watched: WatchedWorkload, workload: LiveWorkload): Promise<Trouble | undefined> {
    const pods = this.#podsOf(workload);
    const isDown = this.#isDown(watched);
    const why =
      this.#whyUnready(pods, isDown ? aggregatorPatienceMs : patienceMs) ??
      (await this.#whyShort(workload, pods, isDown));
    if (why === undefined) return this.#sendingTrouble(watched, workload, pods);
    if (isDown) {
      const message = `No Fluentd pod is ready. Collectors keep their logs until one is. ${why}`;
      return { reason: 'AggregatorUnavailable', message };
    }
    const effect =
      watched.app === aggregatorApp
        ? 'Records on the volume of a replica wait for it.'
        : 'Some logs are not collected.';
    return { reason: 'PodsUnready', message: `${effect} ${why}` };
  }

  #whyUnready(pods: readonly Pod[], waitMs: number): string | undefined {
    const now = Date.now();
    const unready = pods.flatMap((pod) => unreadyPod(pod, waitMs) ?? []);
    for (const { dueAt } of unready) if (dueAt > now) this.loop.wakeIn(dueAt - now);
    const [first, ...others] = sortedBy(
      unready.filter(({ dueAt }) => dueAt <= now),
      ({ name }) => name,
    );
    const more = others.length > 0 ? `, and ${others.length} more are not either` : '';
    return first && `Pod ${first.name} is not ready${more}: ${first.cause}`;
  }

  /** A pod that admission refuses never exists, so only an event of its workload has the reason. */
  async #whyShort(
    workload: LiveWorkload,
    pods: readonly Pod[],
    isDown: boolean,
  ): Promise<string | undefined> {
    const { namespace, uid = '' } = workload.metadata;
    const now = Date.now();
    if (pods.length >= Math.max(wantedPods(workload), Number(isDown)))
      return void this.#shortages.delete(uid);
    const shortage = this.#shortages.get(uid) ?? { since: now, askedAt: 0 };
    this.#shortages.set(uid, shortage);
    this.loop.wakeIn(stuckAfterMs / 2);
    if (now - shortage.since >= stuckAfterMs && now - shortage.askedAt >= stuckAfterMs) {
      const query = { fieldSelector: `involvedObject.uid=${uid},reason=FailedCreate` };
      const { items } = await this.#cluster.client.get<{
        items: { message: string; lastTimestamp?: string }[];
      }>({ kind: 'Event', namespace }, { query });
      const latest = sortedBy(items, ({ lastTimestamp }) => lastTimestamp ?? '').at(-1);
      // Each try has a pod of another name, and would change the status.
      Object.assign(shortage, { askedAt: now, cause: shortage.cause ?? latest?.message });
    }
    if (shortage.cause) return `A pod cannot be made: ${shortage.cause}`;
    return isDown && now - shortage.since >= aggregatorPatienceMs ? 'Its StatefulSet has no pod.' : undefined;
  }

  /** While an aggregator is down, that is the cause, and its Logging says so. */
  async #sendingTrouble(
    { sendsTo }: WatchedWorkload,
    { metadata: { uid = '' } }: LiveWorkload,
    pods: readonly Pod[],
  ): Promise<Trouble | undefined> {
    const ready = pods.filter(isReady);
    if (!sendsTo || ready.length === 0) return undefined;
    const isExcused = this.#watched.some((each) => sendsTo.includes(each.owner) && this.#isDown(each));
    const watch = this.#sending.get(uid) ?? new SendingWatch(this.#cluster.client);
    this.#sending.set(uid, watch);
    await watch.look(isExcused ? [] : ready);
    this.loop.wakeIn(lookEveryMs);
    const { failure } = watch;
    if (!failure) return undefined;
    const message = `Pod ${failure.pod} cannot send to Fluentd, and keeps its node's logs while it has room: ${failure.cause}`;
    return { reason: 'CollectorBlocked', message };
  }
}
