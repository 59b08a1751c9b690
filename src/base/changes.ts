import { VersionedMap } from './versioned-map.js';

/** Tells which keys of a map have another value than at the last look. The map is replaced, and never edited. */
export class Changes<Key, Value> {
  #map: ReadonlyMap<Key, Value> = new Map();

  since(map: ReadonlyMap<Key, Value>): Key[] {
    const changed = VersionedMap.changedKeys(this.#map, map);
    this.#map = map;
    return changed;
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

/** Of two lists without repeats. Items that kept their place are only compared as pointers. */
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
