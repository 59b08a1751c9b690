import { hash } from 'node:crypto';
import { sortedBy } from '../../base/order.js';
import { type Pipeline, type Shard, shardCount } from '../../formats/pipeline.js';
import { loadOf, ShardBuilder } from './shard-builder.js';
import type { Scale, ShardLoad } from './shard-load.js';
import {
  emptyShard,
  pipelinesIn,
  type PipelineWithFiles,
  type ShardStore,
  type StoredPipeline,
} from './store.js';

export interface PlacementRequest {
  readonly wanted: PipelineWithFiles;
  /** Stored when `wanted` is refused: what runs already, or a small hold. */
  readonly fallback: PipelineWithFiles;
  /** The plain bytes that the shards may have for the namespace. Administrators have no limit. */
  readonly allowance: number | undefined;
}

export interface ShardChanges {
  readonly requests: readonly PlacementRequest[];
  /** The ids of the pipelines to take out. */
  readonly removals: readonly string[];
  /** The shards that may not be written. */
  readonly closed?: ReadonlySet<number> | undefined;
}

export interface ShardWrite {
  readonly index: number;
  readonly shard: Shard;
}

/** The namespace is past its own limit, or has more than is left for all the others, or no shard has the room. */
export type PlacementRefusal = 'allowance' | 'share' | 'room';

export interface Placement {
  /** In an order that can be cut short anywhere: a moved pipeline is in its new shard before it leaves the old. */
  readonly writes: readonly ShardWrite[];
  /** By the id of each pipeline whose wanted version is not stored. */
  readonly refused: ReadonlyMap<string, PlacementRefusal>;
}

/** A Secret holds 1 MiB. The rest is a margin for the fallbacks of what runs, which are never refused. */
export const shardCapacity = 900 * 1024;

/** A namespace's Flows start out together, so that a tenant's burst of edits rewrites one Secret. */
function homeOf({ owner }: Pipeline): number {
  return Number.parseInt(hash('sha256', owner.namespace).slice(0, 8), 16) % shardCount;
}

/** When more new Flows than this come at once, they fill one shard after another, and so take few writes. */
const crowd = 3;
const crowdRun = 64;
const scales = ['plain', 'compressed'] as const;

class Packing {
  readonly refused = new Map<string, PlacementRefusal>();
  readonly #open: readonly number[];
  readonly #builders = new Map<number, ShardBuilder>();
  /** Shards that a pipeline has moved out of, in that order. They take no pipeline from another shard. */
  readonly #vacated = new Set<number>();

  constructor(
    readonly store: ShardStore,
    readonly capacity: number,
    readonly closed: ReadonlySet<number>,
  ) {
    this.#open = [...store.shards.keys()].filter((index) => !closed.has(index));
  }

  /** Takes out every trace of a pipeline, but for the shard that it is to stay in. */
  forget(id: string, except?: number): void {
    for (const index of this.#tracesOf(id)) {
      if (index === except) continue;
      const builder = this.#builder(index);
      builder.remove(id);
      builder.unmark('movedFrom', id);
      if (except === undefined) builder.unmark('movedTo', id);
      else builder.mark('movedTo', id, except);
      builder.changed = true;
    }
  }

