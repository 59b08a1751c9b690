import type { Timer } from '../../base/steps.js';
import type { TenantFailure, TenantRunner } from './tenant-runner.js';

/** A round ends after this long, so that probes, the Lease and other Loggings have their time. */
const roundMs = 100;
/** One tenant's share of a round. */
const turnMs = 50;
/** A step works on one resource, and at the limits takes a tenth of this. */
const longestStepMs = 600;

/** Gives a turn to each of the tenants for as long as the round lasts, to those first that have had the least. */
export function runRound(runners: readonly TenantRunner[], timer: Timer): TenantFailure[] {
  const queue = runners.toSorted((a, b) => a.usedMs - b.usedMs);
  const ends = timer.now() + roundMs;
  let turns = 0;
  const finished = timer.runWithin(roundMs + longestStepMs, () => {
    for (const runner of queue) {
      const began = timer.now();
      if (turns > 0 && began >= ends) return;
      turns++;
      while (runner.step(began) && timer.now() < Math.min(ends, began + turnMs));
      runner.usedMs += timer.now() - began;
    }
  });
  const now = timer.now();
  return queue
    .slice(0, turns)
    .flatMap((runner, index) => runner.endTurn(now, !finished && index === turns - 1) ?? []);
}
