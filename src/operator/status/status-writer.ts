import { setTimeout as sleep } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Resource } from '../../api/resources.js';
import { difference } from '../../base/changes.js';
import { FairQueue } from '../../base/fair-queue.js';
import type { Problem } from '../../base/problems/problem.js';
import { type Assessment, isPassing } from '../../core/status/assessment.js';
import { eventsFor } from '../../core/status/events.js';
import {
  isActive,
  isStale,
  type LiveStatus,
  servingState,
  statusOf,
  statusPatch,
} from '../../core/status/status-patch.js';
import { backOffMs } from '../../kube/back-off.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import type { Informer } from '../../kube/informer.js';
import type { Caches } from '../common/caches.js';
import { EditClock, type OnLive } from './edit-clock.js';

type Lists = readonly (readonly Assessment[])[];
type Stated = Resource<Resource['kind'], LiveStatus>;

interface Claim {
  publisher: string;
  assessment: Assessment;
}

/** One for each resource, so it is kept flat. The latest claim is its own. */
interface Entry extends Claim {
  /** The claims before it, while a resource passes from one Logging to another. */
  earlier: readonly Claim[];
  state: 'idle' | 'writing' | 'outdated';
  failures: number;
  /** The findings that have had their event, for CRDs on which the status cannot say so. */
  announced: readonly string[];
  /** In milliseconds, for the same CRDs. */
  staleSince: number | undefined;
}

const none: readonly never[] = [];
const mostWriters = 6;
/** While more passing statuses than this wait, they are written slowly, so that most are overtaken. */
const crowd = 20;
const crowdPauseMs = 250;
/** Those that have not been overtaken by then may never be. */
const crowdPatienceMs = 60_000;

/** Brings each resource's status to its latest assessment, in the background and only where they differ. */
export class StatusWriter {
  readonly #client: KubeClient;
  readonly #caches: Caches;
  readonly #log: Logger;
  readonly #edits: EditClock;
  /** By uid. */
  readonly #entries = new Map<string, Entry>();
  readonly #published = new Map<string, Lists>();
  /** Learnt from the answers to writes. The reference operator's CRDs prune what Bulkhead adds. */
  readonly #prunedKinds = new Set<string>();
  /** Namespaces take turns within each, and the two take turns, so a problem never waits for everyone's routine. */
  readonly #troubled = new FairQueue<Entry>();
  readonly #routine = new FairQueue<Entry>();
  readonly #passing = new FairQueue<Entry>();
  readonly #queues = [this.#troubled, this.#routine, this.#passing];
  /** A namespace has one writer at a time, so that its thousands of Flows do not take the API server from the rest. */
  readonly #busy = new Set<string>();
  #pacing = false;
  #turns = 0;
  #writers = 0;

  constructor(client: KubeClient, caches: Caches, log: Logger, onLive: OnLive = () => {}) {
    this.#client = client;
    this.#caches = caches;
    this.#log = log;
    this.#edits = new EditClock(onLive);
  }

  /** How many resources wait for their turn. */
  get pending(): number {
    return this.#queues.reduce((sum, { size }) => sum + size, 0);
  }

