import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Stage } from '../../../src/formats/pipeline.js';
import { rawCharactersIn, terminalTricks } from '../../support/echo.js';
import { ForwardClient } from '../../support/forward-client.js';
import { freePort } from '../../support/free-port.js';
import { Prometheus, promtool } from '../../support/prometheus.js';
import { aggregatorForFile } from './fixtures.js';
import { filters, flow, http, shared } from './pipelines.js';

function metric(name: string, type: string, labels = '', more = ''): Stage {
  const section = `name ${name}; type ${type}; key n; desc Of ${type} ${labels.length}; ${more}`;
  const body = `<metric>; ${section}; <labels>; ${labels}; </labels>; </metric>`;
  return filters(`<filter **>; @type prometheus; ${body}; </filter>`);
}

describe.skipIf(!existsSync(promtool)).for([1, 2])('with %i workers', async (workers) => {
  const port = await freePort();
  const path = workers > 1 ? '/aggregated_metrics' : '/metrics';
  const host = await aggregatorForFile({
    workers,
    settings: 'metrics true',
    config: `<source>; @type prometheus; bind 127.0.0.1; port ${port}; </source>`,
  });
  const prometheus = new Prometheus();
  const target = { job_name: 'f', metrics_path: path, static_configs: [{ targets: [`127.0.0.1:${port}`] }] };
  beforeAll(() => prometheus.start([target], []));
  afterAll(() => prometheus.stop());

  /** Over a new connection, which any worker may take. */
  async function count(namespace: string, n: unknown, fields: object = {}): Promise<void> {
    const before = host.records(namespace).length;
    const client = new ForwardClient({ port: host.port });
    await client.send('tag', [{ n, ...fields, kubernetes: { namespace_name: namespace } }]);
    client.close();
    await host.until(`the record of ${namespace}`, () => host.records(namespace).length > before);
  }

  async function tenant(namespace: string, stage: Stage, n: unknown, fields: object = {}): Promise<void> {
    await host.tenant(namespace, { filters: stage });
    await count(namespace, n, fields);
  }

  /** promtool ends with 3 for its advice on names, and with 1 when it cannot parse a page. */
  async function page(): Promise<string> {
    const text = await (await fetch(`http://127.0.0.1:${port}${path}`)).text();
    const { status, stderr } = spawnSync(promtool, ['check', 'metrics'], { input: text, encoding: 'utf8' });
    expect([0, 3], `${stderr}\n${text}`).toContain(status);
    return text;
  }

  /** Each query's one value, from a real Prometheus that has taken every sample of the page. */
  async function answers(...queries: string[]): Promise<(number | undefined)[]> {
    const samples = (await page()).split('\n').filter((line) => /^\w/.test(line));
    const since = `up == 1 and timestamp(up) > ${Date.now() / 1000}`;
    await host.until('a new scrape', async () => (await prometheus.query(since)).length > 0);
    const value = async (query: string): Promise<number | undefined> =>
      (await prometheus.query(query))[0]?.value;
    const own = (name: string): boolean => !/^(bulkhead_(?!flow_metric)|fluentd_)/.test(name);
    const stored = await prometheus.query('{job="f",__name__!~"up|scrape_.*"}');
    expect(stored.filter(({ labels }) => own(labels['__name__'] ?? ''))).toHaveLength(
      samples.filter(own).length,
    );
    return Promise.all(queries.map(value));
  }

  test.runIf(workers === 1)(
    'a metric in the way of no other is written as the client library writes it',
    async () => {
      await tenant('plain-a', metric('plain_total', 'counter', 'team a"\\'), 2);
      await tenant('plain-b', metric('plain_total', 'counter', 'team bb'), 3);
      await tenant('plain-c', metric('plain_seconds', 'histogram', '', 'buckets 1,2.5'), 2);
      await tenant('plain-d', metric('plain_bytes', 'summary', 'a b'), 4);
      expect((await page()).split('\n').filter((line) => /^(# \w+ )?plain_/.test(line))).toEqual([
        '# TYPE plain_total counter',
        '# HELP plain_total Of counter 8',
        'plain_total{team="a\\"\\\\"} 2.0',
        'plain_total{team="bb"} 3.0',
        '# TYPE plain_seconds histogram',
        '# HELP plain_seconds Of histogram 0',
        'plain_seconds_bucket{le="1"} 0.0',
        'plain_seconds_bucket{le="2.5"} 1.0',
        'plain_seconds_bucket{le="+Inf"} 1.0',
        'plain_seconds_sum 2.0',
        'plain_seconds_count 1.0',
        '# TYPE plain_bytes summary',
        '# HELP plain_bytes Of summary 3',
        'plain_bytes_sum{a="b"} 4.0',
        'plain_bytes_count{a="b"} 1.0',
      ]);
    },
  );

  test('tenants share a name with other keys, buckets and types, and each is counted by itself', async () => {
    await tenant('keys-a', metric('hits', 'counter', 'a x'), 1);
    await tenant('keys-b', metric('hits', 'counter', 'b x'), 2);
    await tenant('gauge', metric('hits', 'gauge', 'c x'), 3);
    await tenant('narrow', metric('hits', 'histogram', 'd x', 'buckets 5'), 4);
    await tenant('wide', metric('hits', 'histogram', 'e x', 'buckets 1,50'), 5);
    await tenant('summary', metric('hits', 'summary', 'f x'), 6);
    await tenant('ending', metric('hits_sum', 'counter', 'g x'), 7);
    await count('keys-a', 10);
    const values = await answers(
      ...['hits{a="x"}', 'hits{b="x"}', 'hits{c="x"}', 'hits_bucket{d="x",le="5"}', 'hits_sum{e="x"}']
        .concat('hits_sum{f="x"}', 'hits_sum{g="x"}')
        .map((series) => `sum(${series})`),
    );
    expect(values).toEqual([11, 2, 3, 1, 5, 6, 7]);
  });

  test('series that would be one get their namespaces, which cannot be forged', async () => {
    await tenant('same-a', metric('same_total', 'counter', 'worker_id 0'), 1);
    await tenant('same-b', metric('same_total', 'counter', 'worker_id 0; empty $.absent'), 2);
    await tenant('forger', metric('same_total', 'counter', 'worker_id 0; bulkhead_namespace same-a'), 40);
    // Until both are in one worker, where they meet. `same-b` sends no more, or they could meet in two.
    let rounds = 1;
    while (!(await page()).includes('bulkhead_namespace="same-b"')) {
      await count('same-a', 1);
      rounds += 1;
    }
    expect(
      await answers(
        'sum(same_total)',
        'sum(same_total{bulkhead_namespace="forger"})',
        'count(same_total{bulkhead_namespace="same-a"} < 40)',
      ),
    ).toEqual([42 + rounds, 40, 1]);
  });

  test("an administrator's names, the aggregator's and Prometheus's stay theirs", async () => {
    await tenant('early', metric('audit_count', 'gauge'), 50);
    const rules = [{ exclude: false, namespaces: ['audited'] }];
    const stage = metric('audit', 'summary');
    await host.deploy(shared('audit', { sink: http(host.url('audited')) }, { rules, filters: stage }));
    await count('audited', 2);
    await tenant('late', metric('audit', 'summary'), 60);
    await tenant('router', metric('fluentd_router_records_total', 'gauge'), 7000);
    await tenant('down', metric('up', 'gauge'), 8);
    await host.until(
      "every worker to have tried the administrator's filter",
      async () => !/^audit\w*\S* [56]0/m.test(await page()),
    );
    expect(await page()).toMatch(/^# TYPE audit summary$/m);
    expect(
      await answers(
        'sum(audit_sum)',
        'sum(audit_count)',
        'sum(bulkhead_flow_metric_audit_count{bulkhead_namespace="early"})',
        'sum(bulkhead_flow_metric_audit_sum{bulkhead_namespace="late"})',
        'count(fluentd_router_records_total == 7000)',
        'sum(bulkhead_flow_metric_up)',
      ),
    ).toEqual([2, 1, 50, 60, undefined, 8]);
  });

  test('no record spoils the page', async () => {
    const stage = metric('odd_total', 'counter', 'text $.text');
    await tenant('odd', stage, 1, { text: `é${terminalTricks}\n"` });
    for (const bytes of [[0xff], [0xfe], [0xc3, 0xa9]]) await count('odd', 1, { text: Buffer.from(bytes) });
    await count('odd', 1, { text: 'é' });
    await tenant('no-number', metric('odd_seconds', 'histogram', 'a b', 'buckets ,'), 'text');
    await host.deploy(flow('label', { sink: http(host.url('label')) }, { label: `@${terminalTricks}` }));
    await count('label', 1);
    await host.until("the router's series", async () => (await page()).includes('id="flow:label:logs"'));
    expect(rawCharactersIn(await page())).toEqual([]);
    expect(await answers('sum(odd_total)', 'sum(odd_total{text="é"})')).toEqual([5, 2]);
  });

  test('a count outlives an edit, and a metric goes with its filter or its Flow', async () => {
    await tenant('lasting', metric('life_total', 'counter', 'a x'), 1);
    await tenant('lasting', metric('life_total', 'counter', 'a x', '# edited; desc Other'), 2);
    await tenant('edited', metric('life_total', 'gauge', 'b x'), 1);
    await tenant('deleted', metric('life_total', 'summary', 'c x'), 1);
    expect(await page()).toContain('# TYPE life_total untyped');
    await host.tenant('edited');
    await host.remove('flow:deleted:logs');
    await host.until('the type to return', async () => (await page()).includes('# TYPE life_total counter'));
    expect(await answers('sum({__name__=~"life_.*"})')).toEqual([3]);
  });
});
