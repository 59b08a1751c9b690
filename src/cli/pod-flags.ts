/** How `explain` and `try` are told about a pod. */
import { didYouMean } from '../base/problems/near-miss.js';
import { quoted } from '../base/problems/problem.js';
import type { PodFacts } from '../offline/explain/pod.js';
import { CommandError, UsageError } from './arguments.js';

export const podFlags = {
  pod: { type: 'string' },
  label: { type: 'string', short: 'l', multiple: true },
  container: { type: 'string', short: 'c' },
  host: { type: 'string' },
} as const;

export function parseLabels(given: readonly string[] = []): Record<string, string> {
  return Object.fromEntries(
    given
      .flatMap((list) => list.split(','))
      .map((pair) => {
        const [, key, value] = /^\s*([^=!\s]+)=([^=\s]*)\s*$/.exec(pair) ?? [];
        if (key === undefined || value === undefined)
          throw new UsageError(`--label takes KEY=VALUE, not ${quoted(pair)}.`);
        return [key, value];
      }),
  );
}

export function containersOf(
  pod: PodFacts | undefined,
  chosen: string | undefined,
): readonly (string | undefined)[] {
  if (!pod?.containers.length) return [chosen];
  if (chosen === undefined) return pod.containers;
  if (pod.containers.includes(chosen)) return [chosen];
  throw new CommandError(`The pod has no container ${quoted(chosen)}.${didYouMean(chosen, pod.containers)}`);
}
