import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { isLongRun } from '../../support/long.js';
import { intact } from './aggregator.js';
import { flood, mebibyte, neighbourOf, peakMemory, smallPod, usualMemory } from './bounds.js';
import { aggregatorForTest } from './fixtures.js';
import { flow, http, quickBuffer } from './pipelines.js';

/** Reads requests and never answers. */
async function hungDestination(): Promise<{ url: string; seen: () => number; open: () => number }> {
  const sockets = new Set<Socket>();
  let seen = 0;
  const server = createServer((socket) => {
    seen += 1;
    sockets.add(socket);
    for (const event of ['end', 'close', 'error']) socket.on(event, () => sockets.delete(socket));
    socket.resume();
  });
  const port = await freePort();
  await once(server.listen(port, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { url: `http://127.0.0.1:${port}/`, seen: () => seen, open: () => sockets.size };
}

function many(count: number, url: string, buffer = quickBuffer): Record<string, ReturnType<typeof http>> {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`hung${index}`, http(url, buffer)]));
}

/** Long enough for a flood to fill its chunks. */
const fullChunks = `${quickBuffer.replace('flush_interval 0', 'flush_interval 5')}; flush_thread_count 4`;

test.for([
  ['a small pod', smallPod, mebibyte],
  ...(isLongRun ? ([['the default memory', {}, 8 * mebibyte]] as const) : []),
] as const)(
  'hung Outputs keep few chunks in memory, and starve nobody: %s',
  { timeout: 400_000 },
  async ([, env, chunk]) => {
    const host = await (await aggregatorForTest({ env })).start();
    const unharmed = await neighbourOf(host);
    const hung = await hungDestination();
    await host.deploy(
      flow('stuck', { ...many(6, hung.url, fullChunks), sink: http(host.url('stuck'), fullChunks) }),
      flow('heavy', { sink: http(host.url('heavy'), fullChunks) }),
    );
    const [stuck, heavy] = [host.source('stuck'), host.source('heavy')];
    await flood(stuck, 4 * chunk, 2);
    await flood(heavy, 3 * chunk, 2);
    await host.until(
      'the healthy Outputs',
      () => stuck.tally(host.records('stuck')).lost + heavy.tally(host.records('heavy')).lost === 0,
    );
    expect(heavy.tally(host.records('heavy'))).toEqual(intact);
    for (let index = 0; index < 6; index += 1)
      await host.slotFailing('stuck', /does not answer/, `hung${index}`);
    // Of 24 threads. Chunks that are not quite full let one more in.
    await host.until('few flushes under way', () => hung.open() <= 4);
    expect(peakMemory(host)).toBeLessThan(usualMemory);

    await host.deploy(flow('stuck', many(6, host.url('repaired'), quickBuffer)));
    await host.until('every copy', () => host.records('repaired').length >= 6 * stuck.acknowledged);
    await unharmed();
  },
);

test('the hung Outputs of many namespaces do not starve a neighbour with full chunks', async () => {
  const host = await (await aggregatorForTest({ env: smallPod })).start();
  const hung = await hungDestination();
  const names = ['a', 'b', 'c', 'd', 'e'];
  await host.deploy(...names.map((name) => flow(name, many(1, hung.url, fullChunks))));
  for (const name of names) await flood(host.source(name), 3 * mebibyte, 2);
  await host.until('flushes that hang', () => hung.seen() >= 4);
  await host.deploy(flow('heavy', { sink: http(host.url('heavy')) }));
  const heavy = host.source('heavy');
  for (let turn = 0; turn < 5; turn += 1) await heavy.send(1, { padding: 'x'.repeat(900_000) });
  expect((await host.delivered(heavy, 'heavy')).foreign).toBe(0);
  expect(hung.open()).toBeLessThanOrEqual(7);
});

test("a namespace's light flushes are bounded in number, and its healthy Output still delivers", async () => {
  const host = await (await aggregatorForTest()).start();
  const unharmed = await neighbourOf(host);
  const hung = await hungDestination();
  const buffer = `${quickBuffer}; flush_thread_count 8; chunk_limit_records 1`;
  await host.deploy(flow('stuck', { ...many(12, hung.url, buffer), sink: http(host.url('stuck')) }));
  const source = host.source('stuck');
  await source.send(8);
  await host.until('flushes that hang', () => hung.seen() >= 32);
  for (let turn = 0; turn < 5; turn += 1) {
    await source.send();
    await host.delivered(source, 'stuck');
    expect(hung.open()).toBeLessThanOrEqual(64);
  }
  await unharmed();
});
