import { expect, test } from 'vitest';
import { RateLimiter } from './rate-limiter.js';

test('a namespace that has used its time waits until that is repaid, and others do not', () => {
  const limiter = new RateLimiter();
  limiter.open('busy', 0)!(6000);
  expect(limiter.open('busy', 10_000)).toBeUndefined();
  expect(limiter.open('quiet', 10_000)).toBeDefined();
  expect(limiter.open('busy', 20_000)).toBeDefined();
});

test('many namespaces together get no more than half of the time', () => {
  const limiter = new RateLimiter();
  for (const namespace of ['a', 'b', 'c', 'd', 'e']) limiter.open(namespace, 0)!(1000);
  expect(limiter.open('f', 9999)).toBeUndefined();
  expect(limiter.open('f', 10_000)).toBeDefined();
});

test('a namespace has only so many reviews open at once', () => {
  const limiter = new RateLimiter();
  const open = Array.from({ length: 20 }, () => limiter.open('busy', 0)).filter(Boolean);
  expect(open).toHaveLength(8);
  expect(limiter.open('quiet', 0)).toBeDefined();
  open[0]!(0);
  expect(limiter.open('busy', 0)).toBeDefined();
});

test("one namespace's reviews under way do not use up the others' room", () => {
  const limiter = new RateLimiter();
  const open = Array.from({ length: 8 }, () => limiter.open('greedy', 0));
  for (const close of open) close?.(1000);
  expect([limiter.open('greedy', 1), typeof limiter.open('quiet', 1)]).toEqual([undefined, 'function']);
});
