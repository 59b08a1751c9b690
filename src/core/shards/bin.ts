import { deflateRawSync } from 'node:zlib';
import { Memo } from '../../base/memo.js';
import { sortedBy } from '../../base/order.js';
import type { Files, Fragment, Shard } from '../../formats/pipeline.js';
import { type Bundle, fileNamesOf, pickFiles } from './store.js';

/** Both are more than a text takes up in a compressed shard. The second is closer, and costs far more to find. */
const scales = {
  plain: (text: string): number => Buffer.byteLength(text),
  compressed: (text: string): number => deflateRawSync(text, { level: 1 }).length,
};

type Scale = keyof typeof scales;

const weights = { plain: new Memo<number>(), compressed: new Memo<number>() };
const fileWeights = { plain: new Memo<Map<string, number>>(), compressed: new Memo<Map<string, number>>() };

function fragmentWeight(fragment: Fragment, scale: Scale): number {
  return weights[scale].get(fragment, [], () => scales[scale](JSON.stringify(fragment)));
}

function fileWeight(name: string, files: Files, scale: Scale): number {
  const each = (): [string, number][] =>
    Object.entries(files).map(([key, data]) => [key, scales[scale](key + data)]);
  return fileWeights[scale].get(files, [], () => new Map(each())).get(name) ?? 0;
}

/** A shard that is being edited. A file counts once, for as long as a fragment names it. */
export class Bin {
  readonly movedTo: Map<string, number>;
  readonly movedFrom: Map<string, number>;
  changed = false;
  readonly #fragments = new Map<string, Fragment>();
  readonly #files = new Map<string, { readonly source: Files; users: number }>();
  /** On the scales that have been asked for since something was last taken out. */
  readonly #loads = new Map<Scale, number>();

  constructor(shard: Shard) {
    this.movedTo = new Map(Object.entries(shard.movedTo));
    this.movedFrom = new Map(Object.entries(shard.movedFrom));
    for (const fragment of shard.fragments) this.put({ fragment, files: shard.files });
    this.changed = false;
  }

  get size(): number {
    return this.#fragments.size;
  }

  hasRoomFor(bundle: Bundle, capacity: number): boolean {
    const fits = (scale: Scale): boolean => this.#load(scale) + this.#added(bundle, scale) <= capacity;
    return fits('plain') || fits('compressed');
  }

  put(bundle: Bundle): void {
    const { fragment, files } = bundle;
    for (const [scale, load] of this.#loads) this.#loads.set(scale, load + this.#added(bundle, scale));
    this.changed = true;
    this.#fragments.set(fragment.id, fragment);
    for (const name of fileNamesOf(fragment)) {
      const { source = files, users = 0 } = this.#files.get(name) ?? {};
      this.#files.set(name, { source, users: users + 1 });
    }
  }

  remove(id: string): void {
    const fragment = this.#fragments.get(id);
    if (!fragment) return;
    this.changed = true;
    this.#fragments.delete(id);
    this.#loads.clear();
    for (const name of fileNamesOf(fragment)) {
      const file = this.#files.get(name);
      if (file && --file.users === 0) this.#files.delete(name);
    }
  }

  toShard(): Shard {
    return {
      version: 1,
      fragments: sortedBy(this.#fragments.values(), ({ id }) => id),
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
    for (const fragment of this.#fragments.values()) load += fragmentWeight(fragment, scale);
    for (const [name, { source }] of this.#files) load += fileWeight(name, source, scale);
    this.#loads.set(scale, load);
    return load;
  }

  #added({ fragment, files }: Bundle, scale: Scale): number {
    const absent = new Set(fileNamesOf(fragment).filter((name) => !this.#files.has(name)));
    return [...absent].reduce(
      (sum, name) => sum + fileWeight(name, files, scale),
      fragmentWeight(fragment, scale),
    );
  }
}
