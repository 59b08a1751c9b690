/** What the operator hands to the aggregator, in the shape that is stored: format version 1. */

/** A Flow's filters or one Output: the unit that is checked, started and swapped. */
export interface Piece {
  /** SHA-256 of the other fields. Equal pieces share one verdict, whoever wrote them. */
  readonly hash: string;
  /** A `main` piece is a whole Fluentd config. It is checked, and is never in a shard. */
  readonly kind: 'filters' | 'output' | 'main';
  /**
   * Fluentd text with Secret values resolved: `<filter>` and `<match>` directives in order, or an Output's
   * one `<match **>`. It has no `@id` and no default buffer `path`; the aggregator adds those for each Flow.
   */
  readonly config: string;
  /** The files that `config` names as `/fluentd/secret/<name>`. A name starts with its content's SHA-256. */
  readonly files: readonly string[];
  /** The Secret values in `config`, so that they can be cut out of every message. */
  readonly secrets: readonly string[];
  /** Exempt from the tenant policy. Only such a piece may embed Ruby as `"#{…}"`. */
  readonly trusted: boolean;
  /** A folder that the paths of a `file` Output must stay in, after their placeholders are filled. */
  readonly confinedTo?: string;
  /** Of a `main` piece: Fluentd's arguments, and whether the check starts its plugins. */
  readonly args?: readonly string[];
  readonly start?: boolean;
}

/** A piece at its place in one Flow. */
export interface Stage {
  readonly piece: Piece;
  /** The labels that the piece can reach, each with the id of the pipeline behind it. It reaches no other. */
  readonly labels: Readonly<Record<string, string>>;
  /** Kept for the operator: the settings that let this stage run. It stops when one is taken back. */
  readonly grants?: readonly Grant[];
  /** Kept for the operator: the signature of each metric that the piece registers. */
  readonly metrics?: readonly (readonly [name: string, signature: string])[];
}

/** An exemption from the tenant policy, or `enableRawFluentdFilter`. */
export type Grant = 'policy' | 'raw';

export interface Source {
  readonly kind: 'Flow' | 'ClusterFlow' | 'Output' | 'ClusterOutput' | 'Logging';
  /** Empty for a Logging. */
  readonly namespace: string;
  readonly name: string;
  readonly uid: string;
}

export interface Slot {
  /** The plugin's `@id`, which also names its buffer. */
  readonly id: string;
  readonly source: Source;
  /** With `null`, the records for this Output are held, and the Flow's other Outputs go on. */
  readonly stage: Stage | null;
}

/** As in the label router: every criterion that is not empty must hold, and the first rule that fits decides. */
export interface MatchRule {
  readonly exclude: boolean;
  readonly namespaces?: readonly string[];
  readonly namespacePatterns?: readonly string[];
  readonly labels?: Readonly<Record<string, string>>;
  readonly hosts?: readonly string[];
  readonly containers?: readonly string[];
  /** Kept for the operator, which turns it into `labelledNamespaces`. The aggregator does not read it. */
  readonly namespaceLabels?: Readonly<Record<string, string>>;
  /** When present, the record's namespace must be listed here too. An empty list fits no record. */
  readonly labelledNamespaces?: readonly string[];
}

export interface Route {
  /** Empty for a Flow that is reached only through its label. */
  readonly rules: readonly MatchRule[];
  /**
   * The Flow's own rules are unusable, so these are wider. What they catch is held, still counts as
   * unmatched for the default Flow, and must fit the real rules when it is replayed.
   */
  readonly provisional: boolean;
}

/** What one namespace's records may take of one pod. */
export interface Budget {
  readonly bytes: number;
  readonly files: number;
  /** Past it, records wait on disk. Absent when there is no limit. */
  readonly bytesPerSecond?: number;
}

/** The budgets of the namespaces that have no pipeline of their own. */
export interface SourceBudgets {
  readonly budget: Budget;
  /** By namespace, where it has another. That of the control namespace is `null`, which is no limit. */
  readonly overrides: Readonly<Record<string, Budget | null>>;
}

/** Whose disk a pipeline uses. Data on disk belongs to the uid, not to the name. */
export interface DiskOwner {
  readonly namespace: string;
  readonly uid: string;
  /** For the buffers and holds of all the namespace's pipelines together. `null` is no limit. */
  readonly budget: Budget | null;
  /** In every pipeline that can take several namespaces' records, which is all but those of the kind Flow. */
  readonly sources?: SourceBudgets;
}

export interface Pipeline {
  /** `flow:<ns>:<name>`, `clusterflow:<ns>:<name>`, `logging::<name>`, `globalFilter` or `main-fluentd-error`. */
  readonly id: string;
  /** SHA-256 of the other fields. */
  readonly hash: string;
  /**
   * `global` filters run before routing, `default` takes what no route matched, and `errors` takes the
   * records that filters and Outputs reject. Only a `flow` has rules in its route.
   */
  readonly role: 'flow' | 'default' | 'global' | 'errors';
  readonly source: Source;
  readonly owner: DiskOwner;
  readonly route: Route;
  /** Its flowLabel, or the hash that the label router would have. It names the Flow in the router's metrics. */
  readonly label?: string;
  /** `false` when filters that stall or cannot start may not give way to those that ran before. */
  readonly fallback?: false;
  /** With `null` the Flow has no good version, and its records are held as they arrived. */
  readonly filters: Stage | null;
  readonly outputs: readonly Slot[];
}

/** File contents in base64, by name. */
export type Files = Readonly<Record<string, string>>;

/** One of the `shardCount` Secrets, gzipped as JSON. It has every file that its pipelines name. */
export interface Shard {
  readonly version: 1;
  /** The pipelines, under the key that version 1 gives them. */
  readonly fragments: readonly Pipeline[];
  readonly files: Files;
  /**
   * Pipelines that left for another shard, with its index. The kubelet may show either change first, so the
   * aggregator keeps running such a pipeline until it appears there.
   */
  readonly movedTo: Readonly<Record<string, number>>;
  /** Pipelines that came from another shard, with its index. A copy that is still there is the older one. */
  readonly movedFrom: Readonly<Record<string, number>>;
}

export const shardCount = 32;
export const shardKey = 'shard.json.gz';
export const filesFolder = '/fluentd/secret';
