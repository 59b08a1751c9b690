import { onTestFinished } from 'vitest';
import type { DiskOwner } from '../../../src/formats/pipeline.js';
import { ForwardClient } from '../../support/forward-client.js';
import { LogSource } from '../../support/log-source.js';
import type { Aggregator } from './aggregator.js';
import { defaultBudget, ruby } from './pipelines.js';

export const kilobyte = { padding: 'x'.repeat(1000) };

export function owner(namespace: string, budget: Partial<NonNullable<DiskOwner['budget']>>): DiskOwner {
  return { namespace, uid: `uid-${namespace}`, budget: { ...defaultBudget, ...budget } };
}

/** A filter that computes for each record, as long as its `cost` says in seconds. */
export function costly(): ReturnType<typeof ruby> {
  const clock = 'Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)';
  return ruby(`(t = ${clock}) && (nil while ${clock} < t + record["cost"].to_f)`);
}

/** A container with a connection of its own, which is closed when the test ends. */
export function connected(host: Aggregator, namespace: string, pod = 'app-0'): LogSource {
  const client = new ForwardClient({ port: host.port });
  onTestFinished(() => client.close());
  return new LogSource(client, { namespace, pod });
}

/** The sum of the series that start so. */
export function sumOf(page: string, start: string): number {
  const lines = page.split('\n').filter((line) => line.startsWith(start));
  return lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0);
}
