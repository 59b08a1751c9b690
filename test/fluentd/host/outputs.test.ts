import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { HttpSink } from '../../support/http-sink.js';
import { intact } from './aggregator.js';
import { aggregatorForFile } from './fixtures.js';
import { faulty, flow, http, output, quickBuffer, slotId, slowBuffer } from './pipelines.js';

const host = await aggregatorForFile({ settings: 'idle_after 1; hang_limit 8; retire_age 8' });

function chunksOf(namespace: string): string[] {
  return host
    .filesOnDisk()
    .filter((name) => name.startsWith(`flow:${namespace}:`) && name.endsWith('.buffer'));
}

describe.concurrent(
  'an Output that fails affects only itself, says why, and delivers once it is repaired',
  () => {
    const unresolvable = '@type forward; <server>; host nowhere.invalid; </server>';
    test.for([
      ['unresolvable', () => output(unresolvable), /getaddrinfo|resolution/],
      ['hung-start', (url: string) => faulty(url, 'hang_in_start'), /hangs while starting: no answer/],
      [
        'dead-thread',
        (url: string) => faulty(`${url}-never`, 'raise_in_thread', slowBuffer),
        /a thread broke/,
      ],
      ['hung-flush', (url: string) => http(`${url}-hang`), /does not answer/],
      ['unauthorised', (url: string) => http(`${url}-401`), /401/],
      ['unavailable', (url: string) => http(`${url}-503`), /503/],
      ['in-memory', (url: string) => http(`${url}-503`, quickBuffer.replace('file', 'memory')), /503/],
      ['unbuffered', (url: string) => faulty(`${url}-hang`, 'none', null), /does not answer/],
      ['loop', () => http(`http://localhost:${host.port}/`), /cannot connect to the aggregator itself/],
    ] as const)('%s', async ([name, broken, cause]) => {
      host.sink.answer(`/${name}-hang`, 'hang');
      for (const status of ['401', '503']) host.sink.answer(`/${name}-${status}`, Number(status));
      host.sink.answer(`/${name}-never`, 503);
      const other = http(host.url(`${name}-other`));
      const stage = broken(host.url(name));
      await host.deploy(flow(name, { sink: stage, other }));
      const source = host.source(name);
      await source.send(5);
      await host.slotFailing(name, cause);
      await source.send(5);
      expect(await host.delivered(source, `${name}-other`)).toEqual(intact);
      await host.slotIn('ok', name, 'other');

      const repaired = stage.piece.config.includes('faulty') ? faulty(host.url(name)) : http(host.url(name));
      await host.deploy(flow(name, { sink: repaired, other }));
      expect(await host.delivered(source, name)).toEqual(intact);
      expect(await host.slotIn('ok', name)).toMatchObject({ state: 'ok', piece: repaired.piece.hash });
    });
  },
);

