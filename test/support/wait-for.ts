import { setTimeout as delay } from 'node:timers/promises';

interface WaitOptions {
  readonly timeoutMs?: number;
  readonly intervalMs?: number;
}

type Falsy = false | null | undefined | 0 | '';

/**
 * Calls `probe` until it returns something truthy, and returns that. An error counts as "not yet"; the last
 * one is shown when time runs out. `what` completes the sentence "Timed out waiting for …".
 */
export async function waitFor<T>(
  what: string,
  probe: () => T | Falsy | Promise<T | Falsy>,
  { timeoutMs = 60_000, intervalMs = 50 }: WaitOptions = {},
): Promise<T> {
  const deadline = performance.now() + timeoutMs;
  for (;;) {
    let detail = '';
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      detail = `: ${error instanceof Error ? error.message : String(error)}`;
    }
    if (performance.now() > deadline) {
      throw new Error(`Timed out after ${timeoutMs / 1000} s waiting for ${what}${detail}`);
    }
    await delay(intervalMs);
  }
}
