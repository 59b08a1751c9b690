const chunkSize = 128;

/** The place of each key. Versions of a map share it, so it is only ever added to. */
interface Places<Key> {
  readonly byKey: Map<Key, number>;
  readonly keys: Key[];
}

type Chunk<Value> = readonly (Value | undefined)[];

/**
 * An immutable map whose versions share all that they have in common. Making the next version, and finding what
 * differs between two, cost in proportion to the change. Keys are in the order in which they were first set.
 */
export class VersionedMap<Key, Value> implements ReadonlyMap<Key, Value> {
  readonly #places: Places<Key>;
  readonly #chunks: readonly Chunk<Value>[];

  constructor(
    places: Places<Key> = { byKey: new Map(), keys: [] },
    chunks: readonly Chunk<Value>[] = [],
    readonly size = 0,
  ) {
    this.#places = places;
    this.#chunks = chunks;
  }

  static from<Key, Value>(map: ReadonlyMap<Key, Value>): VersionedMap<Key, Value> {
    return map instanceof VersionedMap ? map : new VersionedMap<Key, Value>().with(map);
  }

  /** The keys that have another value, or are in only one. Maps that are not versions of one are compared in full. */
  static changedKeys<Key, Value>(before: ReadonlyMap<Key, Value>, after: ReadonlyMap<Key, Value>): Key[] {
    if (before === after) return [];
    if (before instanceof VersionedMap && after instanceof VersionedMap && before.#places === after.#places)
      return after.#changedSince(before);
    return [
      ...[...after.keys()].filter((key) => before.get(key) !== after.get(key)),
      ...[...before.keys()].filter((key) => !after.has(key)),
    ];
  }

  /** `undefined` deletes a key. The result is this very map if nothing changes. */
  with(changes: Iterable<readonly [Key, Value | undefined]>): VersionedMap<Key, Value> {
    // An empty map may be a constant that many start from.
    const places: Places<Key> = this.#chunks.length > 0 ? this.#places : { byKey: new Map(), keys: [] };
    const copies = new Map<number, (Value | undefined)[]>();
    let { size } = this;
    for (const [key, value] of changes) {
      if (value === undefined && !places.byKey.has(key)) continue;
      const place = places.byKey.get(key) ?? places.keys.push(key) - 1;
      places.byKey.set(key, place);
      const index = Math.floor(place / chunkSize);
      const old = (copies.get(index) ?? this.#chunks[index])?.[place % chunkSize];
      if (old === value) continue;
      const copy = copies.get(index) ?? this.#chunks[index]?.slice() ?? [];
      copy[place % chunkSize] = value;
      copies.set(index, copy);
      size += Number(old === undefined) - Number(value === undefined);
    }
    if (copies.size === 0) return this;
    const chunks = this.#chunks.slice();
    for (const [index, copy] of copies) chunks[index] = copy;
    const next = new VersionedMap(places, chunks, size);
    // Deleted keys keep their places until they are the most.
    return places.keys.length > 2 * size + chunkSize ? new VersionedMap<Key, Value>().with(next) : next;
  }

  get(key: Key): Value | undefined {
    const place = this.#places.byKey.get(key);
    return place === undefined ? undefined : this.#at(place);
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  *entries(): MapIterator<[Key, Value]> {
    for (const [key, place] of this.#places.byKey) {
      const value = this.#at(place);
      if (value !== undefined) yield [key, value];
    }
  }

  *keys(): MapIterator<Key> {
    for (const [key] of this) yield key;
  }

  *values(): MapIterator<Value> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): MapIterator<[Key, Value]> {
    return this.entries();
  }

  forEach(visit: (value: Value, key: Key, map: ReadonlyMap<Key, Value>) => void): void {
    for (const [key, value] of this) visit(value, key, this);
  }

  #at(place: number): Value | undefined {
    return this.#chunks[Math.floor(place / chunkSize)]?.[place % chunkSize];
  }

  #changedSince(before: VersionedMap<Key, Value>): Key[] {
    const changed: Key[] = [];
    for (let index = 0; index < Math.max(before.#chunks.length, this.#chunks.length); index++) {
      const old = before.#chunks[index];
      const now = this.#chunks[index];
      if (old === now) continue;
      const keys = this.#places.keys.slice(index * chunkSize, (index + 1) * chunkSize);
      changed.push(...keys.filter((_, offset) => old?.[offset] !== now?.[offset]));
    }
    return changed;
  }
}
