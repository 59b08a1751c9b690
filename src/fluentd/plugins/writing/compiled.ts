import type { FieldPath, Findings } from '../../../base/problems/problem.js';
import type { Files, Piece } from '../../../formats/pipeline.js';
import type { Directive } from '../../syntax/directive.js';

/** A Secret's values by key. */
export type SecretData = ReadonlyMap<string, Buffer>;

/** How the tenant policy treats a piece. Administrators and `trustedNamespaces` are `trusted`. */
export type Trust = 'trusted' | 'warn' | 'enforce';

/** Everything besides its own spec that a piece depends on. */
export interface PieceContext {
  readonly namespace: string;
  /** Where the aggregator runs. */
  readonly controlNamespace: string;
  readonly trust: Trust;
  /** The Secrets of `namespace` that the spec refers to and that exist. */
  readonly secrets: ReadonlyMap<string, SecretData>;
  /** Not all objects are at hand, so a missing Secret is a warning and its value a stand-in. */
  readonly partial: boolean;
  readonly workers: number;
  readonly rawFilterEnabled: boolean;
  /** The record key that holds the log line, which some plugins default to. */
  readonly logKey: 'log' | 'message';
  /** The aggregator's own Service names and ports, which a tenant's Output may not send to. */
  readonly aggregator: { readonly hosts: readonly string[]; readonly ports: readonly number[] };
}

export interface LabelUse {
  readonly label: string;
  readonly path: FieldPath;
}

/** A metric that a `prometheus` filter registers for its tenant. */
export interface MetricUse {
  readonly name: string;
  /** Two uses of one name work together only when this is equal: the type, label keys and buckets. */
  readonly signature: string;
  readonly path: FieldPath;
}

export interface Compiled extends Findings {
  /** Present exactly when there are no problems. */
  readonly piece?: Piece;
  readonly files: Files;
  readonly labels: readonly LabelUse[];
  readonly metrics: readonly MetricUse[];
  /** Ends the `@id` of each slot of this Output. Empty for all but `logdna`. */
  readonly idSuffix: string;
  /** The directives as written, before the policy's adjustments. Built on demand, to keep memory small. */
  directives(): readonly Directive[];
  /** The field behind a failed verdict's `at`, or the nearest one around it. */
  fieldAt(at: string | undefined): FieldPath;
}
