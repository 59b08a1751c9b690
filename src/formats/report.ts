/**
 * What one Fluentd worker says about itself, at `GET /report?epoch=…&cursor=…&wait=<seconds>` on
 * `reportPort` plus its worker id. The answer waits until something has changed since `cursor`.
 */

export const reportPort = 24250;

/** Not `Authorization`, which the API server keeps to itself on the way through `pods/proxy`. */
export const tokenHeader = 'x-bulkhead-token';

export interface SlotReport {
  /**
   * - `held`: the slot has no piece.
   * - `starting`: the piece has not been tried yet.
   * - `ok`: it started, and its last flush, if any, succeeded.
   * - `retrying`: it fails to start or to flush.
   * - `failing`: it has done so, or has hung, for 20 seconds.
   */
  readonly state: 'held' | 'starting' | 'ok' | 'retrying' | 'failing';
  /** The hash of the piece that the state is about. */
  readonly piece?: string;
  /** The cause, without Secret values. It stays the same while the cause does. */
  readonly message?: string;
}

export interface FlowReport {
  /** The hash of the pipeline that has been taken up: its route is in use and its stages are swapped in. */
  readonly hash: string;
  /**
   * - `holding`: the pipeline has no filters stage.
   * - `paused`: its filters stalled the input, killed the process or could not start, and records are held.
   * - `fallback`: the same, but the filters that ran before have taken over.
   */
  readonly state: 'running' | 'holding' | 'paused' | 'fallback';
  readonly message?: string;
  /** By slot id. */
  readonly outputs: Readonly<Record<string, SlotReport>>;
  /** Set while records of this Flow are being lost, and for a while after: why. */
  readonly dropping?: string;
  /** Outputs that the Flow no longer has, whose records could not be delivered yet: why, by slot id. */
  readonly stranded?: Readonly<Record<string, string>>;
}

export interface Report {
  readonly version: 1;
  /** New at each start of the worker. A request with another epoch, or none, gets everything. */
  readonly epoch: string;
  readonly cursor: number;
  /** Whether `flows` is everything, or only what changed. */
  readonly full: boolean;
  /** By pipeline id. `null` says that a pipeline is gone. */
  readonly flows: Readonly<Record<string, FlowReport | null>>;
}
