/** One run of the demo, watched as an operations team would. The tests follow its story, in order. */
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { parse } from 'yaml';
import type { ClusterVenue } from '../../scripts/demo/cluster-venue.js';
import {
  aggregatorMetrics,
  type Described,
  operatorMetrics,
} from '../../scripts/generate/monitoring/metrics-page.js';
import type { RuleGroup } from '../../src/workloads/monitoring/alerts/rule.js';
import { expectCleanDemo } from '../support/cluster/demo.js';
import { DemoRun } from '../support/cluster/demo-run.js';
import { localKube, nodeAddress } from '../support/cluster/environment.js';
import { Metrics } from '../support/cluster/metrics.js';
import { Resource } from '../support/cluster/resource.js';
import { httpOutput } from '../support/cluster/specs.js';
import { HttpSink } from '../support/http-sink.js';
import { LogSource } from '../support/log-source.js';
import { inRepository } from '../support/paths.js';
import { Prometheus } from '../support/prometheus.js';
import { waitFor } from '../support/wait-for.js';

interface Dashboard {
  readonly panels: readonly { title: string; targets?: readonly { expr: string }[] }[];
  readonly templating: { readonly list: readonly { name: string; query: string }[] };
}

const poll = { interval: 500, timeout: 60_000 };
/** These need a cell that is ended, a backlog or a flood of series, which the tests of Fluentd have. */
const underLoadOnly = /bulkhead_(suspect|cell_deaths_total|inbox_bytes|filter_series_refused_total)/;
const kube = localKube();
const demo = new DemoRun();
const [honouring, renaming] = [new Prometheus(), new Prometheus()];
const servers = [honouring, renaming];
const sink = await HttpSink.start(nodeAddress);
let venue: ClusterVenue;
let fluentdAddress: string;

function shipped(name: string): string {
  return readFileSync(inRepository('charts/bulkhead/monitoring', name), 'utf8');
}

function resource(
  kind: 'Flow' | 'Output' | 'ClusterFlow' | 'ClusterOutput',
  namespace: string,
  name: string,
): Resource {
  return new Resource(kube, { kind, namespace, name }, { loggingRef: venue.name });
}

async function page(address: string): Promise<string> {
  return (await fetch(`${address}/metrics`)).text();
}

async function operator(): Promise<Metrics> {
  return new Metrics(await page(venue.operatorUrl));
}

async function firing(server: Prometheus): Promise<string[]> {
  const alerts = await server.query('ALERTS{alertstate="firing", service="bulkhead"}');
  const keys = ['alertname', 'tenant', 'namespace', 'name', 'reason'];
  return alerts.map(({ labels }) => keys.flatMap((key) => labels[key] ?? []).join(' ')).toSorted();
}

beforeAll(async () => {
  venue = await demo.until('opened');
  const address = { kind: 'Pod', namespace: venue.name, name: `${venue.name}-fluentd-0` } as const;
  fluentdAddress = `${(await kube.get<{ status: { podIP: string } }>(address)).status.podIP}:24231`;
  const targets = {
    bulkhead: new URL(venue.operatorUrl).host,
    [`${venue.name}-fluentd-metrics`]: fluentdAddress,
  };
  const scrapes = (honor: boolean): object[] =>
    Object.entries(targets).map(([job, target]) => ({
      job_name: job,
      honor_labels: honor,
      static_configs: [{ targets: [target], labels: { namespace: venue.name } }],
    }));
  // promtool's tests have the waits.
  const groups = (parse(shipped('prometheus-rules.yaml')).groups as RuleGroup[]).map(({ name, rules }) => ({
    name,
    rules: rules.map((rule) => ({ ...rule, for: undefined, keep_firing_for: undefined })),
  }));
  await Promise.all(servers.map((server) => server.start(scrapes(server === honouring), groups)));
});

afterAll(async () => {
  await Promise.all([...servers.map((server) => server.stop()), sink.down()]);
  await demo.finish();
});

test('each broken tenant fires its alert, and the healthy one none, with and without honorLabels', async () => {
  const [a, b] = (await demo.until('broken')).teams;
  for (const server of servers) {
    await expect
      .poll(() => firing(server), poll)
      .toEqual([
        `BulkheadResourceInvalid ${a} ${a} app MissingOutput`,
        `BulkheadResourceInvalid ${b} ${b} app CheckFailed`,
      ]);
  }
});

