import type { Piece } from '../../formats/pipeline.js';
import type { Verdict } from '../../formats/verdict.js';
import type { Settings } from '../model/settings.js';
import type { NamespaceList, Snapshot } from '../model/snapshot.js';
import type { Placement } from '../shards/placement.js';
import type { ShardStore } from '../shards/store.js';
import type { JudgedFlow, PieceToCheck } from './judge.js';
import type { TenantPlan } from './plan-tenant.js';
import type { TenantFailure } from './tenant-runner.js';

export interface PlanInput {
  readonly settings: Settings;
  readonly snapshot: Snapshot;
  readonly store: ShardStore;
  /** The shards that may not be written. */
  readonly closedShards?: ReadonlySet<number>;
  /** Whether the aggregator may have a pipeline of this id. One in a closed shard must not be replaced by a hold. */
  readonly mayBeRunning?: (id: string) => boolean;
  /**
   * For the image that the Logging now asks for. For as long as this is the same function, a verdict that it
   * has given stands.
   */
  readonly verdictFor: (hash: string) => Verdict | undefined;
  /**
   * The hashes that `verdictFor` has a verdict on, in a list that only grows. Without it, or when it is another list,
   * every tenant that awaits a verdict is looked at.
   */
  readonly arrivals?: readonly string[];
  /** What is deployed passed on another image, so all of it is checked again before the pods roll. */
  readonly imageChanged: boolean;
  /** kube-logging's Fluentd still runs. It is the last good version, so nothing here is live or frozen. */
  readonly takingOver?: boolean;
}

/** For one Logging: the plans of its tenants, put together. */
export interface Plan extends Placement {
  readonly settings: Settings;
  readonly allNamespaces: NamespaceList;
  /** By namespace, the administrators' first. A tenant whose new plan is not done yet has its earlier one, if any. */
  readonly tenants: ReadonlyMap<string, TenantPlan>;
  /** Whether every tenant has a plan for the present settings and administrators' resources. */
  readonly complete: boolean;
  /** The generation of the Logging that the administrators' plan in `tenants` was made for. */
  readonly plannedGeneration: number | undefined;
  /** A piece is there once for each namespace that waits for it. */
  readonly checks: readonly PieceToCheck[];
  /** The invalid Flows that are not to be skipped. While there is one, no change goes live. */
  readonly blockers: readonly JudgedFlow[];
  /** Whether the pods may run the image that the Logging asks for. */
  readonly imageAccepted: boolean;
  readonly verdictOf: (piece: Piece) => Verdict | undefined;
  /** Those since the plan before this one. */
  readonly failures: readonly TenantFailure[];
  /** The namespaces whose failure no resource of their own can show. What they have deployed stays. */
  readonly unplannable: readonly string[];
  /** When there is more to do, even if no input changes. */
  readonly resumeInMs: number | undefined;
}
