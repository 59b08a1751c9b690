import type { Piece } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Settings } from '../model/settings.js';
import type { NamespaceList, Snapshot } from '../model/snapshot.js';
import type { Placement } from '../shards/placement.js';
import type { ShardStore } from '../shards/store.js';
import type { DecidedTenant } from './decide.js';
import type { JudgedFlow, PieceToCheck } from './judge.js';
import { Planner } from './planner.js';

export interface PlanInput {
  readonly settings: Settings;
  readonly snapshot: Snapshot;
  readonly store: ShardStore;
  /**
   * For the image that the Logging now asks for. For as long as this is the same function, a verdict that it
   * has given stands.
   */
  readonly verdictFor: (hash: string) => Verdict | undefined;
  /** What is deployed passed on another image, so all of it is checked again before the pods roll. */
  readonly imageChanged: boolean;
  /** kube-logging's Fluentd still runs. It is the last good version, so nothing here is live or frozen. */
  readonly takingOver?: boolean;
}

export interface Plan extends Placement {
  readonly settings: Settings;
  readonly allNamespaces: NamespaceList;
  /** The administrators' first. */
  readonly tenants: readonly DecidedTenant[];
  /** The tenants that have a piece which is not in the shards, or a pipeline that is about to change. */
  readonly pending: readonly DecidedTenant[];
  readonly checks: readonly PieceToCheck[];
  /** The invalid Flows that are not to be skipped. While there is one, no change goes live. */
  readonly blockers: readonly JudgedFlow[];
  /** Whether the pods may run the image that the Logging asks for. */
  readonly imageAccepted: boolean;
  readonly verdictOf: (piece: Piece) => Verdict | undefined;
}

/** One for each Logging. With it, a plan works only on the namespaces in which something has changed. */
export class PlanMemos {
  planner: Planner | undefined;
}

/** From what users wrote and what is known of it, to what is checked and deployed. */
export function plan(input: PlanInput, memos: PlanMemos): Plan {
  const known = memos.planner;
  // Should planning throw, nothing half done is remembered.
  memos.planner = undefined;
  const planner = known?.settings === input.settings ? known : new Planner(input);
  const planned = planner.plan(input);
  memos.planner = planner;
  return planned;
}
