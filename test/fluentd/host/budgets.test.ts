import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import type { LogSource } from '../../support/log-source.js';
import { smallVolume } from '../../support/small-volume.js';
import { type Aggregator, intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { connected, kilobyte, owner } from './load.js';
import { faulty, flow, http, shared } from './pipelines.js';

const mebibyte = 2 ** 20;

async function onSmallVolume(mebibytes: number): Promise<Aggregator> {
  return aggregatorForTest({ buffers: await smallVolume(mebibytes) });
}

/** In chunks of about 120 kB. */
async function sendChunks(source: LogSource, chunks: number): Promise<void> {
  for (let chunk = 0; chunk < chunks; chunk += 1) await source.send(100, kilobyte);
}

function bytesOnDisk(host: Aggregator): number {
  const sizes = host
    .filesOnDisk()
    .map((name) => statSync(join(host.buffers, name), { throwIfNoEntry: false })?.size);
  return sizes.reduce<number>((sum, size = 0) => sum + size, 0);
}

test('on a small volume only the namespace past its share loses records, and a full one acknowledges nothing that it cannot keep', async () => {
  const host = await onSmallVolume(8);
  await host.deploy(flow('large', { sink: null }), flow('small', { sink: null }));
  const healthy = await host.tenant('healthy');
  await host.start();
  const [large, modest] = [host.source('large'), host.source('small')];
  for (const source of [healthy, modest]) await source.send();
  await sendChunks(large, 100);
  await host.flowWhere('flow:large:logs', ({ dropping }) => dropping?.includes('fair share'));
  await sendChunks(modest, 15);
  await healthy.send(10, kilobyte);
  expect(await host.delivered(healthy, 'healthy')).toEqual(intact);
  expect((await host.get('/ready')).status).toBe(200);
  await host.deploy(...['large', 'small'].map((name) => flow(name, { sink: http(host.url(name)) })));
  expect((await host.delivered(modest, 'small')).foreign).toBe(0);
  await host.until(
    'the holds to drain',
    () => !host.filesOnDisk().some((name) => /\.(hold|buffer)$/.test(name)),
  );

  const filler = join(host.buffers, 'filler');
  expect(() => writeFileSync(filler, Buffer.alloc(9 * mebibyte))).toThrow('ENOSPC');
  const sent = healthy.send(100, kilobyte);
  await host.until('a refusal', () => host.log.includes('No space left'));
  rmSync(filler);
  await sent;
  expect(await host.delivered(healthy, 'healthy')).toEqual(intact);
});

test("one tenant that fills the volume through a ClusterFlow's outage costs its neighbour nothing", async () => {
  const host = await onSmallVolume(16);
  host.sink.answer('/all', 503);
  await host.deploy(
    shared('clusterflow:logging:all', { sink: http(host.url('all')) }, { rules: [{ exclude: false }] }),
  );
  await host.start();
  const neighbour = connected(host, 'neighbour').start(20);
  await host.until('the neighbour', () => neighbour.acknowledged > 0);
  await sendChunks(host.source('flood'), 250);
  await host.until('the flood to be named', async () =>
    /flood.*fair share/.test(JSON.stringify(await host.report())),
  );
  await neighbour.stop();
  await sendChunks(neighbour, 5);
  host.sink.answer('/all', 200);
  await host.delivered(neighbour, 'all');
  expect(JSON.stringify(await host.report())).not.toContain('neighbour');
});

test('when nobody is past a fair share, the collectors wait and nothing is dropped', async () => {
  const host = await onSmallVolume(16);
  const names = ['a', 'b', 'c'];
  await host.deploy(...names.map((name) => flow(name, { sink: null })));
  await host.start();
  const sources = names.map((name) => host.source(name));
  // With the whole volume in inboxes, the records have least room to move on.
  const cell = host.processes().get('cell 0')!;
  process.kill(cell, 'SIGSTOP');
  const sending = (async () => {
    for (let chunk = 0; chunk < 60; chunk += 1)
      for (const source of sources) await source.send(100, kilobyte);
  })();
  await host.until('a refusal', () => host.log.includes('the buffer volume is nearly full'));
  expect(sources.map(({ acknowledged }) => acknowledged < 6000)).toEqual([true, true, true]);
  process.kill(cell, 'SIGCONT');
  await host.deploy(...names.map((name) => flow(name, { sink: http(host.url(name)) })));
  await sending;
  expect(JSON.stringify(await host.report())).not.toContain('dropping');
  for (const [at, source] of sources.entries()) await host.delivered(source, names[at] ?? '');
});

test("a volume with a limit of its own, such as an emptyDir's, stays below it", async () => {
  const host = await aggregatorForTest({ settings: 'volume_limit 20m' });
  await host.deploy(flow('large', { sink: null }));
  const neighbour = await host.tenant('neighbour');
  await host.start();
  await neighbour.send();
  let most = 0;
  const source = host.source('large');
  for (let round = 0; round < 40; round += 1) {
    await sendChunks(source, 10);
    most = Math.max(most, bytesOnDisk(host));
  }
  await host.flowWhere('flow:large:logs', ({ dropping }) => dropping?.includes('fair share'));
  await neighbour.send(3);
  expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);
  expect(most).toBeGreaterThan(5 * mebibyte);
  expect(most).toBeLessThan(20 * mebibyte);
});

