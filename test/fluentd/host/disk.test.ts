import { describe, expect, test } from 'vitest';
import { runCommand } from '../../support/command.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { inRepository } from '../../support/paths.js';
import { intact } from './aggregator.js';
import { aggregatorForFile, aggregatorForTest } from './fixtures.js';
import { kilobyte, owner } from './load.js';
import { flow, output, quickBuffer } from './pipelines.js';

const host = await aggregatorForFile({ settings: 'idle_after 1' });

function purge(buffers: string, ...words: readonly string[]): ReturnType<typeof runCommand> {
  const { ruby, env } = fluentdInstall();
  return runCommand([ruby, inRepository('runtime/purge.rb'), ...words], {
    env: { ...env, BULKHEAD_BUFFERS_DIR: buffers },
  });
}

describe.concurrent('on a volume with room', () => {
  test('a namespace past its budget loses its newest records, and nobody else does', async () => {
    const neighbour = await host.tenant('neighbour', { owner: owner('neighbour', { bytes: 50_000 }) });
    await host.deploy(flow('over', { sink: null }, { owner: owner('over', { bytes: 50_000 }) }));
    const source = host.source('over');
    for (let chunk = 0; chunk < 10; chunk += 1) {
      await source.send(10, kilobyte);
      await neighbour.send(2, kilobyte);
    }
    const { dropping } = await host.flowWhere('flow:over:logs', (report) => report.dropping);
    expect(dropping).toBe('the namespace is over its disk budget');
    await host.until('the inbox to go', () => !host.filesOnDisk().some((name) => name.includes('/v2/over.')));

    await host.tenant('over', { owner: owner('over', { bytes: 50_000 }) });
    await host.until('what fitted', () => host.records('over').length >= 40);
    const kept = host.records('over').map(({ seq }) => seq);
    expect(kept).toEqual(kept.map((_, index) => index + 1));
    expect(kept.length).toBeLessThanOrEqual(50);
    expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);
    expect((await host.report()).flows['flow:neighbour:logs']?.dropping).toBeUndefined();
  });

  test('chunk keys cannot make more files than the budget has, and the rest waits its turn', async () => {
    host.sink.answer('/keys', 503);
    const body = `@type http; endpoint ${host.url('keys')}; <buffer seq>; ${quickBuffer}; </buffer>`;
    await host.deploy(flow('keys', { sink: output(body) }, { owner: owner('keys', { files: 40 }) }));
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
  await own.routed();
  expect((await purge(own.buffers)).output).toMatch(
    /^purged\tflow:purged:logs\tflow:purged:logs:output:purged:sink\t\d+\theld$/m,
  );
  expect(await purge(own.buffers, 'nobody')).toEqual({ status: 1, output: 'nothing is held for nobody\n' });
  expect((await purge(own.buffers, 'purged', 'logs')).output).toMatch(/^purged \d+ bytes$/m);

  await own.flowWhere('flow:purged:logs', ({ dropping }) => dropping?.includes('administrator'));
  const later = await own.tenant('purged');
  await later.send();
  await own.delivered(later, 'purged');
  expect(own.records('purged')).toHaveLength(1);
});

test("a dead Output's buffer is purged with --all, or once the Output is deleted", async () => {
  const own = await (await aggregatorForTest()).start();
  const names = ['current', 'deleted', 'spared'];
  for (const name of names) {
    own.sink.answer(`/${name}`, 503);
    await (await own.tenant(name)).send(3);
    await own.slotFailing(name, /503/);
  }
  expect((await purge(own.buffers, 'current')).output).toMatch(
    /^purged 0 bytes\nthis remains, and --all would delete it:\n.*\ncurrent\t.*\tbuffered\n$/,
  );
  expect((await purge(own.buffers, '--all', 'current')).output).toMatch(/^purged [1-9]\d* bytes\n$/);
  await own.deploy(flow('deleted', { sink: null }));
  expect((await purge(own.buffers, 'deleted')).output).toMatch(/^purged [1-9]\d* bytes\n$/);

  for (const name of names) {
    own.sink.answer(`/${name}`, 200);
    const later = await own.tenant(name);
    await later.send();
    await own.delivered(later, name);
  }
  expect(names.map((name) => own.records(name).length)).toEqual([1, 1, 4]);
});

test('what waits in an inbox is listed and purged too', async () => {
  const own = await (await aggregatorForTest()).start();
  const source = await own.tenant('slow', { owner: owner('slow', { bytesPerSecond: 10 }) });
  for (const _ of [1, 2, 3]) await source.send(10);
  expect((await purge(own.buffers)).output).toMatch(/^slow\t\(inbox\)\t-\t\d+\theld$/m);
  expect((await purge(own.buffers, 'slow')).output).toMatch(/^purged \d+ bytes$/m);
  await own.flowWhere('flow:slow:logs', ({ dropping }) => dropping?.includes('administrator'));
  await own.routed();
});
