import { pino } from 'pino';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Loop } from './loop.js';

function loopOf(pass: () => Promise<void>) {
  return new Loop({ name: 'test', log: pino({ enabled: false }), quietMs: 40, pass });
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] }));
afterEach(() => void vi.useRealTimers());

test('wake-ups merge, and a steady stream of them does not put the pass off for ever', async () => {
  let passes = 0;
  const loop = loopOf(async () => {
    passes++;
  });
  for (let step = 0; step < 10; step++) {
    loop.wake();
    await vi.advanceTimersByTimeAsync(30);
  }
  expect(passes).toBe(1);
  await vi.advanceTimersByTimeAsync(1000);
  expect(passes).toBe(2);
});

test('a pass that throws is tried again until it succeeds', async () => {
  let passes = 0;
  const loop = loopOf(() => (++passes < 3 ? Promise.reject(new Error('refused')) : Promise.resolve()));
  loop.wake();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(passes).toBe(3);
});

test('a pass that never ends counts as stuck, and a wake-up from meanwhile is not lost', async () => {
  const ends: (() => void)[] = [];
  const loop = loopOf(() => new Promise((resolve) => ends.push(resolve)));
  loop.wake();
  await vi.advanceTimersByTimeAsync(60_000);
  expect(loop.stuck).toBe(false);
  loop.wake();
  await vi.advanceTimersByTimeAsync(5 * 60_000);
  expect([loop.stuck, ends.length]).toEqual([true, 1]);

  ends[0]?.();
  await vi.advanceTimersByTimeAsync(100);
  expect([loop.stuck, ends.length]).toEqual([false, 2]);
});

test('a pass can put off the next', async () => {
  let passes = 0;
  const loop = loopOf(async () => {
    passes++;
    loop.restFor(1000);
    loop.wake();
  });
  loop.wake();
  await vi.advanceTimersByTimeAsync(2500);
  expect(passes).toBe(3);
});