describe.concurrent('an Output', () => {
  test('that retries inside its start shows the cause, and starts when its destination is back', async ({
    onTestFinished,
  }) => {
    const sink = await HttpSink.start();
    onTestFinished(() => sink.down());
    await sink.down();
    await host.deploy(flow('down', { sink: faulty(sink.url('/'), 'retry_in_start') }));
    const source = host.source('down');
    await source.send(3);
    await host.slotFailing('down', /Connection refused/);
    await sink.up();
    await host.until('delivery', () => source.tally(sink.records('/')).lost === 0);
    await host.slotIn('ok', 'down');
  });

  test.runIf(fluentdInstall().version === '1.19')('for an Elasticsearch that is down says so', async () => {
    await host.deploy(flow('search', { sink: output('@type elasticsearch; host 127.0.0.1; port 9') }));
    await host.flowWhere('flow:search:logs', ({ outputs }) =>
      outputs[slotId('search')]?.message?.includes('refused'),
    );
    await host.remove('flow:search:logs');
  });

  test.for([401, 'hang'] as const)(
    'that met %s delivers without an edit once the destination recovers',
    async (answer) => {
      const name = `recover-${answer}`;
      host.sink.answer(`/${name}`, answer);
      const source = await host.tenant(name);
      await source.send(3);
      await host.slotFailing(name, /401|does not answer/);
      host.sink.answer(`/${name}`, 200);
      expect(await host.delivered(source, name)).toEqual(intact);
      await host.slotIn('ok', name);
    },
  );

  test('whose chunks each have room for one record only keeps all the room of its buffer', async () => {
    const small = `${slowBuffer}; total_limit_size 32k; chunk_limit_size 8k`;
    await host.deploy(flow('rollover', { sink: http(host.url('rollover'), small) }));
    const source = host.source('rollover');
    for (let record = 0; record < 60; record += 1) await source.send(1, { padding: 'x'.repeat(4096) });
    // The last may stay staged.
    await host.until('delivery', () => source.tally(host.records('rollover')).lost <= 1);
  });

  test('whose buffer is full and set to block overflows into the hold', async () => {
    host.sink.answer('/full', 503);
    const tiny = `${quickBuffer}; total_limit_size 2k; chunk_limit_size 1k; overflow_action block`;
    await host.deploy(flow('full', { sink: http(host.url('full'), tiny) }));
    const source = host.source('full');
    for (let chunk = 0; chunk < 10; chunk += 1) await source.send(5);
    await host.slotFailing('full', /503/);
    for (let chunk = 0; chunk < 10; chunk += 1) await source.send(5);
    host.sink.answer('/full', 200);
    expect(await host.delivered(source, 'full')).toEqual(intact);
  });

  test.for([
    ['retries', `${quickBuffer}; retry_forever false; retry_max_times 1`, /retry_max_times/],
    [
      'overflow',
      `${quickBuffer}; total_limit_size 1k; overflow_action drop_oldest_chunk`,
      /drop_oldest_chunk/,
    ],
  ] as const)('whose own settings lose records says so: %s', async ([name, buffer, cause]) => {
    host.sink.answer(`/${name}`, 503);
    await host.deploy(flow(name, { sink: http(host.url(name), buffer) }));
    const source = host.source(name).start(20);
    const { dropping } = await host.flowWhere(`flow:${name}:logs`, (report) => report.dropping);
    await source.stop();
    host.sink.answer(`/${name}`, 200);
    expect(dropping).toMatch(cause);
  });

  test('gives up on a chunk that is refused again while others are accepted', async () => {
    host.sink.answer('/poison', (headers) => (Number(headers['content-length']) > 5000 ? 400 : 200));
    const poisoned = await host.tenant('poison');
    await poisoned.send(1, { padding: 'x'.repeat(5000) });
    await host.until('the refusal', () => host.sink.requests('/poison').length);
    await host.until('the chunk to be given up', async () => {
      await host.source('poison').send();
      return (await host.report()).flows['flow:poison:logs']?.dropping?.includes('keeps refusing');
    });
    const later = host.source('poison');
    await later.send();
    expect(await host.delivered(later, 'poison')).toEqual(intact);
    await host.slotIn('ok', 'poison');
  });

  test('loses only the record that it cannot format', async () => {
    await host.deploy(flow('format', { sink: faulty(host.url('format')) }));
    const source = host.source('format');
    await source.send();
    await host.delivered(source, 'format');
    const kubernetes = { namespace_name: 'format' };
    await host.client.send('tag', [
      { kubernetes, seq: 2 },
      { kubernetes, unformattable: true },
      { kubernetes, seq: 3 },
    ]);
    await host.until('the others', () => host.records('format').length === 3);
    expect(host.records('format').map(({ seq }) => seq)).toEqual([1, 2, 3]);
  });

  test('loses no record that its buffer fails to write', async () => {
    await host.deploy(flow('flaky', { sink: faulty(host.url('flaky'), 'flaky_disk') }));
    const source = host.source('flaky');
    for (const count of [1, 3, 1]) {
      await source.send(count);
      expect(await host.delivered(source, 'flaky')).toEqual(intact);
    }
  });

  test.for([
    ['renamed', { renamed: http(host.url('renamed-new')) }],
    ['retyped', { sink: faulty(host.url('retyped-new')) }],
    ['deleted', {}],
    ['withdrawn', { sink: null }],
  ] as const)('that is %s flushes its buffer to the old destination', async ([name, next]) => {
    await host.deploy(flow(name, { sink: http(host.url(name), slowBuffer) }));
    const before = host.source(name);
    await before.send(4);
    await host.until('a chunk', () => chunksOf(name).length);
    await host.until('all to be buffered', () =>
      readFileSync(join(host.buffers, chunksOf(name)[0] ?? '')).includes('line 4'),
    );
    await host.deploy(flow(name, next));
    const after = host.source(name);
    await after.send(2);

    expect(await host.delivered(before, name)).toEqual(intact);
    if (name.startsWith('re')) await host.delivered(after, `${name}-new`);
    expect(host.records(name)).toHaveLength(4);
    expect(before.tally(host.records(`${name}-new`)).lost).toBe(4);
  });

  test('that is gone and cannot flush is reported, and its chunks are removed in the end', async () => {
    host.sink.answer('/stranded', 503);
    const source = await host.tenant('stranded');
    await source.send(3);
    await host.slotFailing('stranded', /503/);
    await host.deploy(flow('stranded', { sink: faulty(host.url('stranded-new')) }));

    const { stranded } = await host.flowWhere('flow:stranded:logs', (report) => report.stranded);
    expect(stranded?.[slotId('stranded')]).toMatch(/503/);
    const last = await host.flowWhere('flow:stranded:logs', (report) => !report.stranded && report.dropping);
    expect(last.dropping).toMatch(/could not deliver its records in time/);
    expect(host.sink.requests('/stranded-new')).toEqual([]);
  });

  test('that never could start leaves its held records to the one that replaces it, and not to its sibling', async () => {
    const sibling = http(host.url('heir-sibling'));
    await host.deploy(flow('heir', { typo: null, sibling }));
    const source = host.source('heir');
    await source.send(3);
    await host.deploy(flow('heir', { broken: output('@type nothing'), sibling }));
    await source.send(3);
    await host.deploy(flow('heir', { sibling, fixed: http(host.url('heir')) }));
    expect(await host.delivered(source, 'heir')).toEqual(intact);
    expect(await host.delivered(source, 'heir-sibling')).toEqual(intact);
  });

  test('that hangs while stopping is still replaced', async () => {
    await host.deploy(flow('stop', { sink: faulty(host.url('stop-old'), 'hang_in_shutdown') }));
    await host.slotIn('ok', 'stop');
    await host.deploy(flow('stop', { sink: faulty(host.url('stop')) }));
    const source = host.source('stop');
    await source.send(2);
    expect(await host.delivered(source, 'stop')).toEqual(intact);
  });

  test('reads no chunk of one whose name goes on after a dot, and may have a very long name', async () => {
    const long = 'n'.repeat(253);
    const waiting = { 'sink.v2': http(host.url('dot-v2'), slowBuffer), [long]: http(host.url('dot-long')) };
    await host.deploy(flow('dot', waiting));
    const before = host.source('dot');
    await before.send(2);
    expect(await host.delivered(before, 'dot-long')).toEqual(intact);
    await host.until('a chunk', () => chunksOf('dot').some((name) => name.includes('sink.v2.b')));
    await host.deploy(flow('dot', { ...waiting, sink: http(host.url('dot')) }));
    const after = host.source('dot');
    await after.send();
    await host.delivered(after, 'dot');
    expect(host.records('dot')).toHaveLength(1);
  });

  test('of type file stays in its folder, whatever fills its placeholders', async () => {
    const folder = join(host.dir, 'out/team');
    const body = `@type file; path ${folder}/\${where}/log; <buffer where>; ${quickBuffer}; </buffer>`;
    await host.deploy(flow('file', { sink: output(body, { confinedTo: folder }) }));
    await host.source('file').send(1, { where: 'inside' });
    await host.until('the file', () => readdirSync(join(folder, 'inside')).length);
    await host.source('file').send(1, { where: '../outside' });
    await host.flowWhere('flow:file:logs', ({ outputs }) =>
      outputs[slotId('file')]?.message?.includes('Unrecoverable'),
    );
    expect(existsSync(join(host.dir, 'out/outside'))).toBe(false);
  });
});
