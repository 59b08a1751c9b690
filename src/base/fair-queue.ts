/** Serves its owners in turn, and each owner's items in order. An item is in it at most once. */
export class FairQueue<T> {
  size = 0;
  /** The first owner is next. */
  readonly #lanes = new Map<string, Set<T>>();

  add(owner: string, item: T): void {
    const lane = this.#lanes.get(owner) ?? new Set();
    if (!lane.has(item)) this.size++;
    this.#lanes.set(owner, lane.add(item));
  }

  delete(owner: string, item: T): void {
    const lane = this.#lanes.get(owner);
    if (!lane?.delete(item)) return;
    this.size--;
    if (lane.size === 0) this.#lanes.delete(owner);
  }

  /** A `busy` owner is passed over, and keeps its place. */
  take(busy?: ReadonlySet<string>): T | undefined {
    for (const [owner, lane] of this.#lanes) {
      if (busy?.has(owner)) continue;
      for (const item of lane) {
        this.delete(owner, item);
        if (this.#lanes.delete(owner)) this.#lanes.set(owner, lane);
        return item;
      }
    }
    return undefined;
  }
}
