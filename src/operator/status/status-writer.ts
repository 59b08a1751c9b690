import type { Logger } from 'pino';
import type { Resource } from '../../api/resources.js';
import type { Problem } from '../../base/problems/problem.js';
import { VersionedMap } from '../../base/versioned-map.js';
import { type Assessment, isTransient, isUnused } from '../../core/status/assessment.js';
import { type DeferredEvents, deferEvents, eventsFor } from '../../core/status/events.js';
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
import { type StatusPriority, StatusQueue } from './status-queue.js';

type AssessmentList = readonly Assessment[];
type AssessmentLists = ReadonlyMap<unknown, AssessmentList>;
type LiveResource = Resource<Resource['kind'], LiveStatus>;

interface PublishedAssessment {
  publisher: string;
  assessment: Assessment;
}

/** One for each resource, so it is kept flat. The latest claim is its own. */
interface StatusEntry extends PublishedAssessment {
  /** The claims before it, while a resource passes from one Logging to another. */
  earlier: readonly PublishedAssessment[];
  state: 'idle' | 'writing' | 'outdated';
  failures: number;
  /** The findings that have had their event, for CRDs on which the status cannot say so. */
  announced: readonly string[];
  /** In milliseconds, for the same CRDs. */
  staleSince: number | undefined;
  deferred: DeferredEvents | undefined;
}

const none: readonly never[] = [];
const noneDeferred: DeferredEvents = new Map();

/** Brings each resource's status to its latest assessment, in the background and only where they differ. */
export class StatusWriter {
  readonly #client: KubeClient;
  readonly #caches: Caches;
  readonly #log: Logger;
  readonly #edits: EditClock;
  /** By uid. */
  readonly #entries = new Map<string, StatusEntry>();
  readonly #published = new Map<string, AssessmentLists>();
  /** kube-logging's CRDs prune what Bulkhead adds. The operator may not read CRDs, so a write's answer has to tell. */
  readonly #prunedKinds = new Set<string>();
  readonly #queue = new StatusQueue<StatusEntry>((entry) => this.#tryWrite(entry));

  constructor(client: KubeClient, caches: Caches, log: Logger, onLive: OnLive = () => {}) {
    this.#client = client;
    this.#caches = caches;
    this.#log = log;
    this.#edits = new EditClock(onLive);
  }

  /** How many resources wait for their turn. */
  get pending(): number {
    return this.#queue.size;
  }

  /** Replaces all that this publisher said before. A list that is the same object as last time is passed over. */
  publish(publisher: string, all: AssessmentLists | readonly AssessmentList[]): void {
    const lists: AssessmentLists = 'size' in all ? all : new Map(all.map((list) => [list, list]));
    const before: AssessmentLists = this.#published.get(publisher) ?? new Map();
    const changed = VersionedMap.changedKeys(before, lists);
    if (lists.size > 0) this.#published.set(publisher, lists);
    else this.#published.delete(publisher);
    const claimed = new Set<string>();
    for (const assessment of changed.flatMap((key) => lists.get(key) ?? none)) {
      claimed.add(assessment.source.uid);
      this.#claim(publisher, assessment);
    }
    for (const { source } of changed.flatMap((key) => before.get(key) ?? none)) {
      if (!claimed.has(source.uid)) this.#withdraw(publisher, source.uid);
    }
  }

  /** A resource has just been made, or has a new spec. */
  noteEdit(uid: string): void {
    this.#edits.start(uid);
  }

  forgetEdit(uid: string): void {
    this.#edits.forget(uid);
  }

  review(uid: string): void {
    const entry = this.#entries.get(uid);
    if (entry?.state === 'writing') entry.state = 'outdated';
    if (entry?.state !== 'idle') return;
    const { assessment } = entry;
    const priority = this.#priorityOf(assessment);
    this.#queue.add(entry, assessment.source.namespace, priority, this.#canWait(assessment, priority));
  }

  /** The resources that these publishers speak for. */
  states(includes: (publisher: string, assessment: Assessment) => boolean): ResourceState[] {
    const states: ResourceState[] = [];
    for (const { publisher, assessment, staleSince } of this.#entries.values()) {
      if (!includes(publisher, assessment)) continue;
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
        deferred: undefined,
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
    const remaining = entry.publisher === publisher ? others.pop() : entry;
    entry.earlier = others.length > 0 ? others : none;
    if (remaining) return this.#adopt(entry, remaining.publisher, remaining.assessment);

    const { kind, namespace, name } = entry.assessment.source;
    this.#entries.delete(uid);
    this.#queue.delete(entry);
    if (!this.#live(entry.assessment)) this.#log.info({ kind, namespace, name }, 'deleted');
  }

  #adopt(entry: StatusEntry, publisher: string, assessment: Assessment): void {
    const { uid } = assessment.source;
    entry.publisher = publisher;
    entry.assessment = assessment;
    entry.staleSince = isStale(assessment) ? (entry.staleSince ?? Date.now()) : undefined;
    if (this.#edits.isTiming(uid) && this.#live(assessment)?.metadata.generation === assessment.generation)
      this.#edits.note(assessment);
    this.review(uid);
  }

  #cacheOf({ source }: Assessment): Pick<Informer<LiveResource>, 'get' | 'noteWrite'> {
    return this.#caches.resources[source.kind];
  }

  #live(assessment: Assessment): LiveResource | undefined {
    const { namespace, name, uid } = assessment.source;
    const live = this.#cacheOf(assessment).get(namespace, name);
    return live?.metadata.uid === uid ? live : undefined;
  }