  /** Replaces all that this publisher said before. A list that is the same object as last time is passed over. */
  publish(publisher: string, lists: Lists): void {
    const { added, removed } = difference(this.#published.get(publisher) ?? [], lists);
    if (lists.length > 0) this.#published.set(publisher, lists);
    else this.#published.delete(publisher);
    const claimed = new Set<string>();
    for (const assessment of added.flat()) {
      claimed.add(assessment.source.uid);
      this.#claim(publisher, assessment);
    }
    for (const { source } of removed.flat()) {
      if (!claimed.has(source.uid)) this.#withdraw(publisher, source.uid);
    }
  }

  /** A resource has just been made, or has a new spec. */
  noteEdit(uid: string): void {
    this.#edits.start(uid);
  }

  review(uid: string): void {
    const entry = this.#entries.get(uid);
    if (entry?.state === 'writing') entry.state = 'outdated';
    if (entry?.state !== 'idle') return;
    const { namespace } = entry.assessment.source;
    const queue = this.#queueFor(entry.assessment);
    for (const other of this.#queues) if (other !== queue) other.delete(namespace, entry);
    queue.add(namespace, entry);
    if (queue === this.#passing) return queueMicrotask(() => void this.#pace());
    if (this.#writers === mostWriters) return;
    this.#writers++;
    queueMicrotask(() => void this.#drain());
  }

  /** The resources that these publishers speak for. */
  states(includes: (publisher: string) => boolean): ResourceState[] {
    const states: ResourceState[] = [];
    for (const { publisher, assessment, staleSince } of this.#entries.values()) {
      if (!includes(publisher)) continue;
      const status = this.#live(assessment)?.status;
      states.push({
        source: assessment.source,
        active: isActive(assessment, status),
        problems: assessment.problems,
        serving: servingState(assessment),
        staleSince: staleSince && (Date.parse(String(status?.['staleSince'])) || staleSince),
      });
    }
    return states;
  }

  #claim(publisher: string, assessment: Assessment): void {
    const { uid } = assessment.source;
    let entry = this.#entries.get(uid);
    if (!entry) {
      entry = {
        publisher,
        assessment,
        earlier: none,
        state: 'idle',
        failures: 0,
        announced: none,
        staleSince: undefined,
      };
      this.#entries.set(uid, entry);
    } else if (entry.publisher !== publisher) {
      const others = entry.earlier.filter((claim) => claim.publisher !== publisher);
      entry.earlier = [...others, { publisher: entry.publisher, assessment: entry.assessment }];
    }
    this.#adopt(entry, publisher, assessment);
  }

  #withdraw(publisher: string, uid: string): void {
    const entry = this.#entries.get(uid);
    if (!entry) return;
    const others = entry.earlier.filter((claim) => claim.publisher !== publisher);
    const heir = entry.publisher === publisher ? others.pop() : entry;
    entry.earlier = others.length > 0 ? others : none;
    if (heir) return this.#adopt(entry, heir.publisher, heir.assessment);

    const { kind, namespace, name } = entry.assessment.source;
    this.#entries.delete(uid);
    for (const queue of this.#queues) queue.delete(namespace, entry);
    if (!this.#live(entry.assessment)) this.#log.info({ kind, namespace, name }, 'deleted');
  }

  #adopt(entry: Entry, publisher: string, assessment: Assessment): void {
    const { uid } = assessment.source;
    entry.publisher = publisher;
    entry.assessment = assessment;
    entry.staleSince = isStale(assessment) ? (entry.staleSince ?? Date.now()) : undefined;
    if (this.#edits.isTiming(uid) && this.#live(assessment)?.metadata.generation === assessment.generation)
      this.#edits.note(assessment);
    this.review(uid);
  }

  #cacheOf({ source }: Assessment): Pick<Informer<Stated>, 'get' | 'noteWrite'> {
    return this.#caches.resources[source.kind];
  }

  #live(assessment: Assessment): Stated | undefined {
    const { namespace, name, uid } = assessment.source;
    const live = this.#cacheOf(assessment).get(namespace, name);
    return live?.metadata.uid === uid ? live : undefined;
  }

  #queueFor(assessment: Assessment): FairQueue<Entry> {
    if (assessment.problems.length > 0) return this.#troubled;
    return isPassing(assessment) && !this.#live(assessment)?.status?.problems ? this.#passing : this.#routine;
  }

  async #pace(): Promise<void> {
    if (this.#pacing) return;
    this.#pacing = true;
    const patientUntil = Date.now() + crowdPatienceMs;
    for (let entry = this.#passing.take(); entry; entry = this.#passing.take()) {
      const version = this.#live(entry.assessment)?.metadata.resourceVersion;
      await this.#settle(entry);
      const wrote = this.#live(entry.assessment)?.metadata.resourceVersion !== version;
      if (wrote && this.#passing.size > crowd && Date.now() < patientUntil) await sleep(crowdPauseMs);
    }
    this.#pacing = false;
  }

  #next(): Entry | undefined {
    const [first, second] =
      this.#turns++ % 2 === 0 ? [this.#troubled, this.#routine] : [this.#routine, this.#troubled];
    return first.take(this.#busy) ?? second.take(this.#busy);
  }

  async #drain(): Promise<void> {
    for (let entry = this.#next(); entry; entry = this.#next()) {
      const { namespace } = entry.assessment.source;
      this.#busy.add(namespace);
      await this.#settle(entry);
      this.#busy.delete(namespace);
    }
    this.#writers--;
  }

  async #settle(entry: Entry): Promise<void> {
    const { kind, namespace, name, uid } = entry.assessment.source;
    entry.state = 'writing';
    try {
      await this.#write(entry.assessment, entry);
      entry.failures = 0;
    } catch (error) {
      if (entry.failures === 0)
        this.#log.warn({ kind, namespace, name, error: String(error) }, 'status not written, trying again');
      setTimeout(() => this.review(uid), backOffMs(++entry.failures, 30_000));
    }
    const { state }: Entry = entry;
    entry.state = 'idle';
    if (state !== 'writing') this.review(uid);
  }

  async #write(assessment: Assessment, entry: Entry): Promise<void> {
    const { kind, namespace, name, uid } = assessment.source;
    const live = this.#live(assessment);
    // A newer spec has an assessment on its way.
    if (live?.metadata.generation !== assessment.generation) return;
    const now = new Date();
    const wanted = statusOf(assessment, live.status, now);
    const status = statusPatch(wanted, live.status, !this.#prunedKinds.has(kind));
    const known = [...(live.status?.problems ?? []), ...(live.status?.warnings ?? []), ...entry.announced];
    const events = eventsFor(assessment, known, live.metadata.resourceVersion ?? '', now);
    // The events go first, since the status is the record that they have been sent.
    await Promise.all(events.map((event) => this.#announce(event)));
    const findings = [...(wanted.problems ?? []), ...(wanted.warnings ?? [])];
    entry.announced = findings.length > 0 ? findings : none;
    if (!status) return;

    const address = { kind, namespace, name, subresource: 'status' };
    const written = await this.#client
      .mergePatch<Stated>(address, { metadata: { uid }, status })
      .catch(tolerate(404));
    if (!written) return;
    this.#cacheOf(assessment).noteWrite(written);
    this.#learn(kind, written.status?.observedGeneration === undefined);
    if (written.metadata.resourceVersion === live.metadata.resourceVersion) return;
    const { active, problems, warnings, observedGeneration: generation, conditions = [] } = wanted;
    const states = Object.fromEntries(conditions.map(({ type, reason }) => [type.toLowerCase(), reason]));
    this.#log[problems ? 'warn' : 'info'](
      { kind, namespace, name, generation, active, ...states, problems, warnings },
      'status changed',
    );
  }

  /** An event that is refused, as in a terminating namespace or past a quota, does not hold up the status. */
  async #announce(event: ReturnType<typeof eventsFor>[number]): Promise<void> {
    await this.#client
      .create({ kind: 'Event', namespace: event.metadata.namespace }, event)
      .catch(tolerate(403, 404, 409, 422));
  }

  #learn(kind: string, pruned: boolean): void {
    if (pruned) this.#prunedKinds.add(kind);
    else if (this.#prunedKinds.delete(kind)) for (const uid of this.#entries.keys()) this.review(uid);
  }
}

export interface ResourceState {
  readonly source: Assessment['source'];
  readonly active: boolean;
  readonly problems: readonly Problem[];
  /** Of a Flow. */
  readonly serving: string | undefined;
  /** Of a stale Flow, in milliseconds. */
  readonly staleSince: number | undefined;
}
