import { isRecord } from '../../base/is-record.js';

export interface PodFacts {
  readonly labels: Readonly<Record<string, string>>;
  readonly containers: readonly string[];
  readonly host: string | undefined;
}

function part(value: unknown, key: string): unknown {
  return isRecord(value) ? value[key] : undefined;
}

const isText = (value: unknown): value is string => typeof value === 'string';

/** From a Pod, or from the template of a workload. */
export function podFacts(object: unknown): PodFacts {
  const pod = part(part(object, 'spec'), 'template') ?? object;
  const spec = part(pod, 'spec');
  const labels = part(part(pod, 'metadata'), 'labels');
  const host = part(spec, 'nodeName');
  return {
    labels: Object.fromEntries(
      Object.entries(isRecord(labels) ? labels : {}).map(([key, value]) => [key, String(value)]),
    ),
    containers: [part(spec, 'containers'), part(spec, 'initContainers')]
      .flat()
      .map((container) => part(container, 'name'))
      .filter(isText),
    host: isText(host) ? host : undefined,
  };
}
