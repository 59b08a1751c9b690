import { hash } from 'node:crypto';
import { sortedBy } from '../../base/order.js';
import { type Pipeline, type Shard, shardCount } from '../../formats/pipeline.js';
import { ShardBuilder } from './shard-builder.js';
import { copiesIn, emptyShard, type PipelineWithFiles, type ShardStore } from './store.js';

export interface PlacementRequest {
  readonly wanted: PipelineWithFiles;
  /** Stored when `wanted` fits nowhere. It is no larger than what is there already. */
  readonly fallback: () => PipelineWithFiles;
}

/** Every pipeline that should be stored, whether or not it is. */
interface WantedPipelines {
  readonly count: number;
  readonly ids: () => readonly string[];
}

export interface ShardWrite {
  readonly index: number;
  readonly shard: Shard;
}

export interface Placement {
  /** In an order that can be cut short anywhere: a moved pipeline is in its new shard before it leaves the old. */
  readonly writes: readonly ShardWrite[];
  /** The pipelines whose wanted version fits nowhere. */
  readonly refused: ReadonlySet<string>;
}

/** A Secret holds 1 MiB. The rest is a margin for markers, and for fallbacks, which are never refused. */
const shardCapacity = 900 * 1024;

/** A namespace's Flows start out together, so that a tenant's burst of edits rewrites one Secret. */
function homeOf({ owner }: Pipeline): number {
  return Number.parseInt(hash('sha256', owner.namespace).slice(0, 8), 16) % shardCount;
}

/** When more new Flows than this come at once, they fill one shard after another, and so take few writes. */
const crowd = 3;
const crowdRun = 64;

class Packing {
  readonly refused = new Set<string>();
  readonly #builders = new Map<number, ShardBuilder>();
  /** Shards that a pipeline has moved out of, in that order. They take no pipeline from another shard. */
  readonly #vacated = new Set<number>();

  constructor(
    readonly store: ShardStore,
    readonly capacity: number,
  ) {}

  builder(index: number): ShardBuilder {
    const builder = this.#builders.get(index) ?? new ShardBuilder(this.store.shards[index] ?? emptyShard);
    this.#builders.set(index, builder);
    return builder;
  }

  /** Takes out every trace of a pipeline, but for the shard that it is to stay in. */
  forget(id: string, except?: number): void {
    for (const [index, shard] of this.store.shards.entries()) {
      const known = id in shard.movedTo || shard.fragments.some((pipeline) => pipeline.id === id);
      if (!known || index === except) continue;
      const builder = this.builder(index);
      builder.remove(id);
      builder.movedFrom.delete(id);
      if (except === undefined) builder.movedTo.delete(id);
      else builder.movedTo.set(id, except);
      builder.changed = true;
    }
  }

  emptiest(): number {
    const sizes = this.store.shards.map(
      ({ fragments }, index) => this.#builders.get(index)?.size ?? fragments.length,
    );
    return sizes.indexOf(Math.min(...sizes));
  }

  place({ wanted, fallback }: PlacementRequest, home: number | undefined): void {
    const { id } = wanted.pipeline;
    const current = this.store.entries.get(id);
    const start = current?.shard ?? home ?? homeOf(wanted.pipeline);
    const unchanged = !this.builder(start).changed;
    this.builder(start).remove(id);
    const target = this.#roomFor(wanted, start, current !== undefined);
    if (target === undefined) {
      this.refused.add(id);
      const kept = fallback();
      const index = current ? start : this.#roomFor(kept, start, false);
      if (index !== undefined) this.builder(index).put(kept);
      if (unchanged && kept.pipeline === current?.pipeline) this.builder(start).changed = false;
      return;
    }
    this.builder(target).put(wanted);
    if (!current || target === start) return;
    this.forget(id, target);
    this.builder(target).movedTo.delete(id);
    this.builder(target).movedFrom.set(id, start);
    this.#vacated.add(start);
  }

  writes(): ShardWrite[] {
    const others = [...this.#builders.keys()].filter((index) => !this.#vacated.has(index));
    return [...others, ...[...this.#vacated].toReversed()]
      .filter((index) => this.builder(index).changed)
      .map((index) => ({ index, shard: this.builder(index).toShard() }));
  }

  #roomFor(bundle: PipelineWithFiles, start: number, moving: boolean): number | undefined {
    for (let step = 0; step < shardCount; step++) {
      const index = (start + step) % shardCount;
      const closed = moving && step > 0 && this.#vacated.has(index);
      if (!closed && this.builder(index).hasRoomFor(bundle, this.capacity)) return index;
    }
    return undefined;
  }
}

/** A pipeline stays in its shard for as long as it fits there, and then spills to the next with room. */
export function place(
  store: ShardStore,
  changes: readonly PlacementRequest[],
  all: WantedPipelines,
  capacity = shardCapacity,
): Placement {
  const packing = new Packing(store, capacity);
  const arrivals = changes.filter(({ wanted }) => !store.entries.has(wanted.pipeline.id)).length;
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
  for (const request of sortedBy(changes, ({ wanted }) => wanted.pipeline.id)) {
    const isNew = !store.entries.has(request.wanted.pipeline.id);
    if (arrivals > crowd && isNew && arrived++ % crowdRun === 0) home = packing.emptiest();
    packing.place(request, home);
  }
  return { writes: packing.writes(), refused: packing.refused };
}
