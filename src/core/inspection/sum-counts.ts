import type { FlowCounts, OutputName, PodCounts, StageCounts } from '../../formats/inspection.js';

type PartialCounts = Partial<StageCounts>;

function extreme(
  pick: (...times: number[]) => number,
  times: readonly (number | undefined)[],
): number | undefined {
  const known = times.flatMap((time) => time ?? []);
  return known.length > 0 ? pick(...known) : undefined;
}

export function sumStage(parts: readonly PartialCounts[]): StageCounts {
  const all = (key: keyof StageCounts): (number | undefined)[] => parts.map((part) => part[key]);
  const sum = (key: keyof StageCounts): number => all(key).reduce<number>((total, n) => total + (n ?? 0), 0);
  return {
    received: sum('received'),
    waiting: sum('waiting'),
    filtered: sum('filtered'),
    rejected: sum('rejected'),
    kept: sum('kept'),
    dropped: sum('dropped'),
    unrouted: sum('unrouted'),
    passed: sum('passed'),
    delivered: sum('delivered'),
    lastRecordAt: extreme(Math.max, all('lastRecordAt')),
    lastDeliveryAt: extreme(Math.max, all('lastDeliveryAt')),
    nextFlushAt: extreme(Math.min, all('nextFlushAt')),
  };
}

/** `pods` has `undefined` for each pod that gave no answer. */
export function sumCounts(pods: readonly (PodCounts | undefined)[]): FlowCounts {
  const parts = pods.flatMap((pod) => pod?.parts ?? []);
  const outputs = parts.flatMap((part) => part.outputs ?? []);
  const keyOf = ({ kind, name }: OutputName): string => `${kind} ${name}`;
  const distinct = new Map(outputs.map((output) => [keyOf(output), output]));
  return {
    since: extreme(
      Math.max,
      parts.map(({ since }) => since),
    ),
    complete: pods.length > 0 && pods.every((pod) => pod?.complete),
    namespace: sumStage(parts.flatMap(({ namespace }) => namespace ?? [])),
    flow: sumStage(parts.flatMap(({ flow }) => flow ?? [])),
    outputs: [...distinct].map(([key, { kind, name }]) => ({
      kind,
      name,
      ...sumStage(outputs.filter((output) => keyOf(output) === key)),
    })),
  };
}
