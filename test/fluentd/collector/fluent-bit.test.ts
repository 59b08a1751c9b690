import { describe, expect, test } from 'vitest';
import { aggregatorForTest } from '../host/fixtures.js';
import { CollectorNode, fluentBit } from './node.js';

const numbered = (name: string, count = 100): string[] =>
  Array.from({ length: count }, (_, at) => `${name} ${at}`);

async function setUp() {
  const host = await aggregatorForTest();
  await host.tenant('shop');
  await host.start();
  const node = await CollectorNode.create(host.port);
  const printed: string[] = [];
  const print = (lines: readonly string[], time?: Date): void => {
    printed.push(...lines);
    node.print('shop', lines, time);
  };
  const received = (name = 'shop'): string[] => host.records(name).map(({ message }) => String(message));
  const untilAllArrived = (): Promise<unknown> =>
    host.until('every printed line', () => {
      const arrived = new Set(received());
      const missing = printed.filter((line) => !arrived.has(line));
      if (missing.length > 0) throw new Error(`${missing.length} are missing\n${node.log.slice(-1500)}`);
      return true;
    });
  return { host, node, printed, print, received, untilAllArrived };
}

describe.skipIf(!fluentBit)('from a pod, through a real Fluent Bit on its defaults', () => {
  test('no line is lost when Fluentd hangs and is killed', async () => {
    const { host, node, print, untilAllArrived } = await setUp();
    print(numbered('before'));
    node.start();
    await untilAllArrived();

    process.kill(-host.pid, 'SIGSTOP');
    print(numbered('during'));
    await host.until('the lines to be sent', () => host.unreadBytes() > 0);
    await host.stop('SIGKILL');
    await host.start();
    print(numbered('after'));
    await untilAllArrived();
    expect(host.records('shop')[0]).toMatchObject({ kubernetes: { labels: { app: 'shop' } } });
  });

  test.for(['SIGTERM', 'SIGKILL'] as const)(
    'its successor after %s sends what it had not',
    async (signal) => {
      const { host, node, print, printed, received, untilAllArrived } = await setUp();
      print(numbered('sent'));
      node.start();
      await untilAllArrived();

      await host.stop();
      print(numbered('unsent'));
      await host.until('a failed flush', () => node.log.includes('failed to flush chunk'));
      await node.stop(signal);
      print(numbered('unread'));
      await host.start();
      node.start();
      await untilAllArrived();
      expect(received().toSorted()).toEqual(printed.toSorted());
    },
  );

  test('a line arrives whole up to 1 MiB, and a longer one in parts, which is reported', async () => {
    const { host, node, print, received, untilAllArrived } = await setUp();
    print(['a'.repeat(40_000), 'short', 'b'.repeat(2 ** 20)]);
    node.start();
    await untilAllArrived();
    expect([received().length, node.log.includes('goes on in parts')]).toEqual([3, false]);

    const line = 'c'.repeat(3_000_000);
    node.print('shop', [line]);
    await host.until('all parts', () => received().slice(3).join('') === line);
    expect(node.log).toContain('is longer than 1048576 bytes, and goes on in parts');
  });

  test('with no positions, as after an upgrade, it begins ten minutes back', async () => {
    const { node, print, printed, received, untilAllArrived } = await setUp();
    node.print('shop', numbered('old'), new Date(Date.now() - 11 * 60_000));
    print(numbered('recent'), new Date(Date.now() - 8 * 60_000));
    node.start();
    await untilAllArrived();
    expect(received()).toEqual(printed);
  });

  test("a neighbour's line overtakes a pod's flood", async () => {
    const { host, node, print, received, untilAllArrived } = await setUp();
    await host.tenant('flood');
    node.print('flood', ['first']);
    print(['first']);
    node.start();
    await host.until('both pods', () => received().length + received('flood').length === 2);

    const flood = numbered('x'.repeat(500), 200_000);
    node.print('flood', flood);
    print(['last']);
    await untilAllArrived();
    expect(received('flood').length).toBeLessThan(flood.length / 2);
    await host.until('the whole flood', () => received('flood').length > flood.length);
    expect(new Set(received('flood')).size).toBe(flood.length + 1);
  });
});
