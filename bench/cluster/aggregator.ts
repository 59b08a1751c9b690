/** A new Fluentd pod, from its start to its next quiet. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Pod } from '../../test/support/cluster/aggregator.js';
import { ForwardClient } from '../../test/support/forward-client.js';
import { LogSource } from '../../test/support/log-source.js';
import { waitFor } from '../../test/support/wait-for.js';
import { ageSeconds, fluentdIn, followPeak, threadCount, treeCpuSeconds, treeOf } from '../processes.js';
import type { Estate } from './estate.js';

const mostBusy = 200;

/** Sends to the pod itself, since its Service waits for a probe. */
async function replacePod({ stack: { aggregator, kube }, neighbour }: Estate): Promise<Pod> {
  const { name, namespace, uid } = (await aggregator.pod()).metadata;
  await kube.delete({ kind: 'Pod', namespace, name });
  const next = async (): Promise<(Pod & { status: { podIP?: string } }) | false> => {
    const pod: Pod & { status: { podIP?: string } } = await aggregator.pod();
    return pod.metadata.uid !== uid && pod.status.podIP !== undefined && pod;
  };
  const pod = await waitFor('the next pod', next, { timeoutMs: 120_000, intervalMs: 200 });
  const client = new ForwardClient({ host: pod.status.podIP, port: 24_240 });
  await new LogSource(client, { namespace: neighbour.namespace }).send();
  client.close();
  return pod;
}

export async function measureAggregator(estate: Estate): Promise<void> {
  const { stack, options, tenants } = estate;
  const pod = await replacePod(estate);
  const { supervisor } = await waitFor("Fluentd's processes", () => fluentdIn(pod));
  estate.note({
    measure: 'Aggregator start, until it acknowledges',
    value: ageSeconds(supervisor),
    unit: 's',
    target: { atMost: 2 },
  });
  await stack.connect();

  const peak = followPeak(supervisor);
  const busy = tenants.slice(0, mostBusy).map((tenant) => ({ tenant, source: tenant.source().start(1000) }));
  await delay(options.seconds * 1000);
  await Promise.all(busy.map(({ source }) => source.stop()));
  for (const { tenant, source } of busy)
    if ((await tenant.settle(source)).lost > 0) throw new Error(`${tenant.namespace} lost records.`);
  const note = `the anonymous memory of ${treeOf(supervisor).length} processes`;
  const measure = `Aggregator memory, peak with up to ${mostBusy} busy`;
  estate.note({ measure, value: peak(), unit: 'MB', target: { atMost: 300 }, note });

  await waitFor('the Outputs to stop', () => fluentdIn(pod).cells.every((cell) => threadCount(cell) < 20), {
    timeoutMs: 300_000,
    intervalMs: 1000,
  });
  const used = (): number => treeCpuSeconds(supervisor);
  const before = used();
  await delay(options.seconds * 1000);
  estate.note({
    measure: 'Aggregator CPU when idle',
    value: (100 * (used() - before)) / options.seconds,
    unit: '%',
    target: { atMost: 5 },
  });
}
