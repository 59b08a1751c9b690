import { beforeAll, describe, expect, test } from 'vitest';
import { freePort } from '../../support/free-port.js';
import type { LogRecord } from '../../support/log-source.js';
import { inCache, inRepository } from '../../support/paths.js';
import { buffer, deliveryForFile, lacksGems, message, mountFrom, numbered } from './delivery.js';

interface Hit {
  readonly index: string;
  readonly record: LogRecord;
}

const delivery = await deliveryForFile();
const port = await freePort();
// A server that has just started can take longer than the default, and a request sent again would be stored twice.
const connection = { host: '127.0.0.1', port, request_timeout: '60s', buffer };

async function get<T>(path: string): Promise<T> {
  const response = await fetch(`http://127.0.0.1:${port}${path}`);
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as T;
}

async function put(path: string, body: object): Promise<void> {
  const request = {
    method: 'PUT',
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json' },
  };
  const response = await fetch(`http://127.0.0.1:${port}${path}`, request);
  if (!response.ok) throw new Error(await response.text());
}

async function search(indexes: string): Promise<Hit[]> {
  const { hits } = await get<{ hits: { hits: { _index: string; _source: LogRecord }[] } }>(
    `/${indexes}/_search?sort=seq`,
  );
  return hits.hits.map(({ _index: index, _source: record }) => ({ index, record }));
}

function hitsIn(index: RegExp): object[] {
  return numbered(3).map((record) => ({ index: expect.stringMatching(index) as string, record }));
}

describe.skipIf(lacksGems).concurrent('opensearch', () => {
  beforeAll(async () => {
    const script = inRepository('test/fluentd/delivery/servers/opensearch.sh');
    await delivery.servers.run(
      { path: 'unshare', env: { PATH: '/usr/bin:/bin' } },
      ['--mount', script, inCache('servers/opensearch'), delivery.servers.folder(), `${port}`],
      (output) => output.includes('indices into cluster_state'),
    );
  });

  test('with logstash_format and a mounted template', async () => {
    const template = {
      index_patterns: ['PREFIX-*'],
      mappings: { properties: { message: { type: 'keyword' } } },
    };
    const opensearch = {
      ...connection,
      logstash_format: true,
      logstash_prefix: 'shop',
      template_name: 'shop',
      template_file: mountFrom('template.json'),
      customize_template: '{"PREFIX": "shop"}',
      compression_level: 'best_speed',
    };
    const source = await delivery.apply('daily', {
      output: { opensearch },
      secret: { 'template.json': JSON.stringify(template, null, 2) },
      filters: [{ dedot: { de_dot_nested: true, de_dot_separator: '-' } }],
      // Unless the dot is taken out, these two clash in the mapping.
      pod: { labels: { app: 'cart', 'app.kubernetes.io/name': 'cart' } },
    });
    await source.send(3, { message });
    const hits = await delivery.arrived(3, () => search('shop-*'));
    expect(hits).toMatchObject(hitsIn(/^shop-\d{4}\.\d\d\.\d\d$/));
    expect(Object.values(await get<object>('/shop-*/_mapping'))).toMatchObject([
      { mappings: template.mappings },
    ]);
  });

  test('to a data stream', async () => {
    const opensearch = { ...connection, data_stream_enable: true, data_stream_name: 'logs-shop' };
    const source = await delivery.apply('stream', { output: { opensearch } });
    await source.send(3, { message });
    expect(await delivery.arrived(3, () => search('logs-shop'))).toMatchObject(hitsIn(/^\.ds-logs-shop-/));
  });

  test.for([
    ['mixed', { index_name: 'mixed' }],
    ['mixed-stream', { data_stream_enable: true, data_stream_name: 'mixed-stream' }],
  ] as const)(
    'a record that the server rejects costs only itself, and is counted: %s',
    async ([name, fields]) => {
      const source = await delivery.apply(name, { output: { opensearch: { ...connection, ...fields } } });
      await source.send(1, { message, status: 200 });
      await delivery.arrived(1, () => search(name));
      await source.sendEach([{ status: 201 }, { status: { code: 200 } }, { status: 404 }]);
      await delivery.host.flowWhere(`flow:${name}:logs`, ({ dropping }) =>
        dropping?.includes('keeps refusing'),
      );
      const hits = await delivery.arrived(3, () => search(name));
      expect(hits.map(({ record }) => record['status'])).toEqual([200, 201, 404]);
    },
  );

  test.for([
    ['blocked', { index_name: 'blocked' }],
    ['blocked-stream', { data_stream_enable: true, data_stream_name: 'blocked-stream' }],
  ] as const)('records wait while an index takes no writes: %s', async ([name, fields]) => {
    const source = await delivery.apply(name, { output: { opensearch: { ...connection, ...fields } } });
    await source.send();
    await delivery.arrived(1, () => search(name));
    await put(`/${name}/_settings`, { 'index.blocks.write': true });
    await source.send(3);
    await delivery.failsWith(name, /cluster_block_exception/);
    await put(`/${name}/_settings`, { 'index.blocks.write': false });
    const hits = await delivery.arrived(4, () => search(name));
    expect(hits.map(({ record }) => record['seq'])).toEqual([1, 2, 3, 4]);
  });

  // No other test can make an index meanwhile.
  test.sequential('records wait while the cluster has no room for a shard', async () => {
    await put('/_cluster/settings', { transient: { 'cluster.max_shards_per_node': 1 } });
    const source = await delivery.apply('full', {
      output: { opensearch: { ...connection, index_name: 'full' } },
    });
    await source.send(3);
    await delivery.failsWith('full', /maximum shards open/);
    await put('/_cluster/settings', { transient: { 'cluster.max_shards_per_node': null } });
    expect(await delivery.arrived(3, () => search('full'))).toHaveLength(3);
  });
});
