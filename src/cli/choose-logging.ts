import { quoted } from '../base/problems/problem.js';
import type { DryRunLogging } from '../offline/dry-run.js';
import { UsageError } from './arguments.js';

export function chooseLogging(loggings: readonly DryRunLogging[], name: string | undefined): DryRunLogging {
  const [chosen, ...others] = loggings.filter(
    ({ settings }) => name === undefined || settings.source.name === name,
  );
  if (chosen && others.length === 0) return chosen;
  const choices = loggings.map(({ settings: { source, spec } }) =>
    spec.loggingRef ? `${source.name} (loggingRef ${quoted(spec.loggingRef)})` : source.name,
  );
  throw new UsageError(`Each Logging has a config of its own. Give --logging one of: ${choices.join(', ')}.`);
}
