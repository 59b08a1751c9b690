/**
 * What a Fluentd pod says about itself, at `GET /report?epoch=…&cursor=…&wait=<seconds>` on `reportPort`. Where
 * Fluentd's own supervisor runs, each worker answers for itself, on that port plus its id. The answer waits until
 * something has changed since `cursor`.
 */

export const reportPort = 24250;

/** Not `Authorization`, which the API server keeps to itself on the way through `pods/proxy`. */
export const tokenHeader = 'x-bulkhead-token';

export interface SlotReport {
  /**
   * - `held`: the slot has no piece.
   * - `starting`: the piece has not been tried yet, or its destination has not.
   * - `ok`: it started, and its last flush, if any, succeeded.
   * - `retrying`: it fails to start, to flush, or before its first delivery to reach its destination.
   * - `failing`: it has done so, or has hung, for 20 seconds, or has not reached its destination in three tries.
   */
  readonly state: 'held' | 'starting' | 'ok' | 'retrying' | 'failing';
  /** The hash of the piece that the state is about. */
  readonly piece?: string;
  /** The cause, without Secret values. It stays the same while the cause does. */
  readonly message?: string;
  /** Whether the piece has delivered a record. Absent where it may have, before this process started. */
  readonly delivered?: boolean;
  /** It has lately given records to `errorOutputRef`. */
  readonly rejecting?: true;
}

/** Records that are acknowledged wait for their turn. */
export interface Backlog {
  /** The oldest has waited at least so long. It moves in coarse steps: 20, 60, 300, 900, 3600 and so on. */
  readonly seconds: number;
  /** A clause, such as "the namespace sends more than its limit of bytes a second". */
  readonly cause: string;
  /** Records will be lost if it goes on. */
  readonly atRisk: boolean;
}

/** What a Flow's filters have rejected within the last five minutes. */
export interface Rejection {
  /** The position of the directive that has rejected most, where that is known. */
  readonly filter?: number;
  /** The error's class and first words, with nothing of a record. */
  readonly cause: string;
  /** At least this share of the Flow's records: 0, 1, 10, 50, 90 or 100. */
  readonly percent: number;
  /** Half of the records or more, and not just a few. */
  readonly mostly: boolean;
}

/** Senders without the input's key, whose records in a namespace's name are held. */
export interface UnknownSenders {
  /** In the order they came. One is empty for an input that knows no addresses. */
  readonly addresses: readonly string[];
  /** There may be others. */
  readonly more: boolean;
  /** Some of their records have lately found no room. */
  readonly dropping: boolean;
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
  readonly behind?: Backlog;
  readonly rejecting?: Rejection;
  /** Rejected records wait on disk for other filters. */
  readonly rejectedHeld?: true;
  /** A `throttle` filter has lately left out records. */
  readonly throttled?: true;
  /** What `globalFilters` have lately done to some records of the Flow's namespace. */
  readonly globally?: 'rejected' | 'throttled';
  /** Of an administrator's Flow that runs: the namespaces whose records stalled its filters, and are held. */
  readonly waiting?: string;
  /** Outputs that the Flow no longer has, whose records could not be delivered yet: why, by slot id. */
  readonly stranded?: Readonly<Record<string, string>>;
  /** Only under `inboxesId`. */
  readonly unknown?: UnknownSenders;
}

export interface Report {
  readonly version: 1;
  /** New at each start of the worker. A request with another epoch, or none, gets everything. */
  readonly epoch: string;
  readonly cursor: number;
  /** Whether `flows` is everything, or only what changed. */
  readonly full: boolean;
  /** By pipeline id, or `inboxesId`, whose texts name the namespaces. `null` says that a pipeline is gone. */
  readonly flows: Readonly<Record<string, FlowReport | null>>;
}
