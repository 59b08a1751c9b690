import { expect, test } from 'vitest';
import type { PieceToCheck } from '../../core/plan/judge.js';
import { CheckQueue } from './check-queue.js';

function wanted(namespace: string, ...hashes: string[]): PieceToCheck[] {
  const piece = { kind: 'filters', config: '', files: [], secrets: [] } as const;
  return hashes.map((hash) => ({ namespace, files: {}, piece: { ...piece, hash } }));
}

function queueOf(pieces: PieceToCheck[]) {
  const settled = new Set<string>();
  const queue = new CheckQueue((hash) => settled.has(hash));
  queue.want(pieces);
  const take = (): string[] => queue.take().map(({ piece }) => piece.hash);
  const settle = (hash: string): unknown => settled.add(hash) && queue.underWay.delete(hash);
  return { queue, take, settle };
}

test('each namespace has one piece under way, and a newcomer is next', () => {
  const crowd = wanted('crowd', 'c1', 'c2', 'c3');
  const { queue, take, settle } = queueOf(crowd);
  expect([take(), take()]).toEqual([['c1'], []]);
  queue.want([...crowd, ...wanted('quiet', 'q1')]);
  expect(take()).toEqual(['q1']);
  settle('c1');
  expect(take()).toEqual(['c2']);
});

test('with more namespaces than places, all have had a turn before any has its second', () => {
  const names = Array.from({ length: 40 }, (_, index) => `n${index}`);
  const { take, settle } = queueOf(names.flatMap((name) => wanted(name, `${name}-first`, `${name}-second`)));
  const rounds = Array.from({ length: 5 }, () => take().filter(settle));
  expect(rounds.map(({ length }) => length)).toEqual([16, 16, 16, 16, 16]);
  expect(rounds.flat().slice(0, 40)).toEqual(names.map((name) => `${name}-first`));
});

test("a piece that two want is checked once, and does not wait behind one's slow pieces", () => {
  const { queue, take, settle } = queueOf([...wanted('quiet', 'same'), ...wanted('slow', 'slow', 'same')]);
  expect(take()).toEqual(['same', 'slow']);
  ['same', 'slow'].forEach(settle);
  expect([take(), queue.isEmpty]).toEqual([[], true]);
});

test('a piece that has been replaced gives up its place, also while it is under way', () => {
  const { queue, take } = queueOf(wanted('team', 'v1', 'v2'));
  take();
  expect(queue.want(wanted('team', 'v1', 'v3'))).toBe(false);
  expect(queue.want(wanted('team', 'v4'))).toBe(true);
  expect(take()).toEqual(['v4']);
});
