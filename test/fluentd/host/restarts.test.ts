import { once } from 'node:events';
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { encode } from '@msgpack/msgpack';
import { expect, onTestFinished, test } from 'vitest';
import { intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { defaultBudget, faulty, flow, http, slotId, slowBuffer } from './pipelines.js';

const memoryBuffer = slowBuffer.replace('file', 'memory');

test('what was held or buffered survives kill -9 and a torn write, and belongs to the uid of its namespace', async () => {
  const host = await aggregatorForTest();
  const names = ['invalid', 'buffered', 'unstarted', 'reborn', 'renamed'];
  await host.deploy(
    flow('invalid', {}, { filters: null }),
    flow('buffered', { sink: http(host.url('buffered'), slowBuffer) }),
    flow('unstarted', { typo: null }),
    flow('reborn', { sink: http(host.url('reborn-old'), slowBuffer), held: null }),
    flow('renamed', { old: http(host.url('renamed'), slowBuffer) }),
  );
  await host.start();
  const sources = names.map((name) => host.source(name));
  for (const source of sources) await source.send(3);
  const count = (ending: string): number => host.filesOnDisk().filter((name) => name.endsWith(ending)).length;
  await host.until('replay to end', () => count('.buffer') === 3 && count('.hold') === 3);
  await host.routed();
  await host.stop('SIGKILL');
  for (const name of host.filesOnDisk().filter((one) => one.endsWith('.hold'))) {
    appendFileSync(join(host.buffers, name), Buffer.from('000000030000ffff0000000100000000007461', 'hex'));
  }

  const owner = { namespace: 'reborn', uid: 'another', budget: defaultBudget };
  await host.deploy(
    ...['invalid', 'unstarted'].map((name) => flow(name, { sink: http(host.url(name)) })),
    flow('reborn', { sink: http(host.url('reborn')), held: http(host.url('reborn')) }, { owner }),
    flow('renamed', { sink: http(host.url('renamed-new')) }),
  );
  await host.start();
  const reborn = host.source('reborn');
  await reborn.send();
  for (const [index, source] of sources.entries()) {
    const name = names[index] === 'reborn' ? 'reborn-old' : `${names[index]}`;
    expect(await host.delivered(source, name)).toEqual(intact);
  }
  await host.until('both Outputs', () => host.records('reborn').length >= 2);
  expect(host.records('reborn').map(({ source }) => source)).toEqual([reborn.id, reborn.id]);
  expect(host.records('renamed-new')).toEqual([]);
});

test('a held batch that was damaged on disk is reported, and those after it are delivered', async () => {
  const host = await aggregatorForTest();
  await host.deploy(flow('damaged', {}, { filters: null }));
  await host.start();
  const source = host.source('damaged');
  for (const message of ['first', 'second', 'third']) await source.send(1, { message });
  await host.routed();
  const path = join(host.buffers, host.filesOnDisk().find((name) => name.endsWith('.hold')) ?? '');
  writeFileSync(path, readFileSync(path, 'latin1').replace('second', 'sekond'), 'latin1');

  await host.deploy(flow('damaged', { sink: http(host.url('damaged')) }));
  await host.flowWhere('flow:damaged:logs', ({ dropping }) => dropping?.includes('damaged'));
  await host.until('the other records', () => host.records('damaged').length >= 2);
  expect(host.records('damaged').map(({ message }) => message)).toEqual(['first', 'third']);
});

test('SIGUSR1 flushes every Output, and SIGTERM loses nothing and waits for no dead destination', async () => {
  const host = await aggregatorForTest({ settings: 'flush_for 3' });
  host.sink.answer('/dead', 'hang');
  await host.deploy(
    flow('file', { sink: http(host.url('file'), slowBuffer) }),
    flow('memory', { sink: http(host.url('memory'), memoryBuffer) }),
    flow('dead', { sink: http(host.url('dead'), memoryBuffer), starting: faulty('none', 'hang_in_start') }),
  );
  await host.start();
  const [file, memory, dead] = [host.source('file'), host.source('memory'), host.source('dead')];
  for (const source of [file, memory, dead]) await source.send(3);
  await host.routed();
  await host.until(
    'replay to end',
    () => host.filesOnDisk().filter((name) => name.endsWith('.hold')).length === 1,
  );
  process.kill(host.pid, 'SIGUSR1');
  await host.delivered(file, 'file');
  await host.delivered(memory, 'memory');
  await host.until('a flush that hangs', () => host.sink.requests('/dead').length);

  for (const source of [file, memory, dead]) await source.send(3);
  await host.stop();
  expect(memory.tally(host.records('memory'))).toEqual(intact);
  expect(host.filesOnDisk()).toContainEqual(
    expect.stringMatching(`^${slotId('file')}\\.b[0-9a-f]{32}\\.buffer$`),
  );

  host.sink.answer('/dead', 200);
  await host.start();
  expect(await host.delivered(file, 'file')).toEqual(intact);
  expect(await host.delivered(dead, 'dead')).toEqual(intact);
});

test("kube-logging's chunks are adopted, from either layout, and raising or lowering workers strands nothing", async () => {
  const host = await aggregatorForTest({ workers: 2 });
  const leave = (prefix: string, suffix: string, name: string): void => {
    const path = join(host.buffers, `${prefix}.q${'a'.repeat(31)}${name.length}.${suffix}`);
    mkdirSync(join(path, '..'), { recursive: true });
    writeFileSync(path, `${JSON.stringify({ name })}\n`);
    writeFileSync(`${path}.meta`, encode({ id: name.padEnd(16), s: 1, c: 1, m: 1 }));
  };
  leave(slotId('old'), 'buffer', 'flat');
  leave(`worker3/${slotId('old')}/buffer/buffer`, 'log', 'nested');
  leave(slotId('unknown'), 'buffer', 'alone');
  await host.tenant('old');
  await host.start();
  await host.until('both chunks', () => host.records('old').length === 2);
  expect(host.records('old').map(({ name }) => name)).toEqual(expect.arrayContaining(['flat', 'nested']));

  const names = ['both', 'other', 'third', 'fourth'];
  const sources = names.map((name) => host.source(name));
  const outputs = (name: string, buffer?: string) => ({ sink: http(host.url(name), buffer) });
  await host.deploy(...names.map((name) => flow(name, { ...outputs(name, slowBuffer), held: null })));
  for (const source of sources) await source.send();
  await host.until('buffers in both workers', () =>
    [0, 1].every((worker) => host.filesOnDisk().some((name) => name.startsWith(`worker${worker}/flow:`))),
  );
  await host.stop();
  host.options = {};
  await host.deploy(
    ...names.map((name) => flow(name, { ...outputs(name), held: http(host.url(`${name}-held`)) })),
  );
  await host.start();
  for (const [index, source] of sources.entries()) {
    for (const path of [`${names[index]}`, `${names[index]}-held`])
      expect(await host.delivered(source, path)).toEqual(intact);
  }
  expect(host.filesOnDisk()).toContainEqual(expect.stringContaining(slotId('unknown')));
});

test('nothing is accepted before every shard has loaded, and the report follows changes behind its token', async () => {
  const host = await aggregatorForTest();
  const source = await host.tenant('early');
  rmSync(join(host.dir, 'shards/01.json.gz'));
  host.launch();
  const sent = source.send(2);
  await host.until('the complaint', () => host.log.includes('shard cannot be read'));
  expect([(await host.get('/ready')).status, source.acknowledged]).toEqual([503, 0]);
  host.writeShard(1, {});
  await sent;
  expect(await host.delivered(source, 'early')).toEqual(intact);
  await host.slotIn('ok', 'early');

  expect((await host.get('/ready', '')).status).toBe(200);
  expect((await host.get('/report', 'wrong')).status).toBe(401);
  const { epoch, cursor, full } = await host.report();
  expect(full).toBe(true);
  const waiting = host.report(`?epoch=${epoch}&cursor=${cursor}&wait=60`);
  host.writeShard(0, {});
  expect(await waiting).toMatchObject({ full: false, flows: { 'flow:early:logs': null } });

  writeFileSync(join(host.dir, 'token'), 'rotated\n');
  expect([(await host.get('/report')).status, (await host.get('/report', 'rotated')).status]).toEqual([
    401, 200,
  ]);
});

test('a report port that is taken on IPv4 alone is named, and used once it is free', async () => {
  const host = await aggregatorForTest();
  const other = createServer().listen(host.reportPort, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const source = await host.tenant('team');
  host.launch();
  await host.until('the cause', () => new RegExp(`EADDRINUSE.*:${host.reportPort}`).test(host.log));

  other.close();
  await host.until('readiness', async () => (await host.get('/ready')).ok);
  await source.send();
  expect(await host.delivered(source, 'team')).toEqual(intact);
});
