/** Who may write in a namespace's name. A sender shows the key by ending its tags with a dot and the key. */
export interface InputGate {
  readonly version: 1;
  /** `keyPrefix` and 32 hex digits. */
  readonly key: string;
  /**
   * - `closed`: only senders with the key, and `trustedSenders`. What others send is held.
   * - `pending`: anybody, since the input cannot be closed yet, or need not be. What is held stays so.
   * - `open`: anybody, by the administrator's will. What is held is delivered.
   */
  readonly state: 'closed' | 'pending' | 'open';
  /** Addresses and CIDR ranges. */
  readonly trustedSenders: readonly string[];
  /** Present while collectors are to show the key, and new each time that begins. Their pods carry it, and it is no secret. */
  readonly mark?: string | undefined;
  /** The mark is older than the aggregator, so no collector has ever reached that without the key. */
  readonly first?: boolean | undefined;
}

export const inputGateFile = 'input.json.gz';
/** Has the key alone, for other senders. */
export const inputKeyFile = 'key';
export const keyPrefix = 'bulkhead-key-';
