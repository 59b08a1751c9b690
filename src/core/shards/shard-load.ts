import { deflateRawSync } from 'node:zlib';
import { Memo } from '../../base/memo.js';
import type { Steps } from '../../base/steps.js';
import type { Pipeline, Stage } from '../../formats/pipeline.js';
import { fileNamesOf, type PipelineWithFiles, stagesOf } from './store.js';

/** Both are more than a text takes up in a compressed shard. The second is closer, and costs far more to find. */
export type Scale = 'plain' | 'compressed';

const weights = { plain: new Memo<number>(), compressed: new Memo<number>() };
/** By name, which is the hash of the content. */
const compressedFiles = new Map<string, number>();
const mostFilesRemembered = 50_000;
const quickToCompress = 256 * 1024;

function compressedSize(text: string): number {
  return deflateRawSync(text, { level: 1 }).length;
}

/** Each piece is measured once, since thousands of pipelines can share a large one. */
function plainSize(pipeline: Pipeline): number {
  const bare = (stage: Stage | null): object | null => stage && { ...stage, piece: 0 };
  const outputs = pipeline.outputs.map((slot) => ({ ...slot, stage: bare(slot.stage) }));
  const around = Buffer.byteLength(JSON.stringify({ ...pipeline, filters: bare(pipeline.filters), outputs }));
  return stagesOf(pipeline).reduce(
    (sum, { piece }) => sum + weights.plain.get(piece, [], () => Buffer.byteLength(JSON.stringify(piece))),
    around,
  );
}

function pipelineWeight(pipeline: Pipeline, scale: Scale): number {
  return weights[scale].get(pipeline, [], () =>
    scale === 'plain' ? plainSize(pipeline) : compressedSize(JSON.stringify(pipeline)),
  );
}

function fileWeight(name: string, content: string, scale: Scale): number {
  if (scale === 'plain') return name.length + content.length;
  if (compressedFiles.size > mostFilesRemembered) compressedFiles.clear();
  const weight = compressedFiles.get(name) ?? compressedSize(name + content);
  compressedFiles.set(name, weight);
  return weight;
}

/** Placement may need the compressed sizes, and cannot pause. So a large tenant finds its own beforehand, in its turns. */
export function* compressAhead(all: readonly PipelineWithFiles[]): Steps<void> {
  const loads = { plain: new ShardLoad('plain'), compressed: new ShardLoad('compressed') };
  for (const stored of all) {
    yield undefined;
    loads.plain.add(stored);
    if (loads.plain.total > quickToCompress) loads.compressed.add(stored);
  }
}

/** The bytes in one shard, and whose they are. A file counts once for the shard, and once for each namespace that names it. */
export class ShardLoad {
  total: number;
  readonly byNamespace: Map<string, number>;
  /** How many pipelines name each file: under its name, and under a namespace and its name. */
  readonly #users: Map<string, number>;

  constructor(
    readonly scale: Scale,
    from?: ShardLoad,
  ) {
    this.total = from?.total ?? 0;
    this.byNamespace = new Map(from?.byNamespace);
    this.#users = new Map(from && from.#users);
  }

  /** What it would add to the shard, or to the bytes of its own namespace there. */
  growth({ pipeline, files }: PipelineWithFiles, of: 'shard' | 'namespace'): number {
    const prefix = of === 'shard' ? '' : `${pipeline.owner.namespace}/`;
    return [...new Set(fileNamesOf(pipeline))]
      .filter((name) => !this.#users.get(prefix + name))
      .reduce(
        (sum, name) => sum + fileWeight(name, files[name] ?? '', this.scale),
        pipelineWeight(pipeline, this.scale),
      );
  }

  add(stored: PipelineWithFiles): void {
    this.#charge(stored, 1);
    this.#countUsers(stored, 1);
  }

  remove(stored: PipelineWithFiles): void {
    this.#countUsers(stored, -1);
    this.#charge(stored, -1);
  }

  /** The note that a moved pipeline leaves in a shard. */
  addMarker(id: string, sign: 1 | -1 = 1): void {
    const [, namespace = ''] = id.split(':');
    const bytes = sign * `"${id}":31,`.length;
    this.total += bytes;
    addTo(this.byNamespace, namespace, bytes);
  }

  #charge(stored: PipelineWithFiles, sign: 1 | -1): void {
    const { namespace } = stored.pipeline.owner;
    this.total += sign * this.growth(stored, 'shard');
    addTo(this.byNamespace, namespace, sign * this.growth(stored, 'namespace'));
  }

  #countUsers({ pipeline }: PipelineWithFiles, sign: 1 | -1): void {
    for (const name of fileNamesOf(pipeline))
      for (const key of [name, `${pipeline.owner.namespace}/${name}`]) addTo(this.#users, key, sign);
  }
}

function addTo(sums: Map<string, number>, key: string, amount: number): void {
  const sum = (sums.get(key) ?? 0) + amount;
  if (sum === 0) sums.delete(key);
  else sums.set(key, sum);
}