  emptiest(): number | undefined {
    const sizes = this.#open.map(
      (index) => this.#builders.get(index)?.size ?? this.#shard(index).fragments.length,
    );
    return this.#open[sizes.indexOf(Math.min(...sizes))];
  }

  place(request: PlacementRequest, home: number | undefined): void {
    const { wanted, fallback } = request;
    const { id } = wanted.pipeline;
    const current = this.store.entries.get(id);
    const start = current?.shard ?? home ?? homeOf(wanted.pipeline);
    const unchanged = !this.#builder(start).changed;
    this.#builder(start).remove(id);
    const target = this.#targetFor(request, start, current);
    if (typeof target === 'string') {
      this.refused.set(id, target);
      const isSameFlow = current?.pipeline.source.uid === fallback.pipeline.source.uid;
      const index = isSameFlow ? start : this.#roomFor(fallback, start, false);
      // The hold of a Flow that was made again has to wait for the next plan, unless it fits where the old one was.
      if (index !== undefined && (!current || index === start)) this.#builder(index).put(fallback);
      if (unchanged && fallback.pipeline === current?.pipeline) this.#builder(start).changed = false;
      return;
    }
    this.#builder(target).put(wanted);
    if (!current || target === start) return;
    this.forget(id, target);
    this.#builder(target).unmark('movedTo', id);
    this.#builder(target).mark('movedFrom', id, start);
    this.#vacated.add(start);
  }

  writes(): ShardWrite[] {
    const others = [...this.#builders.keys()].filter((index) => !this.#vacated.has(index));
    return [...others, ...[...this.#vacated].toReversed()]
      .filter((index) => this.#builder(index).changed && !this.closed.has(index))
      .map((index) => ({ index, shard: this.#builder(index).toShard() }));
  }

  /** A version that is no larger than the one it replaces passes every limit. */
  #targetFor(
    { wanted, allowance }: PlacementRequest,
    start: number,
    current: StoredPipeline | undefined,
  ): number | PlacementRefusal {
    if (current && this.closed.has(start)) return 'room';
    const { namespace } = wanted.pipeline.owner;
    const added = (scale: Scale, target: number): number =>
      this.#load(target, scale).growth(wanted, 'namespace');
    const grows = (scale: Scale, target: number): boolean =>
      !current || added(scale, target) > this.#load(start, scale).growth(current, 'namespace');
    const used = (scale: Scale, target: number): number =>
      added(scale, target) + this.#sum(scale, ({ byNamespace }) => byNamespace.get(namespace) ?? 0);
    const isPastAllowance = (target: number): boolean =>
      allowance !== undefined && used('plain', target) > allowance && grows('plain', target);
    // Before the search for room too, which may have to compress the pipeline.
    if (isPastAllowance(start)) return 'allowance';
    const target = this.#roomFor(wanted, start, current !== undefined);
    if (target === undefined) return 'room';
    if (isPastAllowance(target)) return 'allowance';
    // No namespace may take more than it leaves free. So the largest stops first, and there is always room for a newcomer.
    const isFair = (scale: Scale): boolean =>
      used(scale, target) + added(scale, target) <= this.#sum(scale, ({ total }) => this.capacity - total);
    return allowance === undefined || scales.some(isFair) || !grows('compressed', target) ? target : 'share';
  }

  #roomFor(stored: PipelineWithFiles, start: number, moving: boolean): number | undefined {
    for (let step = 0; step < shardCount; step++) {
      const index = (start + step) % shardCount;
      if (this.closed.has(index) || (moving && step > 0 && this.#vacated.has(index))) continue;
      const fits = (load: ShardLoad): boolean => load.total + load.growth(stored, 'shard') <= this.capacity;
      if (scales.some((scale) => fits(this.#load(index, scale)))) return index;
    }
    return undefined;
  }

  #sum(scale: Scale, of: (load: ShardLoad) => number): number {
    return this.#open.reduce((sum, index) => sum + of(this.#load(index, scale)), 0);
  }

  #load(index: number, scale: Scale): ShardLoad {
    return this.#builders.get(index)?.load(scale) ?? loadOf(this.#shard(index), scale);
  }

  #shard(index: number): Shard {
    return this.store.shards[index] ?? emptyShard;
  }

  #builder(index: number): ShardBuilder {
    const builder = this.#builders.get(index) ?? new ShardBuilder(this.#shard(index));
    this.#builders.set(index, builder);
    return builder;
  }

  /** The shards that have a copy of a pipeline, or say where it went. */
  #tracesOf(id: string): readonly number[] {
    return this.store.shards.flatMap((shard, index) =>
      pipelinesIn(shard).has(id) || Object.hasOwn(shard.movedTo, id) ? [index] : [],
    );
  }
}

/** A pipeline stays in its shard for as long as it fits there, and then spills to the next with room. */
export function place(
  store: ShardStore,
  { requests, removals, closed }: ShardChanges,
  capacity = shardCapacity,
): Placement {
  const packing = new Packing(store, capacity, closed ?? new Set());
  if (store.shards.reduce((sum, { fragments }) => sum + fragments.length, 0) > store.entries.size) {
    for (const [index, { fragments }] of store.shards.entries()) {
      for (const { id } of fragments) {
        const shard = store.entries.get(id)?.shard;
        if (shard !== index) packing.forget(id, shard);
      }
    }
  }
  for (const id of removals) packing.forget(id);
  const isNew = ({ wanted }: PlacementRequest): boolean => !store.entries.has(wanted.pipeline.id);
  const arrivals = requests.filter(isNew).length;
  let home: number | undefined;
  let arrived = 0;
  for (const request of sortedBy(requests, ({ wanted }) => wanted.pipeline.id)) {
    if (arrivals > crowd && isNew(request) && arrived++ % crowdRun === 0) home = packing.emptiest();
    packing.place(request, home);
  }
  return { writes: packing.writes(), refused: packing.refused };
}
