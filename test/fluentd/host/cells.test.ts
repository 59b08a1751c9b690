import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import type { LogSource } from '../../support/log-source.js';
import { tenantFilters, withRuby } from '../../support/policy.js';
import { type Aggregator, intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { connected, kilobyte } from './load.js';
import { faulty, filters, flow, http, ruby, shared } from './pipelines.js';

const greedy = ruby('record["bait"] && loop { (@kept ||= []) << "x" * 1_000_000 }');

/** The policy allows it, since no step's size is a number. */
const doubling = {
  piece: tenantFilters([withRuby(`\${s = record["bait"] && tag; ${'s += s if s; '.repeat(40)}1}`)]).piece!,
  labels: {},
};

async function kill(host: Aggregator, name: string): Promise<void> {
  const pid = await host.until(name, () => host.processes().get(name));
  process.kill(pid, 'SIGKILL');
  await host.until(`another ${name}`, () => ![pid, undefined].includes(host.processes().get(name)));
}

/** A kill may repeat records. */
async function expectWhole(host: Aggregator, source: LogSource, name: string): Promise<void> {
  await source.stop();
  expect(await host.delivered(source, name)).toMatchObject({ lost: 0, foreign: 0 });
}

test.for([
  ['memory', greedy, 'none', /too much of the pod's memory/],
  ["a tenant's doubling", doubling, 'none', /too much of the pod's memory|stuck/],
  [
    'native code',
    ruby('record["bait"] && ("a" * 9_000_000).include?("a" * 4_000_000 + "b" + "a" * 9)'),
    'none',
    /stuck/,
  ],
  ['filters', ruby('Process.kill(:KILL, Process.pid)'), 'none', /died/],
  ['starts', undefined, 'die_in_start', /died/],
  ['flushes', undefined, 'die_in_flush', /died/],
] as const)(
  'what runs away is ended in a cell of its own, and named: %s',
  async ([, stage, fault, cause]) => {
    const host = await (await aggregatorForTest({ settings: 'stall_after 1' })).start();
    const neighbour = await host.tenant('neighbour');
    await host.deploy(flow('killer', { sink: http(host.url('other')) }, { name: 'other' }));
    await host.deploy(flow('killer', { sink: null }, { filters: null }));
    const source = host.source('killer');
    await source.send(2, { bait: true });
    await neighbour.send(2);
    await host.delivered(neighbour, 'neighbour');
    const intake = host.processes().get('intake');

    host.pipelines.set(
      'flow:killer:logs',
      flow('killer', { sink: faulty(host.url('killer'), fault) }, stage && { filters: stage }),
    );
    await host.deploy();
    await host.until("the suspects' cell", () => host.processes().has('suspects'));
    neighbour.start(20);
    const report = await host.flowWhere('flow:killer:logs', (each) =>
      JSON.stringify(each).includes('set aside'),
    );
    expect(JSON.stringify(report)).toMatch(cause);
    expect(host.log.match(/cell 0 has ended.*/g)).toEqual([expect.stringContaining('namespace="killer"')]);
    expect(host.processes().get('intake')).toBe(intake);
    await expectWhole(host, neighbour, 'neighbour');
    await source.send(2);
    await expectWhole(host, source, 'other');

    await host.deploy(flow('killer', { sink: faulty(host.url('killer')) }));
    await expectWhole(host, source, 'killer');
  },
);

test("records that make an administrator's filter run away stop it for their namespace alone", async () => {
  const host = await (await aggregatorForTest()).start();
  await host.deploy(shared('globalFilter', {}, { role: 'global', filters: greedy }));
  const [neighbour, source] = [await host.tenant('neighbour'), await host.tenant('baiter')];
  await source.send(1, { bait: true });
  const { waiting } = await host.flowWhere('globalFilter', (report) => report.waiting?.includes('set aside'));
  expect(waiting).toMatch(/only records of namespace "baiter" are held/);
  await neighbour.send(3);
  expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);

  await host.deploy(shared('globalFilter', {}, { role: 'global' }));
  await expectWhole(host, source, 'baiter');
});

test("a suspect that does no more harm goes back to its cell, and the suspects' cell ends", async () => {
  const host = await (await aggregatorForTest({ settings: 'set_aside_for 4; idle_after 1' })).start();
  const mark = `${host.dir}/once`;
  const once = ruby(
    `File.exist?("${mark}") || File.write("${mark}", "") && Process.kill(:KILL, Process.pid)`,
  );
  const source = (await host.tenant('unlucky', { filters: once })).start(20);
  await host.until("the suspects' cell", () => host.processes().has('suspects'));
  await host.until('it to end', () => !host.processes().has('suspects'));
  await source.stop();
  await source.send(3);
  await expectWhole(host, source, 'unlucky');
  expect(await host.flowWhere('flow:unlucky:logs', () => true)).toMatchObject({ state: 'running' });
});

test('kill -9 of any process, again and again under load, loses nothing', async () => {
  const host = await (await aggregatorForTest({ workers: 2 })).start();
  const names = ['a', 'b', 'c', 'd'];
  for (const name of names) await host.tenant(name, { filters: ruby('Process.pid') });
  const sources = names.map((name) => connected(host, name).start(2));
  for (const victim of ['cell 0', 'intake', 'cell 1', 'supervisor', 'cell 1', 'cell 0']) {
    const before = names.map((name) => host.records(name).length);
    await host.until('records', () =>
      names.every((name, at) => host.records(name).length > (before[at] ?? 0) + 20),
    );
    if (victim !== 'supervisor') await kill(host, victim);
    else {
      const children = [...host.processes().values()];
      process.kill(host.pid, 'SIGKILL');
      await host.until('its children to end', () => children.every((pid) => !existsSync(`/proc/${pid}/exe`)));
      await host.start();
    }
  }
  for (const [at, source] of sources.entries()) await expectWhole(host, source, names[at] ?? '');
});

test('with two workers each namespace has one cell, and both have some', async () => {
  const host = await (await aggregatorForTest({ workers: 2 })).start();
  const names = Array.from({ length: 8 }, (_, index) => `team-${index}`);
  for (const name of names) await host.tenant(name, { filters: ruby('Process.pid') });
  for (const name of [...names, ...names]) await host.delivered(await host.sendOverNewConnection(name), name);
  const pids = names.map((name) => [...new Set(host.records(name).map(({ result }) => result))]);
  expect(pids.map((own) => own.length)).toEqual(names.map(() => 1));
  expect(new Set(pids.flat())).toEqual(
    new Set(['cell 0', 'cell 1'].map((name) => host.processes().get(name))),
  );
});

describe.runIf(fluentdInstall().version === '1.19')('lines that wait in a filter', () => {
  const endless =
    '<filter **>; @type concat; key message; multiline_end_regexp /never/; flush_interval 0; </filter>';
  const traces = '<match kubernetes.**>; @type detect_exceptions; remove_tag_prefix kubernetes; </match>';
  const trace = [
    'java.lang.IllegalStateException: one\n',
    '\tat a.B.c(B.java:1)\n',
    '\tat a.B.d(B.java:2)\n',
  ];
  const linesAt = (host: Aggregator, name: string) =>
    new Set(host.records(name).flatMap(({ message }) => String(message).split('\n').filter(Boolean)));

  test.for([
    ['concat', endless, false],
    ['concat, in the global filters', endless, true],
    ['detect_exceptions', traces, false],
  ] as const)('survive kill -9, and are let go in the end: %s', async ([, text, global]) => {
    const host = await (await aggregatorForTest({ settings: 'wait_limit 5' })).start();
    if (global) await host.deploy(shared('globalFilter', {}, { role: 'global', filters: filters(text) }));
    const source = await host.tenant('team', global ? {} : { filters: filters(text) });
    for (const message of trace) await source.send(1, { message });
    await host.routed();
    expect(host.records('team')).toEqual([]);
    await kill(host, 'cell 0');

    await host.until('the lines', () => linesAt(host, 'team').size === trace.length);
    expect(host.records('team')).toHaveLength(1);
    await host.until('the journal to go', () => !host.filesOnDisk().some((name) => name.endsWith('.hold')));
  });

  test('never take the memory, however many come', { timeout: 240_000 }, async () => {
    const host = await (await aggregatorForTest({ settings: 'wait_limit 10' })).start();
    const neighbour = (await host.tenant('neighbour')).start(50);
    await host.tenant('endless', { filters: filters(endless) });
    const source = connected(host, 'endless');
    for (let chunk = 0; chunk < 100; chunk += 1) await source.send(1000, kilobyte);
    await host.until('every line', () => linesAt(host, 'endless').size === 100_000);
    await neighbour.stop();
    expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);
    expect(host.log).not.toContain('has ended');
  });
});
