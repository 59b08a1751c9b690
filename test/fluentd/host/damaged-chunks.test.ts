import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { encode } from '@msgpack/msgpack';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import { Aggregator, intact } from './aggregator.js';
import { leaveChunk, neighbourOf } from './bounds.js';
import { aggregatorForTest } from './fixtures.js';
import { flow, output, quickBuffer, slowBuffer } from './pipelines.js';

const port = await freePort();
const host = await Aggregator.create({
  settings: 'metrics true',
  config: `<source>; @type prometheus; bind 127.0.0.1; port ${port}; </source>`,
});

const record = (seq: number): object => ({ seq, message: 'a "quoted} line\n'.repeat(5) });
const json = (ending: string) => (seq: number) => Buffer.from(JSON.stringify(record(seq)) + ending);
const joined = '<format>; @type json; add_newline false; </format>';
const formats = {
  lines: ['@type http', '', json('\n')],
  array: ['@type http; json_array true', '', json('\n,')],
  objects: [`@type http; json_array true; ${joined}`, '', json(',')],
  packed: ['@type unformatted', '', (seq: number) => encode([1, record(seq)])],
  gzip: ['@type http', 'compress gzip', (seq: number) => gzipSync(json('\n')(seq))],
} as const;

function cutShort(path: string): void {
  writeFileSync(path, readFileSync(path).subarray(0, -30));
}

/** Each with how many of ten records arrive, and how many are counted as lost. */
const damages = {
  'empty-meta': [(path: string) => writeFileSync(`${path}.meta`, ''), 10, 0],
  'corrupt-meta': [(path: string) => writeFileSync(`${path}.meta`, 'no metadata at all'), 10, 0],
  'no-meta': [(path: string) => rmSync(`${path}.meta`), 10, 0],
  'cut-short': [cutShort, 9, 1],
  'cut-early': [(path: string) => writeFileSync(path, readFileSync(path).subarray(0, 25)), 0, 10],
  // What a file system fills in for a block that it lost.
  zeroed: [
    (path: string) =>
      writeFileSync(path, readFileSync(path).fill(0, statSync(path).size - 40, statSync(path).size - 4)),
    9,
    1,
  ],
  emptied: [(path: string) => writeFileSync(path, ''), 0, 10],
  'cut-without-meta': [(path: string) => [cutShort(path), writeFileSync(`${path}.meta`, '')], 9, 1],
  'torn-write': [
    (path: string) => writeFileSync(path, readFileSync(path).subarray(0, 25), { flag: 'a' }),
    10,
    0,
  ],
} as const;

const cases = Object.entries(formats).flatMap(([format, [plugin, more, write]]) =>
  // MessagePack's strings may have any byte.
  Object.entries(damages)
    .filter(([damage]) => damage !== 'zeroed' || format !== 'packed')
    .map(([damage, [harm, arriving, lost]]) => {
      const name = `${format}-${damage}`;
      harm(leaveChunk(host, name, Buffer.concat(Array.from({ length: 10 }, (_, seq) => write(seq))), 10));
      const sink = output(
        `${plugin}; endpoint ${host.url(name)}; <buffer>; ${quickBuffer}; ${more}; </buffer>`,
      );
      return { name, arriving, lost, pipeline: flow(name, { sink }) };
    }),
);

beforeAll(async () => {
  await host.deploy(...cases.map(({ pipeline }) => pipeline));
  await host.start();
});
afterAll(() => host.dispose());

async function damaged(name: string): Promise<number> {
  const page = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  const line = page.split('\n').find((one) => one.includes(`"${name}"`) && one.includes('reason="damaged"'));
  return Number(line?.split(' ').at(-1) ?? 0);
}

test.for(cases)(
  'a chunk delivers its whole records, and the rest is counted: $name',
  async ({ name, arriving, lost }) => {
    await host.until(
      'the chunk to go',
      () => !host.filesOnDisk().some((file) => file.startsWith(`flow:${name}:`)),
    );
    // An array's body can have line breaks.
    const bodies = host.sink.requests(`/${name}`).map(({ body }) => body);
    const texts = bodies.flatMap((body) => (body.startsWith('[') ? [body] : body.trimEnd().split('\n')));
    expect(texts.flatMap((text): unknown => JSON.parse(text))).toEqual(
      Array.from({ length: arriving }, (_, seq) => record(seq)),
    );
    await host.flowWhere(
      `flow:${name}:logs`,
      ({ dropping }) => Boolean(dropping?.includes('damaged')) === lost > 0,
    );
    expect(await damaged(name)).toBe(lost);
    const isSetAside = host.filesOnDisk().some((file) => file.startsWith(`bulkhead/damaged/flow:${name}:`));
    expect(isSetAside).toBe(lost > 0 && !name.endsWith('emptied'));
  },
);

test('a staged chunk whose .meta is gone gets its keys from its first record', async () => {
  const own = await (await aggregatorForTest()).start();
  const buffer = `<buffer tag,time,where>; ${slowBuffer}; timekey 1h; timekey_wait 1h; </buffer>`;
  await own.deploy(flow('keyed', { sink: output(`@type http; endpoint ${own.url('${where}')}; ${buffer}`) }));
  const source = own.source('keyed');
  await source.send(1000, { where: 'there' });
  await own.until('replay to end', () => !own.filesOnDisk().some((name) => name.endsWith('.hold')));
  await own.stop('SIGKILL');
  const metas = own.filesOnDisk().filter((name) => name.endsWith('.meta'));
  expect(metas).not.toEqual([]);
  for (const name of metas) writeFileSync(join(own.buffers, name), '');
  await own.start();
  const unharmed = await neighbourOf(own);
  expect(await own.delivered(source, 'there')).toEqual(intact);
  await unharmed();
});
