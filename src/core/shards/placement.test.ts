import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { caseCount } from '../../../test/support/long.js';
import { withWrites } from '../../../test/support/shards.js';
import { encode } from '../../formats/codec.js';
import type { Pipeline } from '../../formats/pipeline.js';
import { place, type PlacementRequest } from './placement.js';
import { emptyStore, type PipelineWithFiles, type ShardStore, storeOf } from './store.js';

const capacity = 4000;

function noise(seed: string, bytes: number): string {
  return createHash('shake256', { outputLength: bytes }).update(seed).digest('base64');
}

function bundle(id: string, bytes: number, files = {}): PipelineWithFiles {
  const piece = {
    hash: `${id}-${bytes}`,
    kind: 'filters',
    config: noise(id, bytes),
    files: Object.keys(files),
    secrets: [],
    trusted: false,
  } as const;
  const pipeline: Pipeline = {
    id,
    hash: piece.hash,
    role: 'flow',
    source: { kind: 'Flow', namespace: 'team', name: id, uid: id },
    owner: { namespace: 'team', uid: 'team', budget: null },
    route: { rules: [], provisional: false },
    filters: { piece, labels: {} },
    outputs: [],
  };
  return { pipeline, files };
}

/** In no order. */
function contentOf({ entries, byTenant }: ShardStore): unknown[] {
  return [new Map(entries), new Map(byTenant)];
}

function wishes(store: ShardStore, bundles: Iterable<PipelineWithFiles>): PlacementRequest[] {
  return [...bundles].map((wanted) => {
    const { id } = wanted.pipeline;
    return {
      wanted,
      fallback: store.entries.get(id) ?? bundle(id, 0),
      allowance: undefined,
    };
  });
}

function placed(store: ShardStore, bundles: Iterable<PipelineWithFiles>): ReturnType<typeof place> {
  const all = wishes(store, bundles);
  const changes = all.filter(
    ({ wanted: { pipeline } }) => store.entries.get(pipeline.id)?.pipeline !== pipeline,
  );
  const removals = [...store.entries.keys()].filter(
    (id) => !all.some(({ wanted }) => wanted.pipeline.id === id),
  );
  return place(store, { requests: changes, removals }, capacity);
}

function stored(store: ShardStore, ...bundles: PipelineWithFiles[]): ShardStore {
  return storeOf(withWrites(store, placed(store, bundles).writes));
}

test('an edit rewrites one shard, and no change none', () => {
  const [a, b] = [bundle('a', 3000), bundle('b', 3000)];
  const store = stored(emptyStore, a, b);
  expect(placed(store, [a, b]).writes).toEqual([]);
  const { writes } = placed(store, [a, bundle('b', 2000)]);
  expect(writes.map(({ index }) => index)).toEqual([store.entries.get('b')?.shard]);
});

test('a pipeline that outgrows its shard spills, and its neighbour stays', () => {
  const a = bundle('a', 1500);
  const before = stored(emptyStore, a, bundle('b', 1500));
  const home = before.entries.get('a')!.shard;
  const after = stored(before, a, bundle('b', 3000));
  const spill = after.entries.get('b')!.shard;
  expect(after.entries.get('a')?.shard).toBe(home);
  expect(after.shards[home]?.movedTo).toEqual({ b: spill });
  expect(after.shards[spill]?.movedFrom).toEqual({ b: home });
  expect(
    stored(after, a).shards.flatMap(({ movedTo, movedFrom }) => Object.keys({ ...movedTo, ...movedFrom })),
  ).toEqual([]);
});

test('growth that fits nowhere is refused, and nothing is written', () => {
  const store = stored(emptyStore, bundle('a', 100));
  expect(placed(store, [bundle('a', 5000)])).toEqual({
    writes: [],
    refused: new Map([['a', 'room']]),
  });
});

