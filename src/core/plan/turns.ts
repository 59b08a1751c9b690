import type { Timer } from '../../base/steps.js';
import type { TenantFailure, TenantRunner } from './tenant-runner.js';

/** A round ends after this long, so that probes, the Lease and other Loggings have their time. */
const roundMs = 100;
/** One tenant's share of a round. */
const turnMs = 50;
/** A step works on one resource, and at the limits takes a tenth of this. */
const longestStepMs = 600;
/** About as many small tenants as one round gets through. */
const crowd = 50;

/**
 * Those first that have had the least. An edit does not wait for the thousands that a restart or a crowd brings: it
 * goes first among equals, and one that has begun may go before all, which leaves them half of the round.
 */
function inOrder(runners: readonly TenantRunner[]): TenantRunner[] {
  const queue = runners.toSorted((a, b) => a.usedMs - b.usedMs || Number(b.isEdited) - Number(a.isEdited));
  const begun = queue.findIndex(({ isEdited, usedMs }) => isEdited && usedMs > 0);
  return begun > crowd ? [...queue.splice(begun, 1), ...queue] : queue;
}

/** Gives a turn to each of the tenants for as long as the round lasts. */
export function runRound(runners: readonly TenantRunner[], timer: Timer): TenantFailure[] {
  const queue = inOrder(runners);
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
