import { difference } from '../../base/changes.js';
import { Memo } from '../../base/memo.js';
import { VersionedMap } from '../../base/versioned-map.js';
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

type StoredCopy = Omit<StoredPipeline, 'files'>;

export const emptyShard: Shard = { version: 1, fragments: [], files: {}, movedTo: {}, movedFrom: {} };
const noFiles: Files = {};

const indexes = new Memo<ReadonlyMap<string, Pipeline>>();

/** By id. */
export function pipelinesIn(shard: Shard): ReadonlyMap<string, Pipeline> {
  return indexes.get(shard, [], () => new Map(shard.fragments.map((pipeline) => [pipeline.id, pipeline])));
}

/** What has not changed since `before` stays the same object, and is not looked at. */
export function storeOf(shards: readonly Shard[], before: ShardStore = emptyStore): ShardStore {
  const touched = new Set<string>();
  for (let index = 0; index < Math.max(shards.length, before.shards.length); index++) {
    const [old = emptyShard, now = emptyShard] = [before.shards[index], shards[index]];
    if (old === now) continue;
    const { added, removed } = difference(old.fragments, now.fragments);
    for (const { id } of [...added, ...removed]) touched.add(id);
    for (const id of Object.keys({ ...old.movedFrom, ...now.movedFrom })) touched.add(id);
  }
  const contents = shards.map(pipelinesIn);
  const entryOf = (id: string): StoredPipeline | undefined => {
    let newest: StoredCopy | undefined;
    for (let shard = 0; shard < contents.length; shard++) {
      const pipeline = contents[shard]?.get(id);
      if (pipeline && (!newest || supersedes({ pipeline, shard }, newest, shards)))
        newest = { pipeline, shard };
    }
    if (!newest) return undefined;
    const { pipeline, shard } = newest;
    const known = before.entries.get(id);
    if (known?.pipeline === pipeline && known.shard === shard) return known;
    return { pipeline, shard, files: pickFiles(fileNamesOf(pipeline), [shards[shard]?.files ?? noFiles]) };
  };
  const entries = VersionedMap.from(before.entries).with([...touched].map((id) => [id, entryOf(id)]));
  return { shards, entries, byTenant: byTenant(entries, before) };
}

/** A move that was cut short leaves a copy in both shards. Of two unrelated copies, one that runs beats a hold. */
function supersedes(copy: StoredCopy, other: StoredCopy, shards: readonly Shard[]): boolean {
  const { id } = copy.pipeline;
  if (shards[copy.shard]?.movedFrom[id] === other.shard) return true;
  return (
    shards[other.shard]?.movedFrom[id] !== copy.shard &&
    !other.pipeline.filters &&
    copy.pipeline.filters !== null
  );
}

function byTenant(entries: ShardStore['entries'], before: ShardStore): ShardStore['byTenant'] {
  const touched = new Map<string, Map<string, StoredPipeline>>();
  const ownOf = ({ pipeline: { owner } }: StoredPipeline): Map<string, StoredPipeline> => {
    const own = touched.get(owner.namespace) ?? new Map(before.byTenant.get(owner.namespace));
    touched.set(owner.namespace, own);
    return own;
  };
  for (const id of VersionedMap.changedKeys(before.entries, entries)) {
    const [old, now] = [before.entries.get(id), entries.get(id)];
    if (old) ownOf(old).delete(id);
    if (now) ownOf(now).set(id, now);
  }
  return VersionedMap.from(before.byTenant).with(
    [...touched].map(([namespace, own]) => [namespace, own.size > 0 ? own : undefined]),
  );
}

export const emptyStore: ShardStore = {
  shards: Array.from({ length: shardCount }, () => emptyShard),
  entries: new Map(),
  byTenant: new Map(),
};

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
