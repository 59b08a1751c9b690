import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import type { LogRecord } from '../../support/log-source.js';
import { inRepository } from '../../support/paths.js';
import { yaml } from '../../cli/run-cli.js';
import { lacksGems, message } from './delivery.js';
import { deliveryForFaults } from './fault-cases.js';
import { Elasticsearch } from './servers/elasticsearch.js';
import { Loki } from './servers/loki.js';
import { OtlpReceiver } from './servers/otlp.js';
import { jsonLines } from './servers/servers.js';
import { basicAuth, type Reply, type Request, serve, type StandIn } from './servers/stand-in.js';

/** Takes JSON lines by POST, and gzipped ones by PUT as S3 does. */
class Store implements StandIn {
  readonly received: (Request & { record: LogRecord })[] = [];

  answer(request: Request): Reply {
    const { method, bytes, body, query } = request;
    if (method === 'HEAD') return { status: request.path.endsWith('.gz') ? 404 : 200 };
    if (method === 'GET')
      return { status: 200, body: `<ListBucketResult><Prefix>${query.size}</Prefix></ListBucketResult>` };
    // An SDK may frame the object, and put a checksum behind it.
    const text =
      method === 'PUT' ? gunzipSync(bytes.subarray(bytes.indexOf('1f8b', 0, 'hex'))).toString() : body;
    this.received.push(...jsonLines<LogRecord>(text).map((record) => ({ ...request, record })));
    return { status: 200 };
  }
}

const storePort = await freePort();
const [delivery, certificates] = await deliveryForFaults({
  AWS_ENDPOINT_URL_S3: `https://127.0.0.1:${storePort}`,
});
const { host, servers } = delivery;
const [store, loki, otlp] = [
  new Store(),
  new Loki('Bearer YOUR-TOKEN'),
  new OtlpReceiver('Bearer YOUR-TOKEN'),
];
const search = new Elasticsearch(basicAuth('shop', 'YOUR-PASSWORD'));
const addresses = Object.entries({
  'logs.example.com': `localhost:${await serve(store, servers, certificates, { port: storePort })}`,
  'loki.example.com': `localhost:${await serve(loki, servers, certificates)}`,
  'otlp.example.com:4318': `localhost:${await serve(otlp, servers, certificates)}`,
  'es.example.com': 'localhost',
  'port: 9200': `port: ${await serve(search, servers, certificates)}`,
});

const page = (name: string): string => readFileSync(inRepository('docs', name), 'utf8');
const blocks = (text: string): string[] =>
  Array.from(text.matchAll(/```yaml\n([^]*?)```/g), ([, block = '']) => block);
const logStore = blocks(page('tenants.md'))[0]?.split('---\n')[1] ?? '';

function secretsIn(text: string): string[] {
  return Array.from(
    text.matchAll(/create secret generic (\S+) -n (\S+) (.*)/g),
    ([, name, namespace, flags = '']) => {
      const pairs = Array.from(flags.matchAll(/--from-literal=(\w+)=(?:'(.*?)'|(\S+))/g), ([, key, a, b]) => [
        key,
        a ?? b,
      ]);
      return yaml({
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name, namespace },
        stringData: Object.fromEntries(pairs) as object,
      });
    },
  );
}

