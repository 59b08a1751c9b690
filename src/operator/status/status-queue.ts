import { FairQueue } from '../../base/fair-queue.js';

/** `transient` is a step on the way to being live, such as `Checking`. */
export type StatusPriority = 'problem' | 'routine' | 'transient';

const mostWriters = 6;
/** While more transient statuses than this wait, they are written slowly, so that most are replaced before their turn. */
const crowd = 20;
const crowdPauseMs = 250;
/** A transient status that has waited this long is probably there to stay, so the slow writing ends. */
const longestSlowdownMs = 60_000;

/** Decides whose status is written when. Namespaces take turns, and a problem never waits for everyone's routine. */
export class StatusQueue<Item> {
  readonly #queue = new FairQueue<Item, StatusPriority>();
  readonly #write: (item: Item) => Promise<boolean>;
  /** A namespace has one write under way at a time, so its thousands of Flows leave the API server to the rest. */
  readonly #busy = new Set<string>();
  readonly #paused = new Set<StatusPriority>();
  #slowUntil = 0;

  /** `write` never rejects, and resolves to whether the status has changed. */
  constructor(write: (item: Item) => Promise<boolean>) {
    this.#write = write;
  }

  get size(): number {
    return this.#queue.size;
  }

  add(item: Item, namespace: string, priority: StatusPriority): void {
    if (this.#queue.sizeOf('transient') === 0) this.#slowUntil = Date.now() + longestSlowdownMs;
    // Whoever adds one item may have thousands more, which should all be there when the turns are given.
    queueMicrotask(() => this.#startWrites());
    this.#queue.add(item, namespace, priority);
  }

  delete(item: Item): void {
    this.#queue.delete(item);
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
      const slow = changed && this.#queue.sizeOf(priority) > crowd && Date.now() < this.#slowUntil;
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
