import { Memo } from '../../base/memo.js';
import { compareText, sortedBy } from '../../base/order.js';
import type { Shard } from '../../formats/pipeline.js';
import { type Scale, ShardLoad } from './shard-load.js';
import { fileNamesOf, pipelinesIn, type PipelineWithFiles } from './store.js';

const markerKinds = ['movedTo', 'movedFrom'] as const;
type MarkerKind = (typeof markerKinds)[number];

const loads = { plain: new Memo<ShardLoad>(), compressed: new Memo<ShardLoad>() };

/** Not to be changed. */
export function loadOf(shard: Shard, scale: Scale): ShardLoad {
  return loads[scale].get(shard, [], () => {
    const { fragments, files, movedTo, movedFrom } = shard;
    const load = new ShardLoad(scale);
    for (const pipeline of fragments) load.add({ pipeline, files });
    for (const id of [...Object.keys(movedTo), ...Object.keys(movedFrom)]) load.addMarker(id);
    return load;
  });
}

/** A shard that is being edited. */
export class ShardBuilder {
  size: number;
  changed = false;
  readonly #markers: Readonly<Record<MarkerKind, Map<string, number>>>;
  readonly #base: Shard;
  /** By id: what differs from `#base`, which is absent for a pipeline that has been taken out. */
  readonly #edits = new Map<string, PipelineWithFiles | undefined>();
  /** On the scales that have been asked for. */
  readonly #loads = new Map<Scale, ShardLoad>();

  constructor(base: Shard) {
    this.#base = base;
    this.size = base.fragments.length;
    this.#markers = {
      movedTo: new Map(Object.entries(base.movedTo)),
      movedFrom: new Map(Object.entries(base.movedFrom)),
    };
  }

  load(scale: Scale): ShardLoad {
    let load = this.#loads.get(scale);
    if (load) return load;
    this.#loads.set(scale, (load = new ShardLoad(scale, loadOf(this.#base, scale))));
    for (const [id, stored] of this.#edits) {
      const old = this.#inBase(id);
      if (old) load.remove(old);
      if (stored) load.add(stored);
    }
    for (const markers of markerKinds) {
      for (const id of Object.keys(this.#base[markers])) load.addMarker(id, -1);
      for (const id of this.#markers[markers].keys()) load.addMarker(id);
    }
    return load;
  }

  put(stored: PipelineWithFiles): void {
    this.remove(stored.pipeline.id);
    for (const load of this.#loads.values()) load.add(stored);
    this.#edits.set(stored.pipeline.id, stored);
    this.size++;
    this.changed = true;
  }

  remove(id: string): void {
    const stored = this.#edits.has(id) ? this.#edits.get(id) : this.#inBase(id);
    if (!stored) return;
    for (const load of this.#loads.values()) load.remove(stored);
    this.#edits.set(id, undefined);
    this.size--;
    this.changed = true;
  }

  mark(markers: MarkerKind, id: string, shard: number): void {
    if (!this.#markers[markers].has(id)) for (const load of this.#loads.values()) load.addMarker(id);
    this.#markers[markers].set(id, shard);
    this.changed = true;
  }

  unmark(markers: MarkerKind, id: string): void {
    if (this.#markers[markers].delete(id)) for (const load of this.#loads.values()) load.addMarker(id, -1);
  }

  /** The builder is done with after this, since the shard takes over its loads. */
  toShard(): Shard {
    const edited = [...this.#edits.values()].filter((stored) => stored !== undefined);
    const kept = [...pipelinesIn(this.#base).values()].filter(({ id }) => !this.#edits.has(id));
    const fragments = [...kept, ...edited.map(({ pipeline }) => pipeline)].toSorted((a, b) =>
      compareText(a.id, b.id),
    );
    const { files: baseFiles } = this.#base;
    const stayers = Object.keys(baseFiles).length > 0 ? kept : [];
    const named = [...stayers.map((pipeline) => ({ pipeline, files: baseFiles })), ...edited].flatMap(
      ({ pipeline, files }) => fileNamesOf(pipeline).map((name) => [name, files[name] ?? ''] as const),
    );
    const shard: Shard = {
      version: 1,
      fragments,
      files: Object.fromEntries(sortedBy(new Map(named), ([name]) => name)),
      movedTo: Object.fromEntries(this.#markers.movedTo),
      movedFrom: Object.fromEntries(this.#markers.movedFrom),
    };
    for (const [scale, load] of this.#loads) loads[scale].get(shard, [], () => load);
    return shard;
  }

  #inBase(id: string): PipelineWithFiles | undefined {
    const pipeline = pipelinesIn(this.#base).get(id);
    return pipeline && { pipeline, files: this.#base.files };
  }
}
