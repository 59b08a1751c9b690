/**
 * The series that follow resources. At 10,000 Flows there are 70,000, so they are written out as they are
 * sent, and kept in no registry.
 */
import type { Problem } from '../../base/problems/problem.js';
import type { ResourceState } from '../status/status-writer.js';

/** More labels, each after a comma, and the value. */
type MetricSample = readonly [labels: string, value: number];

interface MetricFamily {
  readonly name: string;
  readonly help: string;
  readonly samples: (state: ResourceState, now: number) => readonly MetricSample[];
}

function isFlowOrOutput({ kind }: ResourceState['source']): boolean {
  return kind.endsWith('Flow') || kind.endsWith('Output');
}

function byReason(problems: readonly Problem[]): MetricSample[] {
  const counts = new Map<string, number>();
  for (const { reason } of problems) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts].map(([reason, count]) => [`,reason="${reason}"`, count]);
}

const families: readonly MetricFamily[] = [
  {
    name: 'logging_resource_state',
    help: 'Whether the current spec of a Flow or an Output is deployed: one series for active and one for inactive.',
    samples: ({ source, active }) =>
      isFlowOrOutput(source)
        ? [
            [',status="active"', Number(active)],
            [',status="inactive"', Number(!active)],
          ]
        : [],
  },
  {
    name: 'logging_resource_problems',
    help: 'The number of problems that a Flow or an Output has.',
    samples: ({ source, problems }) => (isFlowOrOutput(source) ? [['', problems.length]] : []),
  },
  {
    name: 'bulkhead_problems',
    help: 'The problems of a resource of any kind, by reason.',
    samples: ({ problems }) => (problems.length > 0 ? byReason(problems) : []),
  },
  {
    name: 'bulkhead_flow_serving',
    help: 'Always 1. The state is what a Flow serves: Current, LastKnownGood, Holding, Dropping or Deploying.',
    samples: ({ serving }) => (serving ? [[`,state="${serving}"`, 1]] : []),
  },
  {
    name: 'bulkhead_flow_stale_seconds',
    help: 'For how long the current spec of a Flow has not been what runs.',
    samples: ({ staleSince }, now) =>
      staleSince ? [['', Math.max(0, Math.floor((now - staleSince) / 1000))]] : [],
  },
];

const chunkLength = 32 * 1024;

/** In Prometheus's text format. The API server admits no name that would need escaping. */
export function* resourceSeries(states: readonly ResourceState[], now: number): Generator<string> {
  for (const { name, help, samples } of families) {
    let chunk = `# HELP ${name} ${help}\n# TYPE ${name} gauge\n`;
    for (const state of states) {
      const { source } = state;
      for (const [more, value] of samples(state, now)) {
        const namespace = source.namespace ? `,namespace="${source.namespace}"` : '';
        chunk += `${name}{kind="${source.kind}",name="${source.name}"${namespace}${more}} ${value}\n`;
      }
      if (chunk.length < chunkLength) continue;
      yield chunk;
      chunk = '';
    }
    yield `${chunk}\n`;
  }
}
