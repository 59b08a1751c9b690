/**
 * What is said of one Flow on request: by a Fluentd pod to the operator, at `GET /counts?flow=<id>` and
 * `GET /records?flow=<id>&watcher=…&rejected=…`, and by the operator to the command line. Times are Unix seconds.
 */

/** Of one stage on the records' way. The numbers count from the start of Fluentd, and what is on disk is counted there. */
export interface StageCounts {
  readonly received: number;
  readonly waiting: number;
  /** Left out on purpose, joined to another record, or sent to a label. */
  readonly filtered: number;
  readonly rejected: number;
  /** Of the rejected, those on disk that the next edit tries again. */
  readonly kept: number;
  readonly dropped: number;
  /** Of a namespace: those that fit no Flow. */
  readonly unrouted: number;
  /** Of a Flow: those that it gave to its Outputs. */
  readonly passed: number;
  readonly delivered: number;
  readonly lastRecordAt?: number;
  readonly lastDeliveryAt?: number;
  readonly nextFlushAt?: number;
}

export interface OutputName {
  readonly kind: 'Output' | 'ClusterOutput';
  readonly name: string;
}

/** From the intake or one cell. */
export interface CountsPart {
  readonly since?: number;
  readonly namespace?: Partial<StageCounts>;
  readonly flow?: Partial<StageCounts>;
  readonly outputs?: readonly (OutputName & Partial<StageCounts>)[];
}

export interface PodCounts {
  readonly version: 1;
  readonly parts: readonly CountsPart[];
  /** Whether every cell has answered. */
  readonly complete: boolean;
}

export interface FlowCounts {
  /** The latest start among those that have counted. */
  readonly since?: number;
  /** Whether every process of every pod has answered. */
  readonly complete: boolean;
  readonly namespace: StageCounts;
  readonly flow: StageCounts;
  readonly outputs: readonly (OutputName & StageCounts)[];
}

export interface WatchedRecord {
  readonly time: number;
  readonly record: Readonly<Record<string, unknown>>;
  /** With the type of the filter, or the name of the Output, that rejected it. */
  readonly rejection?: { readonly error: string; readonly filter?: string; readonly output?: string };
  /** The record has more fields than are shown. */
  readonly cut?: true;
}

/** What has come since this watcher last asked. A watch begins with the first request, and ends 10 s after the last. */
export interface PodRecords {
  readonly version: 1;
  readonly samples: readonly WatchedRecord[];
  /** How many records were past the rate. */
  readonly skipped: number;
  /** The namespace has too many watchers. */
  readonly refused: boolean;
}

export interface FlowRecords extends Pick<PodRecords, 'samples' | 'skipped'> {
  /** Whether every pod has answered. */
  readonly complete: boolean;
}

export interface UsableClusterOutput {
  readonly name: string;
  /** What a Flow's own has to be. */
  readonly loggingRef: string;
  readonly plugin: string | null;
  /** One word, from its status. */
  readonly state: string;
}

/** The chart grants everybody this path, followed by the namespace and name of the operator's Service for tenants. */
export const signpostPrefix = '/bulkhead/tenant-api/';
export const tenantPortName = 'tenants';