  #priorityOf(assessment: Assessment): StatusPriority {
    if (assessment.problems.length > 0) return 'problem';
    return isTransient(assessment) && !this.#live(assessment)?.status?.problems ? 'transient' : 'routine';
  }

  /** Whether it is likely to be replaced in a moment, and the status that stands meanwhile misleads nobody. */
  #canWait(assessment: Assessment, priority: StatusPriority): boolean {
    if (priority === 'problem') return false;
    const status = this.#live(assessment)?.status;
    // A new Output's first Flow is usually the next object of the same `kubectl apply`.
    if (priority === 'routine') return !status && isUnused(assessment);
    const ready = status?.conditions?.find(({ type }) => type === 'Ready');
    return ready?.status !== 'True' || ready.observedGeneration !== assessment.generation;
  }

  async #tryWrite(entry: StatusEntry): Promise<boolean> {
    const { kind, namespace, name, uid } = entry.assessment.source;
    let changed = false;
    entry.state = 'writing';
    try {
      changed = await this.#write(entry);
      entry.failures = 0;
    } catch (error) {
      if (entry.failures === 0)
        this.#log.warn({ kind, namespace, name, error: String(error) }, 'status not written, trying again');
      setTimeout(() => this.review(uid), backOffMs(++entry.failures, 30_000));
    }
    const { state }: StatusEntry = entry;
    entry.state = 'idle';
    if (state !== 'writing') this.review(uid);
    return changed;
  }

  async #write(entry: StatusEntry): Promise<boolean> {
    const { assessment } = entry;
    const { kind, namespace, name, uid } = assessment.source;
    const live = this.#live(assessment);
    // A newer spec has an assessment on its way.
    if (live?.metadata.generation !== assessment.generation) return false;
    const now = new Date();
    const wanted = statusOf(assessment, live.status, now);
    const status = statusPatch(wanted, live.status, !this.#prunedKinds.has(kind));
    // The events go first, since the status is the record that they have been sent.
    await this.#announceFindings(entry, live, now);
    const findings = [...(wanted.problems ?? []), ...(wanted.warnings ?? [])];
    entry.announced = findings.length > 0 ? findings : none;
    if (!status) return false;

    const address = { kind, namespace, name, subresource: 'status' };
    const written = await this.#client
      .mergePatch<LiveResource>(address, { metadata: { uid }, status })
      .catch(tolerate(404));
    if (!written) return false;
    this.#cacheOf(assessment).noteWrite(written);
    this.#notePruning(kind, written.status?.observedGeneration === undefined);
    if (written.metadata.resourceVersion === live.metadata.resourceVersion) return false;
    const { active, problems, warnings, observedGeneration: generation, conditions = [] } = wanted;
    const states = Object.fromEntries(conditions.map(({ type, reason }) => [type.toLowerCase(), reason]));
    this.#log[problems ? 'warn' : 'info'](
      { kind, namespace, name, generation, active, ...states, problems, warnings },
      'status changed',
    );
    return true;
  }

  async #announceFindings(entry: StatusEntry, { status, metadata }: LiveResource, now: Date): Promise<void> {
    const { assessment } = entry;
    const known = [...(status?.problems ?? []), ...(status?.warnings ?? []), ...entry.announced];
    const deferred = deferEvents(assessment, known, entry.deferred, status, now);
    const waiting = new Map([...deferred].filter(([, dueAt]) => dueAt > now.getTime()));
    const silent = [...known.filter((finding) => !deferred.has(finding)), ...waiting.keys()];
    const events = eventsFor(assessment, silent, metadata.resourceVersion ?? '', now);
    await Promise.all(events.map((event) => this.#announce(event)));
    const fresh = [...waiting].filter(([finding]) => !entry.deferred?.has(finding));
    for (const dueAt of new Set(fresh.map(([, time]) => time)))
      setTimeout(() => this.review(assessment.source.uid), dueAt - Date.now() + 20).unref();
    entry.deferred = waiting.size > 0 ? waiting : noneDeferred;
  }

  /** An event that is refused, as in a terminating namespace or past a quota, does not hold up the status. */
  async #announce(event: ReturnType<typeof eventsFor>[number]): Promise<void> {
    await this.#client
      .create({ kind: 'Event', namespace: event.metadata.namespace }, event)
      .catch(tolerate(403, 404, 409, 422));
  }

  #notePruning(kind: string, pruned: boolean): void {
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
