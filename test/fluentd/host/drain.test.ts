import * as fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { flow, http, slotId, slowBuffer } from './pipelines.js';

test('a drain delivers the buffers and holds of workers that are gone, however old, and succeeds only then', async () => {
  const aggregator = await aggregatorForTest({ workers: 2 });
  const buffering = (name: string) => flow(name, { sink: http(aggregator.url(name), slowBuffer) });
  await aggregator.deploy(buffering('buffered'), flow('held', {}, { filters: null }));
  await aggregator.start();
  const sources = [];
  for (const name of ['buffered', 'held']) {
    for (let count = 0; count < 8; count += 1)
      sources.push([await aggregator.sendOverNewConnection(name), name] as const);
  }
  await aggregator.routed();
  await aggregator.stop('SIGKILL');
  expect(aggregator.records('buffered')).toEqual([]);

  aggregator.options = { workers: 1, settings: 'hold_age 0.1' };
  const unfinished = await aggregator.drain(0);
  expect(unfinished.status).toBe(1);
  expect(unfinished.output).toMatch(/not done within 0 s; \d+ bytes are left, of /);
  expect(unfinished.output).toContain(`${slotId('buffered')}, flow:held:logs`);

  const draining = aggregator.drain();
  await aggregator.until('the buffers', () => aggregator.records('buffered').length === 8);
  await aggregator.deploy(
    flow('held', { sink: http(aggregator.url('held'), '@type memory; flush_interval 1h') }),
  );
  expect(await draining).toMatchObject({ status: 0 });
  for (const [source, name] of sources) expect(source.tally(aggregator.records(name))).toEqual(intact);
});

test('a drain keeps off a running replica, and gives way to one that comes back', async () => {
  const aggregator = await aggregatorForTest();
  aggregator.sink.answer('/team', 503);
  await aggregator.start();
  const source = await aggregator.tenant('team');
  await source.send(5);
  expect(await aggregator.drain()).toMatchObject({ status: 1, output: 'a replica is using the volume\n' });
  await aggregator.stop();

  const draining = aggregator.drain();
  await aggregator.until("the drain's Fluentd", async () => (await aggregator.get('/ready')).ok);
  aggregator.launch();
  expect(await draining).toMatchObject({
    status: 1,
    output: expect.stringContaining('a replica needs the volume'),
  });
  expect(aggregator.log).toContain('waiting for a drain');
  aggregator.sink.answer('/team', 200);
  expect(await aggregator.delivered(source, 'team')).toEqual(intact);
});

test("a drain also waits for an administrator's buffer on another volume", async () => {
  const aggregator = await aggregatorForTest();
  const buffer = `${slowBuffer}; path ${aggregator.dir}/elsewhere/own.*.buffer`;
  await aggregator.deploy(
    flow('team', { sink: http(aggregator.url('team'), buffer, '', { trusted: true }) }),
  );
  await aggregator.start();
  await aggregator.slotIn('ok', 'team');
  const source = aggregator.source('team');
  await source.send(5);
  await aggregator.until('a chunk', () => fs.readdirSync(join(aggregator.dir, 'elsewhere')).length > 0);
  await aggregator.stop();
  expect(await aggregator.drain(0)).toMatchObject({
    status: 1,
    output: expect.stringContaining('/elsewhere/own'),
  });
});

test('an empty volume is drained, and one with a chunk that Fluentd gave up on is not', async () => {
  const aggregator = await aggregatorForTest();
  fs.writeFileSync(join(aggregator.buffers, `sink.b${'a'.repeat(32)}.buffer`), '');
  fs.writeFileSync(join(aggregator.buffers, `sink.b${'a'.repeat(32)}.buffer.meta`), 'no records');
  expect(await aggregator.drain()).toMatchObject({ status: 0, output: 'the volume is drained\n' });
  fs.mkdirSync(join(aggregator.buffers, 'backup/worker0/sink'), { recursive: true });
  fs.writeFileSync(join(aggregator.buffers, `backup/worker0/sink/${'a'.repeat(32)}.log`), 'records');
  expect(await aggregator.drain()).toMatchObject({
    status: 1,
    output: expect.stringContaining('7 bytes are left'),
  });
});
