import type { FluentdSpec, LoggingSpec } from '../../api/resources.js';

/** The text of each file under `runtime/`, by its relative path. */
export type RuntimeFiles = Readonly<Record<string, string>>;

/** Everything that a Logging's Fluentd objects follow from. Its settings must have no problems. */
export interface Aggregator {
  readonly logging: { readonly name: string; readonly uid: string };
  /** The control namespace. */
  readonly namespace: string;
  readonly loggingSpec: LoggingSpec;
  /** The Logging's own `fluentd`, or the spec of its FluentdConfig. */
  readonly fluentd: FluentdSpec;
  readonly runtime: RuntimeFiles;
}

/** The administrator's own Fluentd text. With it, Fluentd's supervisor runs the workers, and not Bulkhead's. */
export function configOverride({ flowConfigOverride }: LoggingSpec): string | undefined {
  return flowConfigOverride?.trimEnd() || undefined;
}
