import { mkdtempSync, rmdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { DiskOwner } from '../../../src/formats/pipeline.js';
import { mustRun, runCommand } from '../../support/command.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { inRepository } from '../../support/paths.js';
import { intact } from './aggregator.js';
import { aggregatorForFile, aggregatorForTest } from './fixtures.js';
import { flow, http, output, quickBuffer } from './pipelines.js';

const host = await aggregatorForFile({ settings: 'idle_after 1' });
const kilobyte = { padding: 'x'.repeat(1000) };

function owner(namespace: string, bytes: number, files = 1000): DiskOwner {
  return { namespace, uid: namespace, budget: { bytes, files } };
}

function purge(buffers: string, ...words: readonly string[]): ReturnType<typeof runCommand> {
  const { ruby, env } = fluentdInstall();
  return runCommand([ruby, inRepository('runtime/purge.rb'), ...words], {
    env: { ...env, BULKHEAD_BUFFERS_DIR: buffers },
  });
}

describe.concurrent('on a volume with room', () => {
  test('a namespace past its budget loses its newest records, and nobody else does', async () => {
    const neighbour = await host.tenant('neighbour', { owner: owner('neighbour', 50_000) });
    await host.deploy(flow('over', { sink: null }, { owner: owner('over', 50_000) }));
    const source = host.source('over');
    for (let chunk = 0; chunk < 10; chunk += 1) {
      await source.send(10, kilobyte);
      await neighbour.send(2, kilobyte);
    }
    const { dropping } = await host.flowWhere('flow:over:logs', (report) => report.dropping);
    expect(dropping).toBe('the namespace is over its disk budget');

    await host.tenant('over', { owner: owner('over', 50_000) });
    await host.until('what fitted', () => host.records('over').length >= 40);
    const kept = host.records('over').map(({ seq }) => seq);
    expect(kept).toEqual(kept.map((_, index) => index + 1));
    // Four chunks fit, and a budget may be passed by one.
    expect([40, 50]).toContain(kept.length);
    expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);
    expect((await host.report()).flows['flow:neighbour:logs']?.dropping).toBeUndefined();
  });

  test('chunk keys cannot make more files than the budget has, and the rest waits its turn', async () => {
    host.sink.answer('/keys', 503);
    const body = `@type http; endpoint ${host.url('keys')}; <buffer seq>; ${quickBuffer}; </buffer>`;
    await host.deploy(flow('keys', { sink: output(body) }, { owner: owner('keys', 1e6, 40) }));
    const source = host.source('keys');
    await source.send(30);
    await host.until('a flush', () => host.sink.requests('/keys').length > 1);
    expect(host.filesOnDisk().filter((name) => name.startsWith('flow:keys')).length).toBeLessThanOrEqual(30);
    host.sink.answer('/keys', 200);
    expect(await host.delivered(source, 'keys')).toEqual(intact);
  });
});

test('a hold expires', async () => {
  const own = await (await aggregatorForTest({ settings: 'hold_age 2' })).start();
  await own.deploy(flow('expired', {}, { filters: null }));
  await own.source('expired').send(3);
  const { dropping } = await own.flowWhere('flow:expired:logs', (report) => report.dropping);
  expect(dropping).toBe('held records waited for too long');
  await own.until('the volume to be empty', () => own.filesOnDisk().length === 0);
});

test("an administrator lists holds and purges one namespace's", async () => {
  const own = await (await aggregatorForTest()).start();
  await own.deploy(flow('purged', { sink: null }));
  await own.source('purged').send(3);
  expect((await purge(own.buffers)).output).toMatch(
    /^purged\tflow:purged:logs\tflow:purged:logs:output:purged:sink\t\d+$/m,
  );
  expect(await purge(own.buffers, 'nobody')).toEqual({ status: 1, output: 'nothing is held for nobody\n' });
  expect((await purge(own.buffers, 'purged', 'logs')).output).toMatch(/^purged \d+ bytes$/m);

  await own.flowWhere('flow:purged:logs', ({ dropping }) => dropping?.includes('administrator'));
  const later = await own.tenant('purged');
  await later.send();
  await own.delivered(later, 'purged');
  expect(own.records('purged')).toHaveLength(1);
});

test('on a small volume only the largest user loses records, and a full one acknowledges nothing that it cannot keep', async () => {
  const buffers = mkdtempSync(join(tmpdir(), 'bulkhead-volume-'));
  await mustRun(['mount', '-t', 'tmpfs', '-o', 'size=8m', 'tmpfs', buffers]);
  onTestFinished(async () => {
    await mustRun(['umount', '--lazy', buffers]);
    rmdirSync(buffers);
  });
  const small = await aggregatorForTest({ buffers });
  await small.deploy(flow('large', { sink: null }), flow('small', { sink: null }));
  const healthy = await small.tenant('healthy');
  await small.start();
  const [large, modest] = [small.source('large'), small.source('small')];
  for (let chunk = 0; chunk < 100; chunk += 1) await large.send(100, kilobyte);
  await small.flowWhere('flow:large:logs', ({ dropping }) => dropping?.includes('largest user'));
  for (let chunk = 0; chunk < 15; chunk += 1) await modest.send(100, kilobyte);
  await healthy.send(10, kilobyte);
  expect(await small.delivered(healthy, 'healthy')).toEqual(intact);
  expect((await small.get('/ready')).status).toBe(200);
  await small.deploy(...['large', 'small'].map((name) => flow(name, { sink: http(small.url(name)) })));
  expect(await small.delivered(modest, 'small')).toEqual(intact);
  await small.until(
    'the holds to drain',
    () => !small.filesOnDisk().some((name) => /\.(hold|buffer)$/.test(name)),
  );

  const filler = join(buffers, 'filler');
  expect(() => writeFileSync(filler, Buffer.alloc(9 << 20))).toThrow('ENOSPC');
  const sent = healthy.send(100, kilobyte);
  await small.until('a refusal', () => small.client.unacknowledged > 1);
  rmSync(filler);
  await sent;
  expect(await small.delivered(healthy, 'healthy')).toEqual(intact);
});
