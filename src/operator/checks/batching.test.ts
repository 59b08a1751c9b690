import { expect, test } from 'vitest';
import { largestBatch, mayStartPod, nextBatch, type Waiting } from './batching.js';

function waiting(
  namespace: string,
  count: number,
  { bytes = 10, companions = undefined as number | undefined } = {},
): Waiting[] {
  return Array.from({ length: count }, (_, index) => ({
    piece: {
      hash: `${namespace}${index}`,
      kind: 'output',
      config: 'x'.repeat(bytes),
      files: [],
      secrets: [],
      trusted: false,
    },
    files: {},
    namespace,
    companions,
  }));
}

const hashes = (pieces: Waiting[]) => nextBatch(pieces).map(({ piece }) => piece.hash);

test("one tenant's thousand pieces do not push back another's", () => {
  const batch = hashes([...waiting('a', 1000), ...waiting('b', 1)]);
  expect(batch.slice(0, 3)).toEqual(['a0', 'b0', 'a1']);
  expect(batch).toHaveLength(largestBatch);
});

test('a batch is split by size, and any one piece makes a batch', () => {
  expect(hashes([...waiting('a', 5, { bytes: 250_000 }), ...waiting('b', 3)])).toEqual([
    'a0',
    'b0',
    'a1',
    'b1',
    'b2',
  ]);
  expect(hashes(waiting('a', 2, { bytes: 900_000 }))).toEqual(['a0']);
});

test('what is tried again goes after new pieces, and with fewer others', () => {
  const again = waiting('a', 4, { companions: 2 });
  expect(hashes([...again, ...waiting('b', 1)])).toEqual(['b0']);
  expect(hashes(again)).toEqual(['a0', 'a1']);
});

test.each([
  [[0, 0], true],
  [[0, 0, 0], false],
  [[1000, 9000, 9000], true],
  [[1000, 9000, 9000, 9000, 9000], false],
  [Array.from({ length: 11 }, () => 60_000), true],
  [Array.from({ length: 12 }, () => 60_000), false],
])('beside pods that are %j ms old, another may start: %s', (ages, may) => {
  expect(mayStartPod(ages)).toBe(may);
});
