import type { Verdict } from './verdict.js';

/** The verdicts that the shards do not imply, as they are stored: format version 1. */
export interface StoredVerdicts {
  readonly version: 1;
  /** The check environment in which everything in the shards has passed. */
  readonly settled: string;
  /** The one that `verdicts` are from. It differs while a new image is being checked. */
  readonly environment: string;
  readonly verdicts: readonly (readonly [hash: string, verdict: Verdict])[];
}
