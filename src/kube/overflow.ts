/** How many objects of one kind a cache takes from each namespace. The first to come are served. */
export interface Room {
  /** No namespace has less, so `of` is not asked for a smaller one. */
  readonly least: number;
  readonly of: (namespace: string) => number;
  /** The namespace's `overflow` has come, gone or been replaced. It must not throw. */
  readonly onOverflow: (namespace: string) => void;
  /** An object that is not in the cache has come, changed or gone. It must not throw. */
  readonly onLeftOut?: ((namespace: string, name: string) => void) | undefined;
}

/** A request beside the watch, for objects that were left out. */
interface Fetch {
  /** Absent for a list. */
  readonly name: string | undefined;
  /** The names of which the watch has brought news that the cache does not show. The answer may be older. */
  readonly overtaken: Set<string>;
}

let overflows = 0;

/** Marks a namespace of which a cache has left objects out. There, an object that the cache lacks may exist. */
export class Overflow {
  /** A full list makes a new one, since changes may have gone unseen before it. */
  readonly serial = ++overflows;
  /** How many watch events have found no room. */
  turnedAway = 0;
  /** The room that the namespace is known not to fit in. A deletion makes that unknown. */
  exceeds: number | undefined;
  readonly #fetches = new Set<Fetch>();

  isSought(name: string): boolean {
    return [...this.#fetches].some((fetch) => fetch.name === name);
  }

  noteTurnedAway(name: string): void {
    this.turnedAway++;
    for (const { overtaken } of this.#fetches) overtaken.add(name);
  }

  noteDeleted(name: string): void {
    this.exceeds = undefined;
    for (const { overtaken } of this.#fetches) overtaken.add(name);
  }

  async during<T>(
    name: string | undefined,
    work: (overtaken: ReadonlySet<string>) => Promise<T>,
  ): Promise<T> {
    const fetch = { name, overtaken: new Set<string>() };
    this.#fetches.add(fetch);
    return work(fetch.overtaken).finally(() => this.#fetches.delete(fetch));
  }
}