test("in a ClusterFlow a budget is the source namespace's", async () => {
  const host = await (await aggregatorForTest()).start();
  const rules = [{ exclude: false }];
  await host.deploy(
    shared('clusterflow:logging:all', { sink: null }, { rules }),
    flow('over', {}, { rules: [], owner: owner('over', { bytes: mebibyte }) }),
  );
  const [over, neighbour] = [host.source('over'), host.source('neighbour')];
  for (const source of [over, neighbour]) await sendChunks(source, 30);
  const { dropping } = await host.flowWhere('clusterflow:logging:all', (report) => report.dropping);
  expect(dropping).toBe('namespace "over": the namespace is over its disk budget');

  await host.deploy(shared('clusterflow:logging:all', { sink: http(host.url('all')) }, { rules }));
  expect((await host.delivered(neighbour, 'all')).duplicated).toBe(0);
  await host.until('what fitted', () => over.tally(host.records('all')).lost < 2400);
});

test('a budget is whole with two workers, and its replay does not count twice', async () => {
  const host = await (await aggregatorForTest({ workers: 2 })).start();
  const limited = { owner: owner('team', { bytes: 20 * mebibyte }) };
  await host.deploy(flow('team', { sink: null }, limited));
  const source = host.source('team');
  await sendChunks(source, 110);
  host.sink.answer('/team', 503);
  await host.tenant('team', limited);
  await host.slotFailing('team', /503/);
  await sendChunks(source, 20);
  host.sink.answer('/team', 200);
  expect(await host.delivered(source, 'team')).toEqual(intact);
});

test("a dead Output's backlog does not stop what a healthy one can take", async () => {
  const host = await (await aggregatorForTest()).start();
  const limited = { owner: owner('team', { bytes: mebibyte }) };
  host.sink.answer('/dead', 503);
  await host.deploy(flow('team', { sink: http(host.url('dead')) }, limited));
  await host.source('team').send();
  await host.slotFailing('team', /503/);
  await sendChunks(host.source('team'), 20);
  await host.flowWhere('flow:team:logs', ({ dropping }) => dropping?.includes('budget'));

  await host.deploy(flow('team', { healthy: faulty(host.url('healthy')) }, limited));
  await host.routed();
  const later = host.source('team');
  for (let round = 0; round < 10; round += 1) {
    await sendChunks(later, 10);
    expect(await host.delivered(later, 'healthy')).toEqual(intact);
  }
});

test('an inbox that passes the budget drops what is new, after its Flow was told of the risk', async () => {
  const host = await (await aggregatorForTest()).start();
  const source = await host.tenant('slow', {
    owner: owner('slow', { bytes: 10 * mebibyte, bytesPerSecond: 100 }),
  });
  await sendChunks(source, 78);
  const warned = await host.flowWhere('flow:slow:logs', ({ behind }) => behind?.atRisk);
  expect(warned.dropping).toBeUndefined();
  await sendChunks(source, 40);
  await host.flowWhere(
    'flow:slow:logs',
    ({ dropping }) => dropping === 'the namespace is over its disk budget',
  );
  expect(bytesOnDisk(host)).toBeLessThan(10.5 * mebibyte);
});

test('what waits in an inbox is not given to a namespace that is made again under its name', async () => {
  const host = await (await aggregatorForTest()).start();
  const before = await host.tenant('reborn', { owner: owner('reborn', { bytesPerSecond: 100 }) });
  await sendChunks(before, 3);
  const again = { ...owner('reborn', {}), uid: 'another' };
  await host.deploy(flow('reborn', { sink: http(host.url('again')) }, { owner: again }));
  const after = host.source('reborn');
  await after.send();
  await host.delivered(after, 'again');
  await host.routed();
  expect(host.records('again')).toHaveLength(1);
});

test("what a deleted Flow still holds shows on its namespace's other Flows", async () => {
  const host = await (await aggregatorForTest()).start();
  await host.deploy(flow('team', {}, { name: 'old', filters: null }));
  const source = host.source('team');
  await source.send(3);
  await host.until('the hold', () => host.filesOnDisk().some((name) => /\/v1\/.*\.hold$/.test(name)));
  await host.remove('flow:team:old');
  await host.tenant('team');
  await host.flowWhere('flow:team:logs', ({ stranded }) => stranded?.['flow:team:old']?.includes('is gone'));

  await host.deploy(flow('team', { sink: http(host.url('old')) }, { name: 'old' }));
  expect(await host.delivered(source, 'old')).toEqual(intact);
  await host.flowWhere('flow:team:logs', ({ stranded }) => !stranded);
});

test("a hold is delivered with one copy of its folder's record, and reported with none", async () => {
  const host = await (await aggregatorForTest()).start();
  await host.deploy(flow('one', { sink: null }));
  const source = host.source('one');
  const emptyRecords = async (name: RegExp): Promise<void> => {
    await source.send(3);
    await host.routed();
    await host.stop();
    for (const path of host.filesOnDisk().filter((each) => name.test(each)))
      writeFileSync(join(host.buffers, path), '');
    await host.tenant('one');
    await host.start();
  };
  await emptyRecords(/record\.json$/);
  expect(await host.delivered(source, 'one')).toEqual(intact);

  await host.deploy(flow('one', { sink: null }));
  await emptyRecords(/record.*json$/);
  await host.flowWhere('flow:one:logs', ({ stranded }) =>
    Object.keys(stranded ?? {})[0]?.startsWith('unknown:'),
  );
});