test('the metrics say what each Flow serves, and since when it is stale', async () => {
  const [a, b, c] = venue.teams;
  const metrics = await operator();
  const of = (name: string, namespace: string): unknown[] =>
    metrics.series(name, { kind: 'Flow', namespace }).map(({ labels, value }) => ({ ...labels, value }));
  expect([a, b, c].flatMap((team) => of('bulkhead_flow_serving', team))).toMatchObject(
    ['Holding', 'LastKnownGood', 'Current'].map((state) => ({ name: 'app', state, value: 1 })),
  );
  expect(of('logging_resource_state', b)).toEqual([
    { kind: 'Flow', namespace: b, name: 'app', status: 'active', value: 0 },
    { kind: 'Flow', namespace: b, name: 'app', status: 'inactive', value: 1 },
  ]);
  expect([b, c].flatMap((team) => of('logging_resource_problems', team))).toMatchObject([
    { value: 1 },
    { value: 0 },
  ]);
  expect(
    metrics
      .series('bulkhead_flow_stale_seconds')
      .map(({ labels }) => labels['namespace'])
      .toSorted(),
  ).toEqual([a, b]);
  expect(await venue.status(b)).toHaveProperty('staleSince', expect.stringMatching(/^\d{4}-.*Z$/));
  // Of five edits, two were refused. A first version is not timed if it was seen before its Output.
  expect([1, 2, 3]).toContain(metrics.sum('bulkhead_edit_to_live_seconds_count', { kind: 'Flow' }));
});

test("the fixes end the alerts, and the aggregator's counts are those of the records sent", async () => {
  const [a] = (await demo.until('mended')).teams;
  for (const server of servers) await expect.poll(() => firing(server), poll).toEqual([]);
  const metrics = new Metrics(await page(`http://${fluentdAddress}`));
  const delivered = (await venue.received(a)).length;
  expect(metrics.sum('bulkhead_routed_records_total', { namespace: a })).toBe(delivered);
  expect(metrics.sum('bulkhead_held_records_total', { namespace: a })).toBeGreaterThan(0);
  expect(await venue.status(a)).not.toHaveProperty('staleSince');
});

test('the log has one line for each change of state, which names the resource', () => {
  const lines = venue.operatorLog
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line) as Record<string, unknown>);
  const changes = (namespace: string): Record<string, unknown>[] =>
    lines
      .filter((line) => line['kind'] === 'Flow' && line['namespace'] === namespace && line['name'] === 'app')
      .map((line) => ({ ...line, time: undefined }));
  expect(
    changes(venue.teams[1]).filter(
      ({ ready, generation }) => ready === 'Live' || (ready === 'Invalid' && generation !== 1),
    ),
  ).toMatchObject([
    { level: 'info', generation: 1, ready: 'Live', serving: 'Current' },
    {
      level: 'warn',
      generation: 2,
      serving: 'LastKnownGood',
      problems: [expect.stringContaining('look-behind')],
    },
    { level: 'info', generation: 3, ready: 'Live', serving: 'Current' },
  ]);
  for (const own of venue.teams.map(changes))
    own.slice(1).forEach((line, index) => expect(line).not.toEqual(own[index]));
});

test('nothing is logged while passes run and records flow, but nothing changes', async () => {
  const logs = async (): Promise<string[]> => [venue.operatorLog, await venue.fluentdLog()];
  const passes = async (): Promise<number> =>
    (await operator()).sum('bulkhead_reconcile_duration_seconds_count');
  const [, , team] = venue.teams;
  const source = new LogSource(venue, { namespace: team });
  const loggedMeanwhile = async (): Promise<string[]> => {
    const before = await logs();
    for (let round = 0; round < 4; round++) {
      const passed = await passes();
      await source.send();
      await kube.patch({ kind: 'Namespace', name: team }, { metadata: { labels: { nudge: randomUUID() } } });
      await waitFor('a pass', async () => (await passes()) > passed);
    }
    await waitFor('the records', async () => source.tally(await venue.received(team)).lost === 0);
    return (await logs()).map((log, index) => log.slice(before[index]?.length));
  };
  // The story's last changes may still be on their way. A line for each pass or record would never let up.
  await expect.poll(loggedMeanwhile, poll).toEqual(['', '']);
});

