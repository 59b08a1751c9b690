import { FairQueue } from '../../base/fair-queue.js';

/** `transient` is a step on the way to being live, such as `Checking`. */
export type StatusPriority = 'problem' | 'routine' | 'transient';

const mostWriters = 6;
/** While more transient statuses than this wait, they are written slowly, so that most are replaced before their turn. */
const crowd = 20;
const crowdPauseMs = 250;
/** When none of them has been replaced for this long, they are probably there to stay, so the slow writing ends. */
const longestSlowdownMs = 60_000;
/** A status that is likely to be replaced in a moment has to last this long before it is written. */
const probationMs = 1000;

interface Probation {
  readonly namespace: string;
  readonly priority: StatusPriority;
  readonly ends: number;
}

/** Decides whose status is written when. Namespaces take turns, and a problem never waits for everyone's routine. */
export class StatusQueue<Item> {
  readonly #queue = new FairQueue<Item, StatusPriority>();
  readonly #write: (item: Item) => Promise<boolean>;
  /** A namespace has one write under way at a time, so its thousands of Flows leave the API server to the rest. */
  readonly #busy = new Set<string>();
  readonly #paused = new Set<StatusPriority>();
  /** The first ends first. */
  readonly #probations = new Map<Item, Probation>();
  #hasTimer = false;
  #slowUntil = 0;
  #isStarting = false;

  /** `write` never rejects, and resolves to whether the status has changed. */
  constructor(write: (item: Item) => Promise<boolean>) {
    this.#write = write;
  }

  get size(): number {
    return this.#queue.size + this.#probations.size;
  }

  add(item: Item, namespace: string, priority: StatusPriority, isFleeting: boolean): void {
    if (!isFleeting || this.#queue.priorityOf(item) === priority)
      return this.#enqueue(item, namespace, priority);
    this.#queue.delete(item);
    const ends = this.#probations.get(item)?.ends ?? Date.now() + probationMs;
    this.#probations.set(item, { namespace, priority, ends });
    if (!this.#hasTimer) this.#lookAgainIn(probationMs);
  }

  delete(item: Item): void {
    this.#probations.delete(item);
    this.#queue.delete(item);
  }

  #lookAgainIn(ms: number): void {
    this.#hasTimer = true;
    setTimeout(() => this.#endProbations(), ms);
  }

  #endProbations(): void {
    this.#hasTimer = false;
    for (const [item, { namespace, priority, ends }] of this.#probations) {
      const left = ends - Date.now();
      // More than a whole probation is left only when the clock has been set back.
      if (left > 0 && left <= probationMs) return this.#lookAgainIn(left);
      this.#enqueue(item, namespace, priority);
    }
  }

  #enqueue(item: Item, namespace: string, priority: StatusPriority): void {
    const isReplaced = priority !== 'transient' && this.#queue.priorityOf(item) === 'transient';
    if (isReplaced || this.#queue.sizeOf('transient') === 0) this.#slowUntil = Date.now() + longestSlowdownMs;
    this.#probations.delete(item);
    this.#queue.add(item, namespace, priority);
    if (this.#isStarting) return;
    this.#isStarting = true;
    // Whoever adds one item may have thousands more, which should all be there when the turns are given.
    queueMicrotask(() => {
      this.#isStarting = false;
      this.#startWrites();
    });
  }

  #startWrites(): void {
    while (this.#busy.size < mostWriters) {
      const next = this.#queue.take(this.#paused, this.#busy);
      if (!next) return;
      void this.#run(next.item, next.owner, next.priority);
    }
  }

  async #run(item: Item, namespace: string, priority: StatusPriority): Promise<void> {
    this.#busy.add(namespace);
    if (priority === 'transient') this.#paused.add(priority);
    const changed = await this.#write(item);
    this.#busy.delete(namespace);
    if (priority === 'transient') {
      const waiting = this.#queue.sizeOf(priority) + this.#probations.size;
      const slow = changed && waiting > crowd && Date.now() < this.#slowUntil;
      if (slow) setTimeout(() => this.#resume(), crowdPauseMs);
      else this.#paused.clear();
    }
    this.#startWrites();
  }

  #resume(): void {
    this.#paused.clear();
    this.#startWrites();
  }
}
