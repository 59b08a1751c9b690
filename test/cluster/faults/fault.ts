import type { ProblemReason, WarningReason } from '../../../src/base/problems/reasons.js';
import type { Stack } from '../../support/cluster/stack.js';
import type { Tenant } from '../../support/cluster/tenant.js';
import type { TestServer } from './servers.js';
import type { Stream } from './stream.js';

/** Every neighbour's Flow has this label. */
export const neighboursLabel = { flowLabel: '@audit', includeLabelInRouter: true };

/** Both tenants have a Flow `app`, which stamps its records `v1`, and an http Output `sink`. */
export interface Scene {
  readonly stack: Stack;
  readonly guilty: Tenant;
  readonly neighbour: Tenant;
  /** The guilty tenant's records. */
  readonly stream: Stream;
  /** For a second Output. */
  readonly server: TestServer;
}

export type Step = (scene: Scene) => Promise<unknown> | void;

/** An entry in the status of one of the guilty tenant's resources. */
export interface Finding<Reason> {
  /** The Flow `app`, or else the Output of this name. */
  readonly on: 'app' | 'sink' | 'second';
  readonly reason: Reason;
  readonly says: RegExp;
}

export interface Fault {
  readonly name: string;
  /** Part of the namespaces' names. */
  readonly label: string;
  /** Which of the two aggregators it runs on. */
  readonly restart: 'kill -9' | 'pod deletion';
  readonly trusted?: true;
  /** The namespace's budget, which the fault exceeds. */
  readonly disk?: string;
  /** How often the fault itself kills Fluentd. */
  readonly crashes?: number;
  /** The guilty tenant has nothing deployed before the fault. */
  readonly newcomer?: true;
  /** Changes the working setup, before records flow. */
  readonly prepare?: Step;
  readonly inflict: Step;
  /** All that there are, except that the Flow must also point to an Output that has one. */
  readonly problems: readonly Finding<ProblemReason>[];
  readonly warnings?: readonly Finding<WarningReason>[];
  /** What becomes of the guilty tenant's records until the fix. */
  readonly meanwhile: 'delivered' | 'kept';
  /** The Output `second` must get every record at `server` too. */
  readonly hasServer?: true;
  /** By default, the Flow and the Output are applied as they were at first. */
  readonly fix?: Step;
  /** Further assertions, at the end. */
  readonly verify?: Step;
}
