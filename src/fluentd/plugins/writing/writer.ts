import { Suggestions } from '../../../base/problems/near-miss.js';
import type { FieldPath, Problem, Warning } from '../../../base/problems/problem.js';
import type { PieceContext } from './compiled.js';

interface PluginInUse {
  /** As in the API, such as `loki`. */
  readonly key: string;
  readonly spec: Readonly<Record<string, unknown>>;
  readonly isOutput: boolean;
}

/** Collects what is found while one spec is turned into directives. */
export class Writer {
  readonly problems: Problem[] = [];
  readonly warnings: Warning[] = [];
  readonly suggestions = new Suggestions();
  /** The plugin that is being written. */
  plugin: PluginInUse = { key: '', spec: {}, isOutput: false };
  /** In a list of filters, those before it. */
  readonly earlierPlugins: PluginInUse[] = [];

  constructor(readonly context: PieceContext) {}

  refuse(reason: Problem['reason'], path: FieldPath, message: string): void {
    this.problems.push({ reason, path, message });
  }

  warn(reason: Warning['reason'], path: FieldPath, message: string): void {
    this.warnings.push({ reason, path, message });
  }
}
