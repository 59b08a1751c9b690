import { describe, expect, onTestFinished, test } from 'vitest';
import { CollectorNode, fluentBit } from '../fluentd/collector/node.js';
import type { Json } from '../support/cluster/kube.js';
import { apiPace } from '../support/cluster/resource.js';
import { stamp } from '../support/cluster/specs.js';
import { smallFluentd } from '../support/cluster/stack.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';
import { ForwardClient } from '../support/forward-client.js';
import { LogSource } from '../support/log-source.js';
import { isLongRun } from '../support/long.js';
import { waitFor } from '../support/wait-for.js';

const port = 24240;

/** Renews its connection as the collectors do. */
function renewing(host: string): Pick<ForwardClient, 'send'> {
  let [client, uses] = [new ForwardClient({ host, port }), 0];
  onTestFinished(() => client.close());
  return {
    async send(tag, records) {
      await client.send(tag, records);
      if (++uses % 11 > 0) return;
      client.close();
      client = new ForwardClient({ host, port });
    },
  };
}

/** Returns what ends the printing, and gives the lines. */
async function realCollector(targetHost: string, { namespace }: Tenant): Promise<() => string[]> {
  const node = await CollectorNode.create(port, { spec: { targetHost } });
  const printed: string[] = [];
  const timer = setInterval(() => {
    printed.push(`printed ${printed.length}`);
    node.print(namespace, printed.slice(-1));
  }, 50);
  onTestFinished(() => clearInterval(timer));
  node.start();
  return () => {
    clearInterval(timer);
    return printed;
  };
}

describe.runIf(isLongRun).each<[string, Json]>([
  ['claims', {}],
  ['emptydir', { disablePvc: true }],
])('on %s', (label, volume) => {
  const fluentd = { ...smallFluentd, ...volume };
  const globalFilters = [stamp('${hostname}', 'replica')];
  const settings = { flowConfigCheckDisabled: true, globalFilters, fluentd };
  const stack = useStack(label, settings);
  const { kube, name: namespace, aggregator } = stack;
  const scaleTo = (replicas: number): Promise<unknown> =>
    kube.patch({ kind: 'StatefulSet', namespace, name: aggregator.name }, { spec: { replicas } });
  const replicasIn = (records: readonly Json[]): number =>
    new Set(records.map(({ replica }) => replica)).size;

  test('going from 1 to 3 replicas and back under load loses nothing', async () => {
    const tenant = await (await stack.tenant('team')).deploy();
    // What goes to `later` is still on a replica's volume when that is removed.
    await tenant.output('later').apply(tenant.outputTo('later', {}, { flush_interval: '1h' }));
    await tenant.applyFlow('v1', { localOutputRefs: ['sink', 'later'] });
    await tenant.flow().untilReady();
    const [host, first] = [await aggregator.clusterIP(), await aggregator.incarnation()];
    const sources = ['a', 'b', 'c'].map((pod) =>
      new LogSource(renewing(host), { namespace: tenant.namespace, pod }).start(30),
    );
    const endPrinting = fluentBit ? await realCollector(host, tenant) : () => [];
    await tenant.untilVersion('v1');

    await scaleTo(3);
    const spread = (): boolean => {
      const latest = tenant.received().slice(-1500);
      const shares = [0, 1, 2].map((n) =>
        latest.filter(({ replica }) => replica === `${aggregator.name}-${n}`),
      );
      return shares.every(({ length }) => length > 300);
    };
    await waitFor('each replica to have a fifth of the load', spread, {
      timeoutMs: 120_000,
      intervalMs: 1000,
    });
    expect(sources.map((source) => source.tally(tenant.received()).duplicated)).toEqual([0, 0, 0]);
    expect(tenant.received('later')).toEqual([]);

    await scaleTo(1);
    const alone = async (): Promise<boolean> => (await kube.list({ kind: 'Pod', namespace })).length === 1;
    await waitFor('what the others had', () => replicasIn(tenant.received('later')) === 2, {
      timeoutMs: 120_000,
    });
    await waitFor('replicas and drains to end', alone, apiPace);
    await Promise.all(sources.map((source) => source.stop()));
    const printed = endPrinting();
    await tenant.applyOutput('later');
    for (const destination of ['sink', 'later']) {
      for (const source of sources) {
        const { lost, duplicated } = await tenant.settle(source, destination);
        // Each of the two that stop may have taken a record and not acknowledged it.
        expect([lost, duplicated <= 2], `${duplicated} twice at ${destination}`).toEqual([0, true]);
      }
      await waitFor(`every printed line at ${destination}`, () => {
        const arrived = new Set(tenant.received(destination).map(({ message }) => message));
        return printed.every((line) => arrived.has(line));
      });
    }
    expect(replicasIn(tenant.received('later'))).toBe(3);
    expect(await aggregator.incarnation()).toBe(first);
    await stack.logging.untilReady();
  });

  test.runIf(label === 'emptydir')(
    "with session affinity, a node's connections go to one replica",
    async () => {
      const tenant = await (await stack.tenant('sticky')).deploy();
      const host = await aggregator.clusterIP();
      const reached = async (): Promise<number> => {
        const ids: string[] = [];
        for (let sent = 0; sent < 30; sent += 1) {
          const client = new ForwardClient({ host, port });
          const source = new LogSource(client, tenant);
          await source.send();
          client.close();
          ids.push(source.id);
        }
        const own = (): Json[] => tenant.received().filter(({ source }) => ids.includes(String(source)));
        await waitFor('the records', () => own().length >= ids.length);
        return replicasIn(own());
      };
      await scaleTo(2);
      await waitFor('both replicas to be reached', async () => (await reached()) === 2);
      await stack.logging.apply({
        fluentd: { ...fluentd, service: { spec: { sessionAffinity: 'ClientIP' } } },
      });
      await waitFor('one replica to be reached', async () => (await reached()) === 1);
      expect(await kube.list({ kind: 'Pod', namespace })).toHaveLength(2);
    },
  );
});
