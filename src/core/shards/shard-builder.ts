import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { Shard } from '../../formats/pipeline.js';
import { type Scale, ShardLoad } from './shard-load.js';
import { fileNamesOf, type PipelineWithFiles } from './store.js';

const loads = { plain: new Memo<ShardLoad>(), compressed: new Memo<ShardLoad>() };

/** Not to be changed. */
export function loadOf(shard: Shard, scale: Scale): ShardLoad {
  return loads[scale].get(shard, [], () => new ShardBuilder(shard).load(scale));
}

/** A shard that is being edited. */
export class ShardBuilder {
  readonly movedTo: Map<string, number>;
  readonly movedFrom: Map<string, number>;
  changed = false;
  readonly #pipelines: Map<string, PipelineWithFiles>;
  /** On the scales that have been asked for. */
  readonly #loads = new Map<Scale, ShardLoad>();

  constructor({ fragments, files, movedTo, movedFrom }: Shard) {
    this.movedTo = new Map(Object.entries(movedTo));
    this.movedFrom = new Map(Object.entries(movedFrom));
    this.#pipelines = new Map(fragments.map((pipeline) => [pipeline.id, { pipeline, files }]));
  }

  get size(): number {
    return this.#pipelines.size;
  }

  load(scale: Scale): ShardLoad {
    let load = this.#loads.get(scale);
    if (load) return load;
    this.#loads.set(scale, (load = new ShardLoad(scale)));
    for (const stored of this.#pipelines.values()) load.add(stored);
    for (const id of [...this.movedTo.keys(), ...this.movedFrom.keys()]) load.addMarker(id);
    return load;
  }

  put(stored: PipelineWithFiles): void {
    for (const load of this.#loads.values()) load.add(stored);
    this.#pipelines.set(stored.pipeline.id, stored);
    this.changed = true;
  }

  remove(id: string): void {
    const stored = this.#pipelines.get(id);
    if (!stored) return;
    for (const load of this.#loads.values()) load.remove(stored);
    this.#pipelines.delete(id);
    this.changed = true;
  }

  mark(markers: 'movedTo' | 'movedFrom', id: string, shard: number): void {
    if (!this[markers].has(id)) for (const load of this.#loads.values()) load.addMarker(id);
    this[markers].set(id, shard);
    this.changed = true;
  }

  toShard(): Shard {
    const stored = sortedBy(this.#pipelines.values(), ({ pipeline }) => pipeline.id);
    const named = stored.flatMap(({ pipeline, files }) =>
      fileNamesOf(pipeline).map((name) => [name, files[name] ?? ''] as const),
    );
    return {
      version: 1,
      fragments: stored.map(({ pipeline }) => pipeline),
      files: Object.fromEntries(sortedBy(new Map(named), ([name]) => name)),
      movedTo: Object.fromEntries(this.movedTo),
      movedFrom: Object.fromEntries(this.movedFrom),
    };
  }
}
