import { setTimeout as sleep } from 'node:timers/promises';

/** The wait after this many failures in a row: doubling from a quarter of a second, with jitter. */
export function backOffMs(failures: number, longestMs: number): number {
  return Math.min(250 * 2 ** (failures - 1), longestMs) * (0.75 + Math.random() / 4);
}

/** Waits, but returns at once when the signal is aborted. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, { signal }).catch(() => undefined);
}
