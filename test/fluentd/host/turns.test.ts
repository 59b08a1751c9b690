/** Nothing here is timed: a neighbour has to be served while the busy tenant's work is still far from done. */
import { expect, test } from 'vitest';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { freePort } from '../../support/free-port.js';
import type { LogSource } from '../../support/log-source.js';
import { type Aggregator, intact } from './aggregator.js';
import { aggregatorForTest } from './fixtures.js';
import { connected, costly, kilobyte, owner, sumOf } from './load.js';
import { defaultBudget, filters, flow, http, setField, shared } from './pipelines.js';

const everything = [{ exclude: false }];

async function withNeighbour(): Promise<[Aggregator, LogSource]> {
  const host = await (await aggregatorForTest()).start();
  const neighbour = await host.tenant('neighbour');
  await neighbour.send();
  await host.delivered(neighbour, 'neighbour');
  return [host, neighbour];
}

/** Its records arrive and its edit goes live, and it is never said to have a problem. */
async function expectServed(host: Aggregator, neighbour: LogSource): Promise<void> {
  for (const version of ['first', 'second']) {
    await host.tenant('neighbour', { filters: filters(setField('version', version)) });
    await neighbour.send(5);
    expect(await host.delivered(neighbour, 'neighbour')).toEqual(intact);
    expect(host.records('neighbour').at(-1)).toMatchObject({ version });
  }
  expect(host.log).not.toMatch(/is paused|dropping|has ended/);
}

test('a costly filter delays only its own tenant, which is told how far it is behind', async () => {
  const [host, neighbour] = await withNeighbour();
  await host.tenant('costly', { filters: costly() });
  await Promise.all([0, 1].map(() => connected(host, 'costly').send(4000, { cost: 0.02 })));
  await expectServed(host, neighbour);

  const { behind } = await host.flowWhere('flow:costly:logs', (report) => report.behind);
  expect(behind).toMatchObject({ cause: expect.stringContaining('processor time'), atRisk: false });
  expect(host.records('costly').length).toBeLessThan(8000);
  await host.tenant('costly');
  await host.until('the backlog', () => host.records('costly').length === 8000);
  await host.flowWhere('flow:costly:logs', (report) => !report.behind);
});

test("a backlog from before a restart is not put down to the namespace's records", async () => {
  const host = await (await aggregatorForTest()).start();
  const source = await host.tenant('costly', { filters: costly() });
  await source.send(2000, { cost: 0.02 });
  await host.flowWhere('flow:costly:logs', ({ behind }) => behind?.cause.includes('processor time'));
  await host.stop();
  await host.start();
  await host.flowWhere('flow:costly:logs', ({ behind }) => behind?.cause.includes('has restarted'));
});

test('records that are suddenly slow, in a slice cut for quick ones, hold up nobody else', async () => {
  const [host, neighbour] = await withNeighbour();
  await host.deploy(shared('globalFilter', {}, { role: 'global', filters: costly() }));
  const source = await host.tenant('sudden');
  await source.send(5000);
  await host.delivered(source, 'sudden');
  await source.send(310, { cost: 0.3 });
  await expectServed(host, neighbour);
  expect(source.tally(host.records('sudden')).lost).toBeGreaterThan(0);
});

test("a hundred Flows that take the same records share their namespace's turns", async () => {
  const [host, neighbour] = await withNeighbour();
  const sink = http(host.url('many'));
  await host.deploy(
    ...Array.from({ length: 100 }, (_, index) =>
      flow('many', { sink }, { name: `flow-${index}`, filters: filters(setField('flow', String(index))) }),
    ),
  );
  await host.source('many').send(20_000);
  await host.until('the Flows to be at work', () => host.sink.requests('/many').length > 100);
  await expectServed(host, neighbour);
  expect(host.records('many').length).toBeLessThan(100 * 20_000);
});

test('large chunks on many connections are all acknowledged and delivered, beside a neighbour', async () => {
  const [host, neighbour] = await withNeighbour();
  await host.tenant('flood');
  const sources = Array.from({ length: 16 }, (_, index) => connected(host, 'flood', `pod-${index}`));
  await Promise.all([...sources.map((source) => source.send(1700, kilobyte)), expectServed(host, neighbour)]);
  await host.until('the flood', () => host.records('flood').length >= 16 * 1700);
  const records = host.records('flood');
  expect(sources.map((source) => source.tally(records))).toEqual(sources.map(() => intact));
});

test.runIf(fluentdInstall().version === '1.19')(
  'a useragent filter on many browsers is left alone',
  async () => {
    const [host, neighbour] = await withNeighbour();
    await host.tenant('browsers', {
      filters: filters('<filter **>; @type ua_parser; key_name agent; </filter>'),
    });
    const records = Array.from({ length: 4000 }, (_, index) => ({
      kubernetes: { namespace_name: 'browsers' },
      agent: `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.${index} Chrome/${index}.0.1 Safari/537.36`,
    }));
    await host.client.send('browsers', records);
    await expectServed(host, neighbour);
    await host.until('parsed agents', () => host.records('browsers').some((record) => 'ua' in record));
  },
);

