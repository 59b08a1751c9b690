import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { isLongRun } from '../../support/long.js';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { faulty, flow, http, output, quickBuffer, slowBuffer } from './pipelines.js';

const host = await aggregatorForFile();
/** Two of these do not fit in one chunk. */
const large = { padding: 'x'.repeat(4096) };
const smallChunks = 'chunk_limit_size 8k; flush_thread_burst_interval 0';

test.concurrent.for(['file', 'memory'])(
  'a %s chunk that fills up just as it is due is delivered once',
  async (type) => {
    const buffer = `${quickBuffer.replace('file', type)}; ${smallChunks}`;
    await host.deploy(flow(type, { sink: faulty(host.url(type), 'slow_disk', buffer) }));
    const source = host.source(type);
    await source.send();
    await host.delivered(source, type);
    for (let sent = 0; sent < 60; sent += 1) await source.send(1, large);
    expect(await host.delivered(source, type)).toEqual(intact);
  },
);

// Files are counted anew every tick, and only some of these have that happen in the middle of a write.
const sizes = isLongRun ? Array.from({ length: 60 }, (_, index) => index + 1) : [1, 3, 25];

test.concurrent.for(sizes)(
  'batches of %i records are delivered once when the budget refuses their next chunk',
  async (size) => {
    const name = `refused-${size}`;
    const owner = { namespace: name, uid: name, budget: { bytes: 1e7, files: 12 } };
    const sink = http(host.url(name), `${slowBuffer}; ${smallChunks}`);
    host.sink.answer(`/${name}`, 503);
    await host.deploy(flow(name, { sink }, { owner }));
    const source = host.source(name);
    for (let sent = 0; sent < 20; sent += size) await source.send(size, large);
    await host.slotFailing(name, /503/);
    host.sink.answer(`/${name}`, 200);
    // The last chunk would wait for an hour.
    await host.until('every record', () => {
      host.keepFlushing();
      return source.tally(host.records(name)).lost === 0;
    });
    await host.until(
      'the chunks to go',
      () => !host.filesOnDisk().some((file) => file.includes(`:${name}:`)),
    );
    expect(source.tally(host.records(name))).toEqual(intact);
  },
);

function incompressible(length: number): string {
  return createHash('shake256', { outputLength: length }).digest('base64').slice(0, length);
}

test.concurrent.for([
  ['http', '@type file'],
  ['http', '@type memory'],
  ['http', '@type file; compress gzip'],
  ['http', '@type file; chunk_limit_records 2'],
  ['unformatted', '@type file'],
  ['unformatted', '@type file; compress gzip'],
] as const)('batches larger than a chunk arrive whole and in order: %s, %s', async ([type, kind]) => {
  const name = `${type}${kind}`.replaceAll(/\W+/g, '-');
  const buffer = `${quickBuffer.replace('@type file', kind)}; ${smallChunks}`;
  const sink = output(`@type ${type}; endpoint ${host.url(name)}; <buffer>; ${buffer}; </buffer>`);
  await host.deploy(flow(name, { sink }));
  const kubernetes = { namespace_name: name };
  await host.client.send('mixed', [{ kubernetes, seq: -1 }]);
  await host.until('the Output to run', () => host.records(name).length);

  // Some of these fill a chunk, and others overflow one.
  const lengths = [3900, 3900, 3000, 3000, 3900, 3900, 100, 20_000, 5000, 5000, 2800, 100, 7800, 10];
  const expected = [-1];
  for (const turn of lengths.keys()) {
    const records = [...lengths.slice(turn), ...lengths.slice(0, turn)].map((length, index) => ({
      kubernetes,
      seq: turn * 100 + index,
      padding: incompressible(length),
    }));
    await host.client.send('mixed', records);
    expected.push(...records.map(({ seq }) => seq));
  }
  await host.until('every record', () => host.records(name).length >= expected.length);
  expect(host.records(name).map(({ seq }) => seq)).toEqual(expected);
  expect((await host.report()).flows[`flow:${name}:logs`]?.dropping).toBeUndefined();
});