test("with a tenant in every kind of trouble, each of the dashboard's queries returns data", async () => {
  const [team] = venue.teams;
  sink.answer('/down', 503);
  const odd = { grep: { exclude: [{ key: 'message', pattern: '/[13579]$/' }] } };
  await Promise.all([
    resource('Output', team, 'down').apply(httpOutput(sink.url('/down'))),
    resource('Output', team, 'impatient').apply(
      httpOutput(sink.url('/down'), {}, { retry_forever: false, retry_max_times: 0 }),
    ),
    resource('Flow', team, 'troubled').apply({ filters: [odd], localOutputRefs: ['down', 'impatient'] }),
    resource('Flow', team, 'unparsed').apply({
      filters: [{ parser: { parse: { type: 'json' } } }],
      localOutputRefs: ['sink'],
    }),
    resource('Flow', team, 'orphan').apply({ localOutputRefs: ['missing'] }),
  ]);
  const source = new LogSource(venue, { namespace: team }).start();
  const stray = new LogSource(venue, { namespace: `${venue.name}-stray` }).start();
  const { panels, templating } = JSON.parse(shipped('dashboard.json')) as Dashboard;
  const queries = panels.flatMap(({ title, targets = [] }) => targets.map(({ expr }) => ({ title, expr })));
  expect(queries.length).toBeGreaterThan(20);
  try {
    const atRest = queries.filter((query) => !underLoadOnly.test(query.expr) && query.title !== 'Backlog');
    for (const { title, expr } of atRest) {
      const query = expr.replaceAll('$namespace', team).replace(/\$__(rate_interval|range)/g, '10m');
      for (const server of servers) {
        const hasData = async (): Promise<boolean> =>
          (await server.query(query)).some(({ value }) => value > 0);
        await expect.poll(hasData, { ...poll, message: `${title}: ${query}` }).toBe(true);
      }
    }
  } finally {
    await Promise.all([source.stop(), stray.stop()]);
  }

  const choices = templating.list
    .find(({ name }) => name === 'namespace')
    ?.query.replace(/^query_result/, '');
  for (const server of servers) {
    expect((await server.query(choices ?? '')).map(({ labels }) => labels['namespace']).toSorted()).toEqual(
      venue.teams,
    );
    await expect.poll(() => firing(server), poll).toContain(`BulkheadRecordsDropped ${team} ${team}`);
  }
});

test('the list of metrics has exactly what the operator and the aggregator export', async () => {
  const exported = (text: string, others: RegExp): unknown[] =>
    [...text.matchAll(/^# TYPE (\w+) (\w+)$/gm)]
      .filter(([, name = '']) => !others.test(name) && !underLoadOnly.test(name))
      .map(([, name = '', type]) => {
        const samples = new Metrics(text).series(type === 'histogram' ? `${name}_count` : name);
        return { name, type, labels: new Set(samples.flatMap(({ labels }) => Object.keys(labels))) };
      });
  const listed = (metrics: readonly Described[]): Set<unknown> =>
    new Set(
      metrics
        .filter(({ name }) => !underLoadOnly.test(name))
        .map(({ name, type, labels }) => ({ name, type, labels: new Set(labels) })),
    );
  expect(new Set(exported(await page(venue.operatorUrl), /^(process|nodejs)_/))).toEqual(
    listed(operatorMetrics),
  );
  expect(new Set(exported(await page(`http://${fluentdAddress}`), /^fluentd_(output_)?status_/))).toEqual(
    listed(aggregatorMetrics),
  );
});

test("the cluster-wide kinds have kube-logging's series too, and a resource's series go with it", async () => {
  const own = { namespace: venue.name, status: 'active' };
  const both = [
    resource('ClusterFlow', venue.name, 'all'),
    resource('ClusterOutput', venue.name, 'archive'),
  ] as const;
  await Promise.all([both[0].apply({ globalOutputRefs: ['archive'] }), both[1].apply({ nullout: {} })]);
  const active = async (): Promise<Set<unknown>> =>
    new Set(
      (await operator())
        .series('logging_resource_state', own)
        .map(({ labels, value }) => ({ ...labels, value })),
    );
  await expect.poll(active, poll).toEqual(
    new Set([
      { ...own, kind: 'ClusterFlow', name: 'all', value: 1 },
      { ...own, kind: 'ClusterOutput', name: 'archive', value: 1 },
    ]),
  );
  await Promise.all(both.map((each) => each.delete()));
  await expect.poll(() => page(venue.operatorUrl), poll).not.toContain(`namespace="${venue.name}"`);
});

test('the operator reports its own health', async () => {
  const metrics = await operator();
  for (const kind of ['Logging', 'Flow', 'ClusterFlow', 'Output', 'ClusterOutput', 'Namespace', 'Secret'])
    expect(metrics.series('bulkhead_watch_healthy', { kind }), kind).toMatchObject([{ value: 1 }]);
  expect(['bulkhead_leader', 'bulkhead_stuck'].map((name) => metrics.sum(name))).toEqual([1, 0]);
  for (const path of ['/healthz', '/readyz'])
    expect((await fetch(venue.operatorUrl + path)).status).toBe(200);
});

test('the demo held every promise, and leaves nothing behind', async () => {
  await expectCleanDemo(await demo.finish(), demo.lines, venue.name);
});
