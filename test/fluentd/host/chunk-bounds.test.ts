import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { isLongRun } from '../../support/long.js';
import { type Aggregator, intact } from './aggregator.js';
import {
  flood,
  leaveChunk,
  mebibyte,
  neighbourOf,
  peakMemory,
  smallPod,
  TallySink,
  usualMemory,
} from './bounds.js';
import { aggregatorForTest } from './fixtures.js';
import { flow, http, output, quickBuffer, shared, slowBuffer } from './pipelines.js';

function chunksOf(host: Aggregator, namespace: string): string[] {
  return host
    .filesOnDisk()
    .filter((name) => name.startsWith(`flow:${namespace}:`) && name.endsWith('.buffer'));
}

function replayed(host: Aggregator): Promise<unknown> {
  return host.until('replay to end', () => !host.filesOnDisk().some((name) => name.endsWith('.hold')));
}

function allArrive(host: Aggregator, sink: TallySink, count: number): Promise<unknown> {
  return host.until('every record', () => {
    host.keepFlushing();
    return sink.numbers.size === count;
  });
}

test("memory buffers, implied ones and an administrator's survive kill -9", async () => {
  const host = await aggregatorForTest();
  const outputs = {
    memory: http(host.url('memory'), '@type memory; flush_interval 1h'),
    implied: output(`@type http; endpoint ${host.url('implied')}`),
    trusted: http(host.url('trusted'), '@type memory; path /nowhere; flush_interval 1h', '', {
      trusted: true,
    }),
  };
  await host.deploy(...Object.entries(outputs).map(([name, sink]) => flow(name, { sink })));
  await host.start();
  const sources = Object.keys(outputs).map((name) => [name, host.source(name)] as const);
  for (const [, source] of sources) await source.send(3);
  await replayed(host);
  for (const [name] of sources) expect(chunksOf(host, name)).toHaveLength(1);
  await host.stop('SIGKILL');
  await host.start();
  for (const [name, source] of sources) expect(await host.delivered(source, name)).toEqual(intact);
});

test.for([
  ['the default buffer', 'timekey 1h; timekey_wait 1h', mebibyte],
  ['a larger limit', 'timekey 1h; chunk_limit_size 256m', mebibyte],
  ['a smaller limit', 'timekey 1h; chunk_limit_size 300k', 300 * 1024],
  ['compression', 'timekey 1h; compress gzip', mebibyte],
] as const)("chunks follow the pod's memory, with %s", async ([, buffer, most]) => {
  const host = await (await aggregatorForTest({ env: smallPod })).start();
  const sink = await TallySink.start();
  const body = `@type http; endpoint ${sink.url}; <buffer time>; @type file; ${buffer}; </buffer>`;
  await host.deploy(flow('busy', { sink: output(body) }));
  const source = host.source('busy');
  await flood(source, 4 * mebibyte);
  await allArrive(host, sink, source.acknowledged);
  expect(Math.max(...sink.sizes)).toBeLessThanOrEqual(most);
  expect(Math.max(...sink.sizes)).toBeGreaterThan(most / 2);
  expect(sink.received).toBe(source.acknowledged);
});

test.for([
  ['within one time key', 295e6, 200],
  ...(isLongRun ? ([['in an outage', 316e6, 503]] as const) : []),
] as const)('300 MB %s fit the default memory', { timeout: 400_000 }, async ([, bytes, status]) => {
  const host = await (await aggregatorForTest()).start();
  const unharmed = await neighbourOf(host);
  const sink = await TallySink.start();
  sink.status = status;
  const buffer = '@type file; timekey 1h; retry_forever true; retry_max_interval 1';
  await host.deploy(
    flow('busy', { sink: output(`@type http; endpoint ${sink.url}; <buffer time>; ${buffer}; </buffer>`) }),
  );
  const source = host.source('busy');
  await flood(source, bytes);
  sink.status = 200;
  await allArrive(host, sink, source.acknowledged);
  await unharmed();
  expect(peakMemory(host)).toBeLessThan(usualMemory);
});

test.runIf(isLongRun)(
  'six Flows that share a dead Output with a memory buffer fit the default memory',
  { timeout: 400_000 },
  async () => {
    const host = await (await aggregatorForTest()).start();
    const unharmed = await neighbourOf(host);
    const sink = await TallySink.start();
    sink.status = 503;
    const stage = http(sink.url, `${quickBuffer.replace('file', 'memory')}; total_limit_size 64m`);
    await host.deploy(
      ...[1, 2, 3, 4, 5, 6].map((index) => flow('dead', { sink: stage }, { name: `logs${index}` })),
    );
    const source = host.source('dead');
    await flood(source, 60e6);
    sink.status = 200;
    await host.until('every copy', () => sink.received >= 6 * source.acknowledged);
    await unharmed();
    expect(peakMemory(host)).toBeLessThan(usualMemory);
  },
);