test('long lines that are slow in a global mask pause it for nobody', async () => {
  const [host, neighbour] = await withNeighbour();
  const mask = 'message ${record["message"].gsub(/[\\w.+-]+@[\\w-]+\\.[\\w.]+/, "*")}';
  const text = `<filter **>; @type record_transformer; enable_ruby true; <record>; ${mask}; </record>; </filter>`;
  await host.deploy(
    shared('globalFilter', {}, { role: 'global', filters: filters(text, { trusted: true }) }),
  );
  const source = await host.tenant('hex');
  await source.send(310, { message: '0123456789abcdef'.repeat(4096) });
  await expectServed(host, neighbour);
  await neighbour.send(1, { message: 'from a@b.example' });
  await host.delivered(neighbour, 'neighbour');
  expect(host.records('neighbour').at(-1)).toMatchObject({ message: 'from *' });
});

test('a crowd that catches up at once is served evenly, and nobody is paused or blamed', async () => {
  const host = await aggregatorForTest({ settings: 'failing_after 4' });
  const names = Array.from({ length: 12 }, (_, index) => `crowd-${index}`);
  for (const name of names) await host.tenant(name, { filters: costly() });
  await host.start();
  const sources = names.map((name) => connected(host, name));
  await Promise.all(sources.map((source) => source.send(1)));
  await host.until('all to run', () => names.every((name) => host.records(name).length > 0));
  await Promise.all(sources.map((source) => source.send(3000, { cost: 0.001 })));

  const counts = await host.until('a third of the work', () => {
    const now = names.map((name) => host.records(name).length);
    return Math.min(...now) > 600 && now;
  });
  expect(Math.max(...counts)).toBeLessThan(2 * Math.min(...counts));
  for (const name of names) {
    const { behind } = await host.flowWhere(`flow:${name}:logs`, (report) => report.behind);
    expect(behind?.cause).toContain('many namespaces wait');
  }
  expect(host.log).not.toMatch(/is paused|dropping|has ended/);
});

test("past its rate a namespace's records wait, also those for a shared destination, and the accounts add up", async () => {
  const port = await freePort();
  const config = `<source>; @type prometheus; bind 127.0.0.1; port ${port}; </source>`;
  const host = await (await aggregatorForTest({ settings: 'metrics true', config })).start();
  const limited = { ...defaultBudget, bytesPerSecond: 2000 };
  const audit = (overrides: object) =>
    shared(
      'clusterflow:logging:audit',
      { audit: http(host.url('audit')) },
      {
        rules: everything,
        owner: {
          namespace: 'logging',
          uid: 'logging',
          budget: null,
          sources: { budget: defaultBudget, overrides: { ...overrides } },
        },
      },
    );
  await host.deploy(audit({ guest: limited }));
  const [own, neighbour] = [
    await host.tenant('own', { owner: owner('own', limited) }),
    await host.tenant('neighbour'),
  ];
  const guest = host.source('guest');
  for (const source of [own, guest, neighbour])
    for (let sent = 0; sent < 10; sent += 1) await source.send(50, kilobyte);

  expect((await host.delivered(neighbour, 'audit')).duplicated).toBe(0);
  const { behind } = await host.flowWhere('flow:own:logs', (report) => report.behind);
  expect(behind?.cause).toBe('the namespace sends more than its limit of bytes a second');
  await host.flowWhere('inboxes', (report) => report.behind?.cause.startsWith('guest: the namespace sends'));
  expect([own, guest].map((source) => source.tally(host.records('audit')).lost >= 400)).toEqual([true, true]);
  const page = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  await host.until(
    'the age',
    async () => sumOf(await page(), 'bulkhead_oldest_waiting_seconds{namespace="own"') >= 2,
  );

  await host.tenant('own');
  await host.deploy(audit({}));
  for (const source of [own, guest]) expect((await host.delivered(source, 'audit')).duplicated).toBe(0);
  await host.until('the accounts', async () => {
    const text = await page();
    const of = (name: string) => sumOf(text, `bulkhead_${name}{namespace="own"`);
    const handed = text
      .split('\n')
      .filter((line) => /^bulkhead_output_bytes_total.*namespace="own"/.test(line));
    expect(of('received_records_total')).toBe(500);
    expect(of('processor_seconds_total')).toBeGreaterThan(0);
    expect(handed.map((line) => sumOf(line, ''))).toEqual(Array(2).fill(of('received_bytes_total')));
    return true;
  });
});

test('a record that a global filter gives to another namespace is filtered once, and goes to that one', async () => {
  const host = await (await aggregatorForTest({ workers: 2 })).start();
  const move =
    'passes ${record["kubernetes"]["namespace_name"] = record["to"] and record["passes"].to_i + 1}';
  const text = `<filter **>; @type record_transformer; enable_ruby true; <record>; ${move}; </record>; </filter>`;
  await host.deploy(
    shared('globalFilter', {}, { role: 'global', filters: filters(text, { trusted: true }) }),
  );
  const names = ['a', 'b', 'c', 'd'];
  for (const name of names) await host.tenant(name);
  await host.client.send(
    'mixed',
    names.flatMap((to) => [
      { to, kubernetes: { namespace_name: 'a' } },
      { to, kubernetes: {} },
    ]),
  );
  await host.until('all of them', () => names.every((name) => host.records(name).length >= 2));
  for (const name of names) expect(host.records(name)).toMatchObject(Array(2).fill({ to: name, passes: 1 }));
});
