import { connect } from 'node:net';
import { once } from 'node:events';
import { encode } from '@msgpack/msgpack';
import { expect, test } from 'vitest';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, flow, http, ruby, setField, shared } from './pipelines.js';

const host = await aggregatorForFile();
// The back-reference defeats Ruby's cache of matches.
const runaway = filters(
  '<filter **>; @type grep; <exclude>; key bait; pattern /^b(a|a?)+\\1$/; </exclude>; </filter>',
);
const bait = { bait: `b${'a'.repeat(60)}!` };

function nested(depth: number): unknown {
  return Array.from({ length: depth }).reduce<unknown>((inner) => [inner], 'core');
}

test('a runaway pattern is interrupted and its Flow paused, and the next edit delivers what was held', async () => {
  const neighbour = await host.tenant('neighbour');
  const source = await host.tenant('runaway', { filters: runaway });
  await source.send(2);
  await host.delivered(source, 'runaway');
  await source.send(3, bait);
  const { message } = await host.flowWhere('flow:runaway:logs', ({ state }) => state === 'paused');
  expect(message).toBe('the filters spent more than 1 s on one record');
  await source.send(3, bait);
  await neighbour.send(3);
  expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);

  await host.tenant('runaway');
  expect(await host.delivered(source, 'runaway')).toEqual(intact);
  expect(host.log.match(/flow is paused id="flow:runaway:logs"/g)).toHaveLength(1);
});

test.for([
  ['fallback', true, 'fallback'],
  ['no-fallback', false, 'paused'],
] as const)(
  'after an edit that stalls, the version before takes over if it may: %s',
  async ([name, may, state]) => {
    const source = await host.tenant(name, {
      filters: filters(setField('version', 'good'), { trusted: true }),
    });
    await source.send();
    await host.delivered(source, name);
    await host.tenant(name, { filters: ruby('sleep'), ...(!may && { fallback: false }) });
    await source.send(3);
    await host.flowWhere(`flow:${name}:logs`, (report) => report.state === state);
    if (may) await host.delivered(source, name);
    expect(host.records(name).map(({ version }) => version)).toEqual(Array(may ? 4 : 1).fill('good'));
  },
);

test('heavy filters on a large chunk are left alone', async () => {
  const cpu = 'Process.clock_gettime(Process::CLOCK_THREAD_CPUTIME_ID)';
  const source = await host.tenant('heavy', {
    filters: ruby(`(t = ${cpu}) && (nil while ${cpu} < t + 0.001)`),
  });
  await source.send();
  await host.delivered(source, 'heavy');
  await source.send(2500);
  expect(await host.delivered(source, 'heavy')).toEqual(intact);
  expect(host.log).not.toContain('flow is paused id="flow:heavy:logs"');
});

test('Ruby that exits pauses its Flow, and a record that overflows the stack is the only one rejected', async () => {
  const exiting = await host.tenant('exit', { filters: ruby('exit') });
  await exiting.send();
  expect((await host.flowWhere('flow:exit:logs', ({ state }) => state === 'paused')).message).toMatch(
    /SystemExit/,
  );

  await host.tenant('stack', { filters: ruby('record["seq"] == 2 ? raise(SystemStackError) : 1') });
  await host.source('stack').send(3);
  await host.until('the others', () => host.records('stack').length === 2);
  expect(host.records('stack').map(({ seq }) => seq)).toEqual([1, 3]);
});

test("a tenant's record that stalls a shared Flow holds back only that namespace", async () => {
  const rules = [{ exclude: false, namespaces: ['guilty', 'innocent'] }];
  const outputs = { sink: http(host.url('shared')) };
  await host.deploy(shared('clusterflow:logging:all', outputs, { rules, filters: runaway }));
  const [guilty, innocent] = [host.source('guilty'), host.source('innocent')];
  await guilty.send(2, bait);
  const report = await host.flowWhere('clusterflow:logging:all', ({ waiting }) => waiting);
  expect(report).toMatchObject({ state: 'running', waiting: expect.stringContaining('namespace "guilty"') });
  await innocent.send(3);
  expect(await host.delivered(innocent, 'shared')).toEqual(intact);
  const harmless = host.source('guilty');
  await harmless.send(3);
  await host.delivered(harmless, 'shared');
  await host.deploy(flow('guilty', {}, { rules: [] }));
  await host.flowWhere('flow:guilty:logs', ({ behind }) =>
    behind?.cause.includes("an administrator's filters"),
  );

  await host.deploy(shared('clusterflow:logging:all', outputs, { rules }));
  expect(await host.delivered(guilty, 'shared')).toMatchObject({ duplicated: 0 });
});

test('a record whose time is no time arrives all the same', async () => {
  await host.tenant('timeless');
  const record = { kubernetes: { namespace_name: 'timeless' } };
  const socket = connect(host.port, '127.0.0.1');
  socket.write(encode(['tag', ['noon', null, -1, 1.5].map((time) => [time, record]), { chunk: 'one' }]));
  await once(socket, 'data');
  socket.destroy();
  await host.until('the records', () => host.records('timeless').length >= 4);
  expect(host.records('timeless')).toEqual(Array(4).fill(record));
});

test('no record, however deep, large or badly encoded, harms those that came with it', async () => {
  await host.tenant('odd', { filters: ruby('record["grow"] ? [record, record, 2**80] : 1') });
  await host.tenant('plain');
  await host.deploy(
    shared('clusterflow:logging:any', { sink: http(host.url('any')) }, { rules: [{ exclude: false }] }),
  );
  const kubernetes = { namespace_name: 'odd' };
  const plain = { kubernetes: { namespace_name: 'plain' } };
  const records = [
    { kubernetes, deep: nested(300) },
    { kubernetes, large: 'x'.repeat(5_000_000) },
    { kubernetes, bytes: Uint8Array.of(0xff, 0xfe) },
    { kubernetes, grow: true },
    { kubernetes: 'text' },
    { kubernetes: { namespace_name: ['plain'], labels: 7 } },
    { node: 'no metadata' },
    'no record',
  ].flatMap((record) => [record, plain]);
  const packed = Buffer.concat(records.map((record) => encode([1, record], { maxDepth: 1000 })));
  const socket = connect(host.port, '127.0.0.1');
  socket.write(encode(['tag', packed, { chunk: 'one' }]));
  await once(socket, 'data');
  socket.destroy();

  await host.until('the plain records', () => host.records('plain').length >= 8);
  expect(host.records('plain')).toEqual(Array(8).fill(plain));
  await host.until('the record with no metadata', () => host.records('any').some(({ node }) => node));
  await host.until('the odd records', () =>
    ['deep', 'large', 'grow'].every((key) => host.records('odd').some((one) => key in one)),
  );
  expect(JSON.stringify(host.records('odd').find(({ deep }) => deep))).toContain('[nested too deeply]');
  expect(
    host.records('odd').every((one) => JSON.stringify(one['kubernetes']) === JSON.stringify(kubernetes)),
  ).toBe(true);
});