test('a shard has a file once, for as long as a pipeline names it', () => {
  const files = { ca: noise('ca', 3000) };
  const b = bundle('b', 10, files);
  const shared = stored(emptyStore, bundle('a', 10, files), b);
  expect(shared.shards.filter(({ fragments }) => fragments.length > 0)).toMatchObject([
    { files, fragments: { length: 2 } },
  ]);
  expect(stored(shared, b).shards.filter((shard) => shard.files['ca'])).toHaveLength(1);
  expect(stored(shared, bundle('b', 10)).shards.filter((shard) => shard.files['ca'])).toEqual([]);
});

test('writes can be cut short anywhere: no pipeline is lost, no shard overflows, and the rest follows', () => {
  const edits = fc.array(fc.tuple(fc.nat(11), fc.option(fc.nat(4200))), { maxLength: 10 });
  const property = fc.property(
    fc.array(fc.tuple(edits, fc.nat(4)), { minLength: 3, maxLength: 8 }),
    (rounds) => {
      const wanted = new Map<string, PipelineWithFiles>();
      let store = emptyStore;
      for (const [changes, cut] of rounds) {
        for (const [index, bytes] of changes) {
          if (bytes === null) wanted.delete(`f${index}`);
          else wanted.set(`f${index}`, bundle(`f${index}`, bytes));
        }
        const { writes } = placed(store, wanted.values());
        const next = storeOf(withWrites(store, writes.slice(0, cut)), store);
        expect(contentOf(next)).toEqual(contentOf(storeOf(next.shards)));
        expect([...store.entries.keys()].filter((id) => wanted.has(id) && !next.entries.has(id))).toEqual([]);
        expect(Math.max(...writes.map(({ shard }) => encode(shard).length))).toBeLessThan(capacity + 200);
        store = next;
      }
      store = stored(store, ...wanted.values());
      const { writes, refused } = placed(store, wanted.values());
      expect(writes).toEqual([]);
      expect(store.shards.flatMap(({ fragments }) => fragments)).toHaveLength(wanted.size);
      for (const [id, { pipeline }] of wanted)
        expect(refused.has(id) || store.entries.get(id)?.pipeline === pipeline).toBe(true);
    },
  );
  fc.assert(property, { seed: 7, numRuns: caseCount(150, 2000) });
});

test('crowds of new pipelines take a write for each 64, and end up evenly spread', () => {
  let store = emptyStore;
  for (let round = 0; round < 16; round++) {
    const crowd = wishes(
      store,
      Array.from({ length: 128 }, (_, index) => bundle(`${round}-${index}`, 1)),
    );
    const { writes } = place(store, { requests: crowd, removals: [] });
    expect(writes).toHaveLength(2);
    store = storeOf(withWrites(store, writes));
  }
  expect(new Set(store.shards.map(({ fragments }) => fragments.length))).toEqual(new Set([64]));
});

test('a shard that is closed is never written', () => {
  const home = stored(emptyStore, bundle('a', 100)).entries.get('a')!.shard;
  const requests = wishes(
    emptyStore,
    ['a', 'b', 'c', 'd', 'e'].map((id) => bundle(id, 100)),
  );
  for (const some of [requests.slice(0, 1), requests]) {
    const { writes, refused } = place(
      emptyStore,
      { requests: some, removals: [], closed: new Set([0, home]) },
      capacity,
    );
    expect([writes.length, refused.size]).toEqual([1, 0]);
    expect([0, home]).not.toContain(writes[0]?.index);
  }
});

test('each copy of a file counts against its namespace', () => {
  const files = { shared: noise('shared', 2000) };
  const requests = wishes(
    emptyStore,
    ['a', 'b', 'c'].map((id) => bundle(id, 1200, files)),
  ).map((request) => ({ ...request, allowance: 12_000 }));
  expect(place(emptyStore, { requests, removals: [] }, 100_000).refused.size).toBe(0);
  expect(place(emptyStore, { requests, removals: [] }, capacity).refused).toEqual(
    new Map([['c', 'allowance']]),
  );
});