const padding = 'x'.repeat(4000);
const line = (seq: number): Buffer => Buffer.from(`${JSON.stringify({ seq, padding })}\n`);
const packed = (seq: number): Uint8Array => encode([1, { seq, padding }]);

test.for([
  ['lines', 'http', '', line, 256],
  ['MessagePack', 'unformatted', '', packed, isLongRun ? 256 : 20],
  ['gzip', 'http', 'compress gzip', (seq: number) => gzipSync(line(seq)), isLongRun ? 256 : 20],
] as const)(
  'a large chunk from an earlier release arrives in parts: %s',
  async ([, type, more, record, size]) => {
    const host = await aggregatorForTest();
    const sink = await TallySink.start();
    const count = Math.floor((size * mebibyte) / 4030);
    leaveChunk(host, 'old', Buffer.concat(Array.from({ length: count }, (_, seq) => record(seq))), count);
    await host.deploy(
      flow('old', {
        sink: output(`@type ${type}; endpoint ${sink.url}; <buffer>; ${quickBuffer}; ${more}; </buffer>`),
      }),
    );
    await host.start();
    const unharmed = await neighbourOf(host);
    await host.until(
      'the chunks to go',
      () => sink.numbers.size === count && chunksOf(host, 'old').length === 0,
    );
    expect([...sink.numbers].every((seq, index) => seq === index)).toBe(true);
    expect(sink.received).toBe(count);
    // MessagePack is a little shorter than the JSON that is made of it.
    expect(Math.max(...sink.sizes)).toBeLessThan(8.1 * mebibyte);
    expect((await host.report()).flows['flow:old:logs']?.dropping).toBeUndefined();
    await unharmed();
    expect(peakMemory(host)).toBeLessThan(usualMemory);
  },
);

test('a large chunk whose records cannot be told apart arrives whole', async () => {
  const host = await aggregatorForTest({ env: smallPod });
  const text = 'two\nlines'.repeat(2 * mebibyte);
  leaveChunk(host, 'old', Buffer.from(text), 100);
  const format = '<format>; @type single_value; add_newline false; </format>';
  await host.deploy(flow('old', { sink: http(host.url('old'), quickBuffer, format) }));
  await host.start();
  await host.until('the chunk', () => host.sink.requests('/old').length);
  expect(host.sink.requests('/old').map(({ body }) => body === text)).toEqual([true]);
});

test('a record of 16 MiB arrives in a chunk of its own, and a much larger one is reported', async () => {
  const host = await (await aggregatorForTest()).start();
  const unharmed = await neighbourOf(host);
  const source = await host.tenant('large');
  await source.send();
  await host.delivered(source, 'large');
  const kubernetes = { namespace_name: 'large' };
  const lengths = [1, 16 * mebibyte, 2];
  await host.client.send(
    'tag',
    lengths.map((length) => ({ kubernetes, message: 'x'.repeat(length) })),
  );
  await host.until('the records', () => host.sink.requests('/large').length === 4);
  expect(
    host
      .records('large')
      .slice(1)
      .map(({ message }) => String(message).length),
  ).toEqual(lengths);
  expect(peakMemory(host)).toBeLessThan(usualMemory);

  await host.source('large').send(1, { message: 'x'.repeat(18 * mebibyte) });
  await host.flowWhere('flow:large:logs', ({ dropping }) => dropping?.includes('larger than 16 MiB'));
  await unharmed();
});

test("a ClusterOutput's keys keep few files open, also while its destination is down", async () => {
  const host = await (await aggregatorForTest({ env: smallPod })).start();
  const unharmed = await neighbourOf(host);
  const sink = await TallySink.start();
  const stage = output(`@type http; endpoint ${sink.url}; <buffer seq>; ${slowBuffer}; </buffer>`, {
    trusted: true,
  });
  await host.deploy(shared('all', { sink: stage }, { rules: [{ exclude: false, namespaces: ['keys'] }] }));
  const source = host.source('keys');
  for (let sent = 50; sent <= 300; sent += 50) {
    await source.send(50);
    await host.until('all but the newest', () => sink.numbers.size === Math.max(0, sent - 128));
  }
  expect(sink.numbers.has(1)).toBe(true);

  sink.status = 503;
  for (let batch = 0; batch < 12; batch += 1) await source.send(50);
  expect(readdirSync(`/proc/${host.pid}/fd`).length).toBeLessThan(2 * 256 + 100);
  sink.status = 200;
  await allArrive(host, sink, source.acknowledged);
  expect(sink.received).toBe(source.acknowledged);
  await unharmed();
});
