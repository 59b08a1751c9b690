import { type Files, type Pipeline, type Shard, shardCount, type Stage } from '../../formats/pipeline.js';

/** The shards of one Logging, which are also the record of each Flow's last good version. */
export interface ShardStore {
  readonly shards: readonly Shard[];
  /** By pipeline id. */
  readonly entries: ReadonlyMap<string, StoredPipeline>;
  /** The entries by their owner's namespace. A tenant's stay the same object for as long as they do not change. */
  readonly byTenant: ReadonlyMap<string, ShardStore['entries']>;
}

/** A pipeline with the files that it names. */
export interface PipelineWithFiles {
  readonly pipeline: Pipeline;
  readonly files: Files;
}

export interface StoredPipeline extends PipelineWithFiles {
  readonly shard: number;
}

export const emptyShard: Shard = { version: 1, fragments: [], files: {}, movedTo: {}, movedFrom: {} };
const noFiles: Files = {};

/** What has not changed since `before` stays the same object. */
export function storeOf(shards: readonly Shard[], before?: ShardStore): ShardStore {
  const entries = new Map<string, StoredPipeline>();
  for (const [shard, { fragments, files }] of shards.entries()) {
    for (const pipeline of fragments) {
      const other = entries.get(pipeline.id);
      if (other && !supersedes({ pipeline, shard }, other, shards)) continue;
      const known = before?.entries.get(pipeline.id);
      const isKnown = known?.pipeline === pipeline && known.shard === shard;
      entries.set(
        pipeline.id,
        isKnown ? known : { pipeline, shard, files: pickFiles(fileNamesOf(pipeline), [files]) },
      );
    }
  }
  return { shards, entries, byTenant: byTenant(entries, before) };
}

/** A move that was cut short leaves a copy in both shards. Of two unrelated copies, one that runs beats a hold. */
function supersedes(
  copy: Omit<StoredPipeline, 'files'>,
  other: StoredPipeline,
  shards: readonly Shard[],
): boolean {
  const { id } = copy.pipeline;
  if (shards[copy.shard]?.movedFrom[id] === other.shard) return true;
  return (
    shards[other.shard]?.movedFrom[id] !== copy.shard &&
    !other.pipeline.filters &&
    copy.pipeline.filters !== null
  );
}

function byTenant(entries: ShardStore['entries'], before: ShardStore | undefined): ShardStore['byTenant'] {
  const touched = new Map<string, Map<string, StoredPipeline>>();
  const touch = ({ pipeline }: StoredPipeline): unknown => touched.set(pipeline.owner.namespace, new Map());
  for (const entry of entries.values()) if (before?.entries.get(entry.pipeline.id) !== entry) touch(entry);
  for (const entry of before?.entries.values() ?? []) if (!entries.has(entry.pipeline.id)) touch(entry);
  for (const entry of entries.values())
    touched.get(entry.pipeline.owner.namespace)?.set(entry.pipeline.id, entry);
  const tenants = new Map(before?.byTenant);
  for (const [namespace, own] of touched) {
    if (own.size > 0) tenants.set(namespace, own);
    else tenants.delete(namespace);
  }
  return tenants;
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
  if (names.length === 0) return noFiles;
  const contentOf = (name: string): string => sources.find((files) => name in files)?.[name] ?? '';
  return Object.fromEntries(names.toSorted().map((name) => [name, contentOf(name)]));
}