/** As a reader copies it, in a namespace that is named after its heading. */
function copied(section: string): [string, string] {
  const namespace = (section.split('\n', 1)[0] ?? '').toLowerCase().replaceAll(' ', '-');
  const parts = [
    ...secretsIn(section),
    ...blocks(section),
    ...(section.includes('[log-store]') ? [logStore] : []),
  ];
  const text = parts.join('---\n').replace(/(?<=namespace: |allowedNamespaces: \[)shop/g, namespace);
  return [namespace, addresses.reduce((result, [from, to]) => result.replaceAll(from, to), text)];
}

const recipes = new Map(page('recipes.md').split('\n## ').slice(1).map(copied));

async function stored(namespace: string, count = 1): Promise<Store['received']> {
  const isOwn = ({ record }: Store['received'][number]): boolean =>
    (record['kubernetes'] as LogRecord)['namespace_name'] === namespace;
  return [...(await delivery.arrived(count, () => store.received.filter(isOwn)))];
}

const indexed = (prefix: string) =>
  delivery.arrived(1, () =>
    search.documents.filter(({ index }) => new RegExp(String.raw`^${prefix}-\d{4}\.\d\d\.\d\d$`).test(index)),
  );
const trace = ['java.lang.IllegalStateException: one', '\tat a.B.c(B.java:1)', '\tat a.B.d(B.java:2)'];

const cases: Record<string, readonly [sent: readonly LogRecord[], check: () => Promise<void>]> = {
  loki: [
    [{ message }],
    async () => {
      const [entry] = await delivery.arrived(1, () => loki.entries('shop'));
      expect(entry?.labels).toEqual({ namespace: 'loki', container: 'app' });
      expect(JSON.parse(entry?.line ?? '')).toMatchObject({ message });
    },
  ],
  elasticsearch: [
    [{ message }],
    async () => expect(await indexed('shop')).toMatchObject([{ source: { message } }]),
  ],
  s3: [
    [{ message }],
    async () =>
      expect(await stored('s3')).toMatchObject([
        { path: expect.stringMatching(/^\/shop-logs\/app\/\d{4}\/\d\d\/\d\d\/.*\.gz$/), record: { message } },
      ]),
  ],
  opentelemetry: [
    [{ message }],
    async () =>
      expect(await delivery.arrived(1, () => otlp.logs)).toMatchObject([
        { body: message, resource: { 'k8s.cluster.name': 'production' } },
      ]),
  ],
  'a-token-in-a-header': [
    [{ message }],
    async () =>
      expect(await stored('a-token-in-a-header')).toMatchObject([
        { headers: { 'x-api-key': 'YOUR-TOKEN' }, record: { message } },
      ]),
  ],
  'json-logs': [
    [{ message: '{"level":"warn","order":7}' }, { message }],
    async () => {
      const records = (await stored('json-logs', 2)).map(({ record }) => record);
      expect(records).toMatchObject([{ level: 'warn', order: 7 }, { message }]);
      expect(records[0]).not.toHaveProperty('message');
    },
  ],
  'stack-traces': [
    trace.map((line) => ({ message: line })),
    async () =>
      expect(String((await stored('stack-traces'))[0]?.record['message']).trim()).toBe(trace.join('\n')),
  ],
  masking: [
    [
      {
        message: 'card 4111111111111111 password=sesame',
        password: 'sesame',
        user: { email: 'sesame@example.com' },
      },
    ],
    async () => {
      const [{ record } = { record: {} }] = await stored('masking');
      expect(record).toMatchObject({ message: 'card ************1111 password=[masked]' });
      expect(JSON.stringify(record)).not.toContain('sesame');
    },
  ],
  'a-clusteroutput': [
    [{ message }],
    async () =>
      expect(await stored('a-clusteroutput')).toMatchObject([{ path: '/central', record: { message } }]),
  ],
  'an-index-for-each-team': [
    [{ message }],
    async () => expect(await indexed('team-an-index-for-each-team')).toMatchObject([{ source: { message } }]),
  ],
};

describe.skipIf(lacksGems).concurrent('a recipe delivers as it is written', () => {
  beforeAll(async () => {
    const resources = await delivery.deploy([...recipes.values()].join('---\n'));
    expect(resources.flatMap(({ problems, warnings }) => [...problems, ...warnings])).toEqual([]);
  }, 200_000);

  test.for([...recipes.keys()])('%s', async (namespace) => {
    const [sent, check] = cases[namespace] ?? expect.unreachable('This recipe has no case.');
    await host.source(namespace, { labels: { app: 'storefront' } }).sendEach(sent);
    await check();
  });
});
