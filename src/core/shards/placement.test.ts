import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { encode } from '../../formats/codec.js';
import type { Fragment } from '../../formats/pipeline.js';
import { place, type Wish, withWrites } from './placement.js';
import { type Bundle, emptyStore, type Store, storeOf } from './store.js';

const capacity = 4000;

function noise(seed: string, bytes: number): string {
  return createHash('shake256', { outputLength: bytes }).update(seed).digest('base64');
}

function bundle(id: string, bytes: number, files = {}): Bundle {
  const piece = {
    hash: `${id}-${bytes}`,
    kind: 'filters',
    config: noise(id, bytes),
    files: Object.keys(files),
    secrets: [],
    trusted: false,
  } as const;
  const fragment: Fragment = {
    id,
    hash: piece.hash,
    role: 'flow',
    source: { kind: 'Flow', namespace: 'team', name: id, uid: id },
    owner: { namespace: 'team', uid: 'team', budget: null },
    route: { rules: [], provisional: false },
    filters: { piece, labels: {} },
    outputs: [],
  };
  return { fragment, files };
}

function wishes(store: Store, bundles: Iterable<Bundle>): Wish[] {
  return [...bundles].map((wanted) => {
    const { id } = wanted.fragment;
    return {
      wanted,
      fallback: () => ({ fragment: store.entries.get(id)?.fragment ?? bundle(id, 0).fragment, files: {} }),
    };
  });
}

function placed(store: Store, bundles: Iterable<Bundle>): ReturnType<typeof place> {
  const all = wishes(store, bundles);
  const changes = all.filter(
    ({ wanted: { fragment } }) => store.entries.get(fragment.id)?.fragment !== fragment,
  );
  return place(
    store,
    changes,
    { count: all.length, ids: () => all.map(({ wanted }) => wanted.fragment.id) },
    capacity,
  );
}

function stored(store: Store, ...bundles: Bundle[]): Store {
  return storeOf(withWrites(store, placed(store, bundles).writes));
}

test('an edit rewrites one shard, and no change none', () => {
  const [a, b] = [bundle('a', 3000), bundle('b', 3000)];
  const store = stored(emptyStore, a, b);
  expect(placed(store, [a, b]).writes).toEqual([]);
  const { writes } = placed(store, [a, bundle('b', 2000)]);
  expect(writes.map(({ index }) => index)).toEqual([store.entries.get('b')?.shard]);
});

test('a fragment that outgrows its shard spills, and its neighbour stays', () => {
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
    refused: new Set(['a']),
  });
});

test('a shard has a file once, for as long as a fragment names it', () => {
  const files = { ca: noise('ca', 3000) };
  const b = bundle('b', 10, files);
  const shared = stored(emptyStore, bundle('a', 10, files), b);
  expect(shared.shards.filter(({ fragments }) => fragments.length > 0)).toMatchObject([
    { files, fragments: { length: 2 } },
  ]);
  expect(stored(shared, b).shards.filter((shard) => shard.files['ca'])).toHaveLength(1);
  expect(stored(shared, bundle('b', 10)).shards.filter((shard) => shard.files['ca'])).toEqual([]);
});

test('writes can be cut short anywhere: no fragment is lost, no shard overflows, and the rest follows', () => {
  const edits = fc.array(fc.tuple(fc.nat(11), fc.option(fc.nat(4200))), { maxLength: 10 });
  const property = fc.property(
    fc.array(fc.tuple(edits, fc.nat(4)), { minLength: 3, maxLength: 8 }),
    (rounds) => {
      const wanted = new Map<string, Bundle>();
      let store = emptyStore;
      for (const [changes, cut] of rounds) {
        for (const [index, bytes] of changes) {
          if (bytes === null) wanted.delete(`f${index}`);
          else wanted.set(`f${index}`, bundle(`f${index}`, bytes));
        }
        const { writes } = placed(store, wanted.values());
        const next = storeOf(withWrites(store, writes.slice(0, cut)), store);
        expect(next).toEqual(storeOf(next.shards));
        expect([...store.entries.keys()].filter((id) => wanted.has(id) && !next.entries.has(id))).toEqual([]);
        expect(Math.max(...writes.map(({ shard }) => encode(shard).length))).toBeLessThan(capacity + 200);
        store = next;
      }
      store = stored(store, ...wanted.values());
      const { writes, refused } = placed(store, wanted.values());
      expect(writes).toEqual([]);
      expect(store.shards.flatMap(({ fragments }) => fragments)).toHaveLength(wanted.size);
      for (const [id, { fragment }] of wanted)
        expect(refused.has(id) || store.entries.get(id)?.fragment === fragment).toBe(true);
    },
  );
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test('crowds of new fragments take a write for each 64, and end up evenly spread', () => {
  let store = emptyStore;
  for (let round = 0; round < 16; round++) {
    const crowd = wishes(
      store,
      Array.from({ length: 128 }, (_, index) => bundle(`${round}-${index}`, 1)),
    );
    const { writes } = place(store, crowd, { count: 128 * (round + 1), ids: () => [] });
    expect(writes).toHaveLength(2);
    store = storeOf(withWrites(store, writes));
  }
  expect(new Set(store.shards.map(({ fragments }) => fragments.length))).toEqual(new Set([64]));
});
