import { quoted } from '../base/problems/problem.js';
import type { OfflineLogging } from '../offline/dry-run.js';
import { UsageError } from './arguments.js';

export function chooseLogging(loggings: readonly OfflineLogging[], name: string | undefined): OfflineLogging {
  const [chosen, ...others] = loggings.filter(
    ({ settings }) => name === undefined || settings.source.name === name,
  );
  if (chosen && others.length === 0) return chosen;
  const choices = loggings.map(({ settings: { source, spec } }) =>
    spec.loggingRef ? `${source.name} (loggingRef ${quoted(spec.loggingRef)})` : source.name,
  );
  throw new UsageError(`Each Logging has a config of its own. Give --logging one of: ${choices.join(', ')}.`);
}
