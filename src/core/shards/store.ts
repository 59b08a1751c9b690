import { type Files, type Pipeline, type Shard, shardCount, type Stage } from '../../formats/pipeline.js';

/** The shards of one Logging, which are also the record of each Flow's last good version. */
export interface ShardStore {
  readonly shards: readonly Shard[];
  /** By pipeline id. */
  readonly entries: ReadonlyMap<string, StoredPipeline>;
}

export interface StoredPipeline {
  readonly pipeline: Pipeline;
  readonly shard: number;
}

/** A pipeline with the files that it names. */
export interface PipelineWithFiles {
  readonly pipeline: Pipeline;
  readonly files: Files;
}

export const emptyShard: Shard = { version: 1, fragments: [], files: {}, movedTo: {}, movedFrom: {} };

/** The entries of `before` stay the same objects where their pipelines do. */
export function storeOf(shards: readonly Shard[], before?: ShardStore): ShardStore {
  const entries = before && updated(before, shards);
  return { shards, entries: entries?.size === copiesIn(shards) ? entries : entriesOf(shards) };
}

export function copiesIn(shards: readonly Shard[]): number {
  return shards.reduce((sum, { fragments }) => sum + fragments.length, 0);
}

function entriesOf(shards: readonly Shard[]): Map<string, StoredPipeline> {
  const entries = new Map<string, StoredPipeline>();
  for (const [shard, { fragments, movedFrom }] of shards.entries()) {
    for (const pipeline of fragments) {
      // A move that was cut short leaves a copy in both shards.
      const other = entries.get(pipeline.id);
      if (!other || movedFrom[pipeline.id] === other.shard) entries.set(pipeline.id, { pipeline, shard });
    }
  }
  return entries;
}

/** Right only where no pipeline has two copies. */
function updated(before: ShardStore, shards: readonly Shard[]): Map<string, StoredPipeline> {
  const entries = new Map(before.entries);
  for (const [shard, { fragments }] of shards.entries()) {
    const former = before.shards[shard]?.fragments ?? [];
    if (former === fragments) continue;
    const ids = new Set(fragments.map(({ id }) => id));
    for (const { id } of former) if (!ids.has(id) && entries.get(id)?.shard === shard) entries.delete(id);
    for (const pipeline of fragments) {
      const entry = entries.get(pipeline.id);
      if (entry?.pipeline !== pipeline || entry.shard !== shard)
        entries.set(pipeline.id, { pipeline, shard });
    }
  }
  return entries;
}

export const emptyStore: ShardStore = storeOf(Array.from({ length: shardCount }, () => emptyShard));

export function stagesOf(pipeline: Pick<Pipeline, 'filters' | 'outputs'> | undefined): Stage[] {
  return [pipeline?.filters, ...(pipeline?.outputs ?? []).map(({ stage }) => stage)].filter(
    (stage) => !!stage,
  );
}

export function fileNamesOf(pipeline: Pipeline): string[] {
  return stagesOf(pipeline).flatMap(({ piece }) => piece.files);
}

/** The named files, from wherever each is first found. */
export function pickFiles(names: readonly string[], sources: readonly Files[]): Files {
  const contentOf = (name: string): string => sources.find((files) => name in files)?.[name] ?? '';
  return Object.fromEntries(names.toSorted().map((name) => [name, contentOf(name)]));
}

export function filesBeside(store: ShardStore, id: string): Files {
  return store.shards[store.entries.get(id)?.shard ?? -1]?.files ?? {};
}
