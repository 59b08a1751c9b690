/**
 * Serves its priorities in turn, so that none starves. Within one it serves the owners in turn, and each owner's
 * items in order. An item is in the queue at most once.
 */
export class FairQueue<Item, Priority> {
  /** By priority, then by owner. At both levels the first is next. */
  readonly #lanes = new Map<Priority, Map<string, Set<Item>>>();
  readonly #places = new Map<Item, { readonly priority: Priority; readonly owner: string }>();
  readonly #sizes = new Map<Priority, number>();

  get size(): number {
    return this.#places.size;
  }

  sizeOf(priority: Priority): number {
    return this.#sizes.get(priority) ?? 0;
  }

  priorityOf(item: Item): Priority | undefined {
    return this.#places.get(item)?.priority;
  }

  /** An item that already waits at this priority keeps its place. */
  add(item: Item, owner: string, priority: Priority): void {
    if (this.#places.get(item)?.priority === priority) return;
    this.delete(item);
    const owners = this.#lanes.get(priority) ?? new Map<string, Set<Item>>();
    this.#lanes.set(priority, owners.set(owner, (owners.get(owner) ?? new Set<Item>()).add(item)));
    this.#places.set(item, { priority, owner });
    this.#sizes.set(priority, this.sizeOf(priority) + 1);
  }

  delete(item: Item): void {
    const place = this.#places.get(item);
    if (!place) return;
    const owners = this.#lanes.get(place.priority);
    const lane = owners?.get(place.owner);
    lane?.delete(item);
    if (lane?.size === 0) owners?.delete(place.owner);
    this.#places.delete(item);
    this.#sizes.set(place.priority, this.sizeOf(place.priority) - 1);
  }

  /** A paused priority and a busy owner are passed over, and keep their places. */
  take(
    paused: ReadonlySet<Priority>,
    busy: ReadonlySet<string>,
  ): { item: Item; owner: string; priority: Priority } | undefined {
    for (const [priority, owners] of this.#lanes) {
      if (paused.has(priority)) continue;
      for (const [owner, lane] of owners) {
        // Finding a set's first item means passing over all that were deleted from it.
        const [item] = busy.has(owner) ? [] : lane;
        if (item === undefined) continue;
        this.delete(item);
        moveToEnd(owners, owner);
        moveToEnd(this.#lanes, priority);
        return { item, owner, priority };
      }
    }
    return undefined;
  }
}

function moveToEnd<Key, Value>(map: Map<Key, Value>, key: Key): void {
  const value = map.get(key);
  if (value !== undefined && map.delete(key)) map.set(key, value);
}
