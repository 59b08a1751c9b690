import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer, type Socket } from 'node:net';
import { load } from 'js-yaml';
import { describe, expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { isLongRun } from '../../support/long.js';
import { inRepository } from '../../support/paths.js';
import { waitFor } from '../../support/wait-for.js';
import type { Aggregator } from '../host/aggregator.js';
import { aggregatorForTest } from '../host/fixtures.js';
import { CollectorNode, fluentBit } from './node.js';
import { tls, tlsInput } from './tls-input.js';

const twoMinutes = { timeoutMs: 120_000, intervalMs: 500 };

/** Stands in for the Service: each new connection goes to the next of the replicas that are `ready`. */
async function service(ready: readonly Aggregator[]): Promise<{ port: number; open: Set<Socket> }> {
  const open = new Set<Socket>();
  let count = 0;
  const server = createServer({ noDelay: true }, (client) => {
    const replica = connect({ host: '127.0.0.1', port: ready[count++ % ready.length]!.port, noDelay: true });
    open.add(client.on('close', () => open.delete(client)));
    client.on('error', () => replica.destroy()).pipe(replica);
    replica.on('error', () => client.destroy()).pipe(client);
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { port, open };
}

async function threeReplicas(namespaces: readonly string[], secure = false): Promise<Aggregator[]> {
  const replicas = [await aggregatorForTest(), await aggregatorForTest(), await aggregatorForTest()];
  const input = secure ? await tlsInput(replicas[0]!.dir) : '';
  for (const replica of replicas) {
    replica.options = { input };
    for (const namespace of namespaces) await replica.tenant(namespace);
  }
  return Promise.all(replicas.map((replica) => replica.start()));
}

/** Pods on one node, one in each namespace, that print numbered lines. */
class Printing {
  readonly printed: string[] = [];
  readonly #timer: NodeJS.Timeout;

  constructor(
    readonly node: CollectorNode,
    readonly namespaces: readonly string[],
    readonly replicas: readonly Aggregator[],
    intervalMs: number,
  ) {
    const print = (): void => {
      for (const namespace of namespaces) {
        this.printed.push(String(this.printed.length));
        node.print(namespace, this.printed.slice(-1));
      }
    };
    print();
    this.#timer = setInterval(print, intervalMs);
    onTestFinished(() => clearInterval(this.#timer));
    node.start();
  }

  /** By replica, the lines from number `from` on. */
  received(from = 0): string[][] {
    return this.replicas.map((replica) =>
      this.namespaces
        .flatMap((namespace) => replica.records(namespace).map(({ message }) => String(message)))
        .filter((line) => Number(line) >= from),
    );
  }

  async untilEven(from: number, least: number): Promise<void> {
    await waitFor(
      'an even load',
      () => {
        const counts = this.received(from).map((lines) => lines.length);
        if (Math.min(...counts) >= Math.max(least, Math.max(...counts) / 2)) return true;
        throw new Error(`${counts.join(', ')} lines\n${this.node.log.slice(-1500)}`);
      },
      twoMinutes,
    );
  }

  repeated(): number {
    const lines = this.received().flat();
    return lines.length - new Set(lines).size;
  }

  async untilAllArrived(): Promise<void> {
    clearInterval(this.#timer);
    await waitFor('every line', () => new Set(this.received().flat()).size === this.printed.length);
  }
}

describe.runIf(fluentBit && isLongRun)(
  'a real Fluent Bit, as Fluentd is scaled',
  { timeout: 300_000 },
  () => {
    const pods = Array.from({ length: 12 }, (_, index) => `busy-${index}`);

    test.for([
      ['plain', false],
      ['with TLS', true],
    ] as const)('spreads out within two minutes, %s, however busy', async ([, secure]) => {
      const replicas = await threeReplicas([...pods, 'steady', 'rare'], secure);
      const options = { spec: secure ? { tls } : {}, certificates: replicas[0]!.dir };
      const ready = replicas.slice(0, 1);
      // A chunk a second keeps two connections just short of idle, and so for longest.
      const paces = [
        [pods, 50],
        [['steady'], 500],
        [['rare'], 7000],
      ] as const;
      const collectors = [];
      for (const [namespaces, intervalMs] of paces) {
        const { port, open } = await service(ready);
        const node = await CollectorNode.create(port, options);
        collectors.push({ open, printing: new Printing(node, namespaces, replicas, intervalMs) });
      }
      for (const { printing } of collectors) await waitFor('a line', () => printing.received()[0]?.length);

      ready.push(...replicas.slice(1));
      const began = performance.now();
      const spreading = collectors.map(async ({ open, printing }) => {
        const old = [...open];
        await waitFor('old connections to end', () => !old.some((each) => open.has(each)), twoMinutes);
        await printing.untilEven(printing.printed.length, printing.namespaces.length ** 2);
      });
      await Promise.all(spreading);
      expect(performance.now() - began).toBeLessThan(twoMinutes.timeoutMs);

      for (const { printing } of collectors) {
        await printing.untilAllArrived();
        expect(printing.repeated()).toBe(0);
        expect(printing.node.log).not.toMatch(/\[(error| warn)\] \[(engine|output|upstream|tls|net)/);
      }
      for (const { log } of replicas) expect(log).not.toMatch(/\[(warn|error)\].*(socket|connection|ssl)/i);
    });

    test('with an upstream follows the count by a reload, also when told late of a replica that has gone', async () => {
      const replicas = await threeReplicas(pods);
      const ports = replicas.map(({ port }) => port);
      const options = { spec: { enableUpstream: true } };
      const node = await CollectorNode.create(ports.slice(0, 1), options);
      const printing = new Printing(node, pods, replicas, 50);
      await waitFor('a line', () => printing.received()[0]?.length);

      node.configure(ports, options);
      node.reload();
      await printing.untilEven(printing.printed.length, 200);

      expect(printing.repeated()).toBe(0);

      await Promise.all(replicas.slice(1).map((replica) => replica.stop()));
      await waitFor('a failed flush', () => node.log.includes('failed to flush chunk'));
      node.configure(ports.slice(0, 1), options);
      node.reload();
      await waitFor('the reload', () => node.log.split('successful reload done').length === 3);
      for (const replica of replicas.slice(1)) expect((await replica.drain()).status).toBe(0);
      // A replica that stops may have taken a chunk and not acknowledged it.
      await printing.untilAllArrived();
    });

    test("sends whole what the manual's parser joins, though each chunk goes to another replica", async () => {
      const page = readFileSync(inRepository('docs/scaling.md'), 'utf8');
      const example = /```yaml FluentbitAgent\n([^]*?)```/.exec(page)?.[1] ?? '';
      // That timer would cut a record wherever it falls.
      const { spec } = load(example.replace(/flush_timeout \d+/, 'flush_timeout 600000')) as { spec: object };
      const replicas = await threeReplicas(['shop']);
      const { port } = await service(replicas);
      const node = await CollectorNode.create(port, { spec: { ...spec, network: { keepalive: false } } });
      const traces = [1, 2, 3].map((n) => [`Error ${n}`, '  at a', '  at b', '  at c', '  at d']);
      const lines = ['first', ...traces.flat(), 'last'];
      const received = (): string[][] =>
        replicas.map((replica) => replica.records('shop').map(({ message }) => String(message).trimEnd()));
      node.print('shop', lines.splice(0, 2));
      node.start();
      await waitFor('the first line', () => received().flat().length);
      const timer = setInterval(() => node.print('shop', lines.splice(0, 1)), 500);
      onTestFinished(() => clearInterval(timer));

      await waitFor('the traces', () => received().flat().length > traces.length);
      expect(received().flat().toSorted()).toEqual([...traces.map((trace) => trace.join('\n')), 'first']);
      expect(received().filter(({ length }) => length > 0)).toHaveLength(3);
    });
  },
);
