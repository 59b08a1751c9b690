import { compactRecord } from '../../base/compact.js';
import { type Files, type Fragment, type Shard, shardCount, type Stage } from '../../formats/pipeline.js';

/** The shards of one Logging, which are also the record of each Flow's last good version. */
export interface Store {
  readonly shards: readonly Shard[];
  /** By fragment id. */
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  readonly fragment: Fragment;
  readonly shard: number;
}

/** A fragment with the files that it names. */
export interface Bundle {
  readonly fragment: Fragment;
  readonly files: Files;
}

export const emptyShard: Shard = { version: 1, fragments: [], files: {}, movedTo: {}, movedFrom: {} };

/** The entries of `before` stay the same objects where their fragments do. */
export function storeOf(shards: readonly Shard[], before?: Store): Store {
  const entries = before && updated(before, shards);
  return { shards, entries: entries?.size === copiesIn(shards) ? entries : entriesOf(shards) };
}

export function copiesIn(shards: readonly Shard[]): number {
  return shards.reduce((sum, { fragments }) => sum + fragments.length, 0);
}

function entriesOf(shards: readonly Shard[]): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const [shard, { fragments, movedFrom }] of shards.entries()) {
    for (const fragment of fragments) {
      // A move that was cut short leaves a copy in both shards.
      const other = entries.get(fragment.id);
      if (!other || movedFrom[fragment.id] === other.shard) entries.set(fragment.id, { fragment, shard });
    }
  }
  return entries;
}

/** Right only where no fragment has two copies. */
function updated(before: Store, shards: readonly Shard[]): Map<string, Entry> {
  const entries = new Map(before.entries);
  for (const [shard, { fragments }] of shards.entries()) {
    const former = before.shards[shard]?.fragments ?? [];
    if (former === fragments) continue;
    const ids = new Set(fragments.map(({ id }) => id));
    for (const { id } of former) if (!ids.has(id) && entries.get(id)?.shard === shard) entries.delete(id);
    for (const fragment of fragments) {
      const entry = entries.get(fragment.id);
      if (entry?.fragment !== fragment || entry.shard !== shard)
        entries.set(fragment.id, { fragment, shard });
    }
  }
  return entries;
}

export const emptyStore: Store = storeOf(Array.from({ length: shardCount }, () => emptyShard));

export function stagesOf(fragment: Pick<Fragment, 'filters' | 'outputs'> | undefined): Stage[] {
  return [fragment?.filters, ...(fragment?.outputs ?? []).map(({ stage }) => stage)].filter(
    (stage) => !!stage,
  );
}

export function fileNamesOf(fragment: Fragment): string[] {
  return stagesOf(fragment).flatMap(({ piece }) => piece.files);
}

/** The named files, from wherever each is first found. */
export function pickFiles(names: readonly string[], sources: readonly Files[]): Files {
  const contentOf = (name: string): string => sources.find((files) => name in files)?.[name] ?? '';
  return compactRecord(Object.fromEntries(names.toSorted().map((name) => [name, contentOf(name)])));
}

export function filesBeside(store: Store, id: string): Files {
  return store.shards[store.entries.get(id)?.shard ?? -1]?.files ?? {};
}
