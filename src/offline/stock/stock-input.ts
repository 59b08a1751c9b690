import type { StockSelection } from '../../core/model/router-label.js';
import type { InputSettings } from '../../fluentd/compile/forward-source.js';
import type { Compiled } from '../../fluentd/plugins/writing/compiled.js';

export interface StockStage {
  readonly compiled: Compiled;
  /** Each label in `compiled.labels`, with the id of the Flow that it reaches. Others stay as written. */
  readonly labels?: Readonly<Record<string, string>>;
}

export interface StockOutput extends StockStage {
  readonly kind: 'Output' | 'ClusterOutput';
  readonly namespace: string;
  readonly name: string;
}

export interface StockPipeline {
  readonly flowLabel?: string;
  readonly filters: StockStage;
  /** Those of `globalOutputRefs`, then those of `localOutputRefs`, each once. */
  readonly outputs: readonly StockOutput[];
}

export type StockFlow = StockPipeline & StockSelection;

export interface StockInput {
  /** The Logging's name. */
  readonly logging: string;
  /** `flowConfigOverride`, which takes the place of everything else. */
  readonly override?: string;
  readonly fluentd: InputSettings & { readonly workers?: number };
  /** Whether the router counts records. */
  readonly metrics: boolean;
  readonly globalFilters?: StockStage;
  /** The valid ones, in any order. */
  readonly flows: readonly StockFlow[];
  readonly defaultFlow?: StockPipeline;
  readonly errorOutput?: StockStage;
}
