import { hash } from 'node:crypto';
import { sortedBy } from '../../base/order.js';
import { type Fragment, type Shard, shardCount } from '../../formats/pipeline.js';
import { Bin } from './bin.js';
import { type Bundle, copiesIn, emptyShard, type Store } from './store.js';

export interface Wish {
  readonly wanted: Bundle;
  /** Stored when `wanted` fits nowhere. It is no larger than what is there already. */
  readonly fallback: () => Bundle;
}

/** Every fragment that should be stored, whether or not it is. */
export interface Wanted {
  readonly count: number;
  readonly ids: () => readonly string[];
}

export interface ShardWrite {
  readonly index: number;
  readonly shard: Shard;
}

export interface Placement {
  /** In an order that can be cut short anywhere: a moved fragment is in its new shard before it leaves the old. */
  readonly writes: readonly ShardWrite[];
  /** The fragments whose wanted version fits nowhere. */
  readonly refused: ReadonlySet<string>;
}

/** A Secret holds 1 MiB. The rest is a margin for markers, and for fallbacks, which are never refused. */
const shardCapacity = 900 * 1024;

/** A namespace's Flows start out together, so that a tenant's burst of edits rewrites one Secret. */
function homeOf({ owner }: Fragment): number {
  return Number.parseInt(hash('sha256', owner.namespace).slice(0, 8), 16) % shardCount;
}

/** When more new Flows than this come at once, they fill one shard after another, and so take few writes. */
const crowd = 3;
const crowdRun = 64;

class Packing {
  readonly refused = new Set<string>();
  readonly #bins = new Map<number, Bin>();
  /** Shards that a fragment has moved out of, in that order. They take no fragment from another shard. */
  readonly #vacated = new Set<number>();

  constructor(
    readonly store: Store,
    readonly capacity: number,
  ) {}

  bin(index: number): Bin {
    const bin = this.#bins.get(index) ?? new Bin(this.store.shards[index] ?? emptyShard);
    this.#bins.set(index, bin);
    return bin;
  }

  /** Takes out every trace of a fragment, but for the shard that it is to stay in. */
  forget(id: string, except?: number): void {
    for (const [index, shard] of this.store.shards.entries()) {
      const known = id in shard.movedTo || shard.fragments.some((fragment) => fragment.id === id);
      if (!known || index === except) continue;
      const bin = this.bin(index);
      bin.remove(id);
      bin.movedFrom.delete(id);
      if (except === undefined) bin.movedTo.delete(id);
      else bin.movedTo.set(id, except);
      bin.changed = true;
    }
  }

  emptiest(): number {
    const sizes = this.store.shards.map(
      ({ fragments }, index) => this.#bins.get(index)?.size ?? fragments.length,
    );
    return sizes.indexOf(Math.min(...sizes));
  }

  place({ wanted, fallback }: Wish, home: number | undefined): void {
    const { id } = wanted.fragment;
    const current = this.store.entries.get(id);
    const start = current?.shard ?? home ?? homeOf(wanted.fragment);
    const unchanged = !this.bin(start).changed;
    this.bin(start).remove(id);
    const target = this.#roomFor(wanted, start, current !== undefined);
    if (target === undefined) {
      this.refused.add(id);
      const kept = fallback();
      const index = current ? start : this.#roomFor(kept, start, false);
      if (index !== undefined) this.bin(index).put(kept);
      if (unchanged && kept.fragment === current?.fragment) this.bin(start).changed = false;
      return;
    }
    this.bin(target).put(wanted);
    if (!current || target === start) return;
    this.forget(id, target);
    this.bin(target).movedTo.delete(id);
    this.bin(target).movedFrom.set(id, start);
    this.#vacated.add(start);
  }

  writes(): ShardWrite[] {
    const others = [...this.#bins.keys()].filter((index) => !this.#vacated.has(index));
    return [...others, ...[...this.#vacated].toReversed()]
      .filter((index) => this.bin(index).changed)
      .map((index) => ({ index, shard: this.bin(index).toShard() }));
  }

  #roomFor(bundle: Bundle, start: number, moving: boolean): number | undefined {
    for (let step = 0; step < shardCount; step++) {
      const index = (start + step) % shardCount;
      const closed = moving && step > 0 && this.#vacated.has(index);
      if (!closed && this.bin(index).hasRoomFor(bundle, this.capacity)) return index;
    }
    return undefined;
  }
}

/** A fragment stays in its shard for as long as it fits there, and then spills to the next with room. */
export function place(
  store: Store,
  changes: readonly Wish[],
  all: Wanted,
  capacity = shardCapacity,
): Placement {
  const packing = new Packing(store, capacity);
  const arrivals = changes.filter(({ wanted }) => !store.entries.has(wanted.fragment.id)).length;
  if (copiesIn(store.shards) !== all.count - arrivals) {
    const ids = new Set(all.ids());
    for (const [index, { fragments }] of store.shards.entries()) {
      for (const { id } of fragments) {
        const shard = store.entries.get(id)?.shard;
        if (!ids.has(id)) packing.forget(id);
        else if (shard !== index) packing.forget(id, shard);
      }
    }
  }
  let home: number | undefined;
  let arrived = 0;
  for (const wish of sortedBy(changes, ({ wanted }) => wanted.fragment.id)) {
    const isNew = !store.entries.has(wish.wanted.fragment.id);
    if (arrivals > crowd && isNew && arrived++ % crowdRun === 0) home = packing.emptiest();
    packing.place(wish, home);
  }
  return { writes: packing.writes(), refused: packing.refused };
}

export function withWrites({ shards }: Store, writes: readonly ShardWrite[]): Shard[] {
  return shards.map((shard, index) => writes.find((write) => write.index === index)?.shard ?? shard);
}
