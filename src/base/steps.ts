import { compact } from './sharing.js';

/** A pure computation that can be paused. Before each short step it yields the name of what the step works on, if any. */
export type Steps<Result> = Generator<string | undefined, Result, void>;

export function* mapInSteps<Item, Result>(
  items: Iterable<Item>,
  nameOf: (item: Item) => string,
  step: (item: Item) => Result,
): Steps<readonly Result[]> {
  const results: Result[] = [];
  for (const item of items) {
    yield nameOf(item);
    results.push(step(item));
  }
  yield undefined;
  return compact(results);
}

export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const next = steps.next();
    if (next.done) return next.value;
  }
}

/** What pure code gets of the clock. */
export interface Timer {
  /** In milliseconds. */
  readonly now: () => number;
  /** Runs `work`, and ends it wherever it is once `ms` have passed. Returns whether it finished. */
  readonly runWithin: (ms: number, work: () => void) => boolean;
}

/** Time stands still, so nothing is ever late. */
export const noTimer: Timer = { now: () => 0, runWithin: (_, work) => (work(), true) };
