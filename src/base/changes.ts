/**
 * Tells which keys of a map have another value than at the last look. Entries that kept their place are only
 * compared as pointers, so a look at 10,000 takes a fraction of a millisecond.
 */
export class Changes<Key, Value> {
  #map: ReadonlyMap<Key, Value> | undefined;
  #keys: readonly Key[] = [];
  #values: readonly Value[] = [];

  /** For a map that is replaced, and never edited. */
  since(map: ReadonlyMap<Key, Value>): Set<Key> {
    return map === this.#map ? new Set() : this.sinceEdited(map);
  }

  sinceEdited(map: ReadonlyMap<Key, Value>): Set<Key> {
    const [oldKeys, oldValues] = [this.#keys, this.#values];
    const [keys, values] = [[...map.keys()], [...map.values()]];
    [this.#map, this.#keys, this.#values] = [map, keys, values];
    const displaced = new Map<Key, Value | undefined>();
    const arrived = new Set<Key>();
    const length = Math.max(keys.length, oldKeys.length);
    for (let index = 0; index < length; index++) {
      const key = keys[index];
      const oldKey = oldKeys[index];
      if (values[index] === oldValues[index] && key === oldKey) continue;
      if (oldKey !== undefined) displaced.set(oldKey, oldValues[index]);
      if (key !== undefined) arrived.add(key);
    }
    const candidates = [...arrived, ...displaced.keys()];
    return new Set(candidates.filter((key) => displaced.get(key) !== map.get(key)));
  }
}

/** Lists by key, of which only those that have something are kept and visited. */
export class ListsByKey<Item> {
  readonly #lists = new Map<string, readonly Item[]>();

  get keys(): string[] {
    return [...this.#lists.keys()];
  }

  /** In the order of their keys, so that it does not matter which was set first. */
  get all(): Item[] {
    return this.keys.toSorted().flatMap((key) => this.get(key));
  }

  get(key: string): readonly Item[] {
    return this.#lists.get(key) ?? [];
  }

  set(key: string, items: readonly Item[]): void {
    if (items.length > 0) this.#lists.set(key, items);
    else this.#lists.delete(key);
  }
}

/** Of two lists without repeats. It is as quick as `Changes`, for the same reason. */
export function difference<T>(before: readonly T[], after: readonly T[]): { added: T[]; removed: T[] } {
  const displaced = new Set<T>();
  const arrived: T[] = [];
  const length = before === after ? 0 : Math.max(before.length, after.length);
  for (let index = 0; index < length; index++) {
    const old = before[index];
    const now = after[index];
    if (old === now) continue;
    if (old !== undefined) displaced.add(old);
    if (now !== undefined) arrived.push(now);
  }
  const added = arrived.filter((item) => !displaced.delete(item));
  return { added, removed: [...displaced] };
}
