import type { Problem, Warning } from '../../base/problems/problem.js';
import type { Settings } from '../model/settings.js';
import type { Snapshot } from '../model/snapshot.js';
import type { Plan } from '../plan/plan.js';
import type { ShardStore } from '../shards/store.js';
import type { Observed } from './assessment.js';
import type { KeylessCollectors } from './sender-findings.js';

/** A plan and what came of it: all that status is made from. */
export interface PlanOutcome {
  readonly snapshot: Snapshot;
  /** Every Logging, oldest first. */
  readonly loggings: readonly Settings[];
  readonly plan: Plan;
  /** The shards after the plan's writes, as far as those succeeded. */
  readonly store: ShardStore;
  readonly observed: Observed;
  /** Whether some pod is not ready with the current template yet. */
  readonly rolling?: boolean;
  /** What the controller has run into, for the Logging's status. */
  readonly problems: readonly Problem[];
  /** The same, where it is no problem. */
  readonly warnings?: readonly Warning[];
  readonly keylessCollectors?: KeylessCollectors | undefined;
}
