import { deflateRawSync } from 'node:zlib';
import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { Files, Pipeline, Shard } from '../../formats/pipeline.js';
import { fileNamesOf, pickFiles, type PipelineWithFiles } from './store.js';

/** Both are more than a text takes up in a compressed shard. The second is closer, and costs far more to find. */
const scales = {
  plain: (text: string): number => Buffer.byteLength(text),
  compressed: (text: string): number => deflateRawSync(text, { level: 1 }).length,
};

type Scale = keyof typeof scales;

const weights = { plain: new Memo<number>(), compressed: new Memo<number>() };
const fileWeights = { plain: new Memo<Map<string, number>>(), compressed: new Memo<Map<string, number>>() };

function pipelineWeight(pipeline: Pipeline, scale: Scale): number {
  return weights[scale].get(pipeline, [], () => scales[scale](JSON.stringify(pipeline)));
}

function fileWeight(name: string, files: Files, scale: Scale): number {
  const each = (): [string, number][] =>
    Object.entries(files).map(([key, data]) => [key, scales[scale](key + data)]);
  return fileWeights[scale].get(files, [], () => new Map(each())).get(name) ?? 0;
}

/** A shard that is being edited. A file counts once, for as long as a pipeline names it. */
export class ShardBuilder {
  readonly movedTo: Map<string, number>;
  readonly movedFrom: Map<string, number>;
  changed = false;
  readonly #pipelines = new Map<string, Pipeline>();
  readonly #files = new Map<string, { readonly source: Files; users: number }>();
  /** On the scales that have been asked for since something was last taken out. */
  readonly #loads = new Map<Scale, number>();

  constructor(shard: Shard) {
    this.movedTo = new Map(Object.entries(shard.movedTo));
    this.movedFrom = new Map(Object.entries(shard.movedFrom));
    for (const pipeline of shard.fragments) this.put({ pipeline, files: shard.files });
    this.changed = false;
  }

  get size(): number {
    return this.#pipelines.size;
  }

  hasRoomFor(bundle: PipelineWithFiles, capacity: number): boolean {
    const fits = (scale: Scale): boolean => this.#load(scale) + this.#added(bundle, scale) <= capacity;
    return fits('plain') || fits('compressed');
  }

  put(bundle: PipelineWithFiles): void {
    const { pipeline, files } = bundle;
    for (const [scale, load] of this.#loads) this.#loads.set(scale, load + this.#added(bundle, scale));
    this.changed = true;
    this.#pipelines.set(pipeline.id, pipeline);
    for (const name of fileNamesOf(pipeline)) {
      const { source = files, users = 0 } = this.#files.get(name) ?? {};
      this.#files.set(name, { source, users: users + 1 });
    }
  }

  remove(id: string): void {
    const pipeline = this.#pipelines.get(id);
    if (!pipeline) return;
    this.changed = true;
    this.#pipelines.delete(id);
    this.#loads.clear();
    for (const name of fileNamesOf(pipeline)) {
      const file = this.#files.get(name);
      if (file && --file.users === 0) this.#files.delete(name);
    }
  }

  toShard(): Shard {
    return {
      version: 1,
      fragments: sortedBy(this.#pipelines.values(), ({ id }) => id),
      files: pickFiles(
        [...this.#files.keys()],
        [...this.#files.values()].map(({ source }) => source),
      ),
      movedTo: Object.fromEntries(this.movedTo),
      movedFrom: Object.fromEntries(this.movedFrom),
    };
  }

  #load(scale: Scale): number {
    let load = this.#loads.get(scale);
    if (load !== undefined) return load;
    load = 0;
    for (const pipeline of this.#pipelines.values()) load += pipelineWeight(pipeline, scale);
    for (const [name, { source }] of this.#files) load += fileWeight(name, source, scale);
    this.#loads.set(scale, load);
    return load;
  }

  #added({ pipeline, files }: PipelineWithFiles, scale: Scale): number {
    const absent = new Set(fileNamesOf(pipeline).filter((name) => !this.#files.has(name)));
    return [...absent].reduce(
      (sum, name) => sum + fileWeight(name, files, scale),
      pipelineWeight(pipeline, scale),
    );
  }
}
