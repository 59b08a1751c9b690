import { FairQueue } from '../../base/fair-queue.js';
import type { PieceToCheck } from '../../core/plan/judge.js';

/** As many as the checker runs at once. */
const mostUnderWay = 16;
const nothing: ReadonlySet<never> = new Set();

function keyOf({ namespace, piece }: PieceToCheck): string {
  return `${namespace} ${piece.hash}`;
}

/**
 * Namespaces take turns, each with one piece under way. A piece that several want is in the queue of each, so none
 * waits for it behind another's slow ones.
 */
export class CheckQueue {
  /** By hash. */
  readonly underWay = new Map<string, PieceToCheck>();
  #pieces: readonly PieceToCheck[] = [];
  #wanted = new Map<string, PieceToCheck>();
  readonly #waiting = new FairQueue<string, 'all'>();

  constructor(readonly isSettled: (hash: string) => boolean) {}

  get isEmpty(): boolean {
    return this.underWay.size + this.#waiting.size === 0;
  }

  /** Returns whether a piece under way is no longer wanted. */
  want(pieces: readonly PieceToCheck[]): boolean {
    if (pieces === this.#pieces) return false;
    this.#pieces = pieces;
    const wanted = new Map(pieces.map((each) => [keyOf(each), each]));
    for (const key of this.#wanted.keys()) if (!wanted.has(key)) this.#waiting.delete(key);
    this.#wanted = wanted;
    const before = this.underWay.size;
    for (const [hash, each] of this.underWay) if (!wanted.has(keyOf(each))) this.underWay.delete(hash);
    this.refill();
    return this.underWay.size < before;
  }

  /** Queues what is wanted, neither settled nor under way. */
  refill(): void {
    for (const [key, { namespace, piece }] of this.#wanted) {
      if (!this.underWay.has(piece.hash) && !this.isSettled(piece.hash))
        this.#waiting.add(key, namespace, 'all');
    }
  }

  /** The pieces whose turn it is. They are under way until they are deleted from `underWay`. */
  take(): PieceToCheck[] {
    const busy = new Set([...this.underWay.values()].map(({ namespace }) => namespace));
    const taken: PieceToCheck[] = [];
    while (this.underWay.size < mostUnderWay) {
      const key = this.#waiting.take(nothing, busy)?.item;
      const next = key === undefined ? undefined : this.#wanted.get(key);
      if (!next) break;
      if (this.underWay.has(next.piece.hash) || this.isSettled(next.piece.hash)) continue;
      this.underWay.set(next.piece.hash, next);
      busy.add(next.namespace);
      taken.push(next);
    }
    return taken;
  }
}
