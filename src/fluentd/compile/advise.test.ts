import { expect, test } from 'vitest';
import { places, tenantFilters, tenantOutput } from '../../../test/support/policy.js';
import { formatPath } from '../../base/problems/problem.js';
import type { Compiled } from '../plugins/writing/compiled.js';

const endpoint = 'https://logs.example.com';
const host = 'es.example.com';
const token = { value: 'made-up' };
const buffered = (buffer: object): object => ({ http: { endpoint, buffer } });
const advice = ({ warnings }: Compiled): string[] =>
  warnings
    .filter(({ reason }) => reason === 'Ineffective')
    .map(({ path, message }) => `${formatPath(path)}: ${message}`);

test.each<[object, string, string]>([
  [buffered({ flush_interval: '5s' }), 'http.buffer.flush_interval', 'unless flush_mode is interval'],
  [buffered({ flush_mode: 'intervall' }), 'http.buffer.flush_mode', 'Did you mean "interval"?'],
  [buffered({ retry_wait: '500ms' }), 'http.buffer.retry_wait', 'as 30000 seconds'],
  [buffered({ timekey_wait: '1m30s' }), 'http.buffer.timekey_wait', 'as 30 seconds'],
  [buffered({ flush_thread_interval: '1m' }), 'http.buffer.flush_thread_interval', 'as 1 seconds'],
  [buffered({ total_limit_size: '1.5G' }), 'http.buffer.total_limit_size', 'as 5120 MiB'],
  [buffered({ retry_max_times: 3 }), 'http.buffer.retry_max_times', 'unless retry_forever is false'],
  [{ http: { endpoint: 'logs.example.com' } }, 'http.endpoint', 'Start it with http://'],
  [{ http: { endpoint: 'http://sink:8080/in' } }, 'http.endpoint', '.svc'],
  [{ http: { endpoint, headers: { team: '${tag}' } } }, 'http.headers.team', 'fills no ${…}'],
  [
    { http: { endpoint: 'http://a.example', tls_ca_cert_path: { value: '/etc/ssl/cert.pem' } } },
    'http.tls_ca_cert_path',
    'https://',
  ],
  [{ opentelemetry: { endpoint: 'http://otel.shop.svc:4317' } }, 'opentelemetry.endpoint', 'port 4318'],
  [{ loki: {} }, 'loki.url', 'Grafana Cloud'],
  [{ loki: { url: `${endpoint}/loki/api/v1/push` } }, 'loki.url', 'Take it off'],
  [
    { loki: { url: endpoint, labels: { pod: 'kubernetes.pod_name' } } },
    'loki.labels.pod',
    '"$.kubernetes.pod_name"',
  ],
  [{ elasticsearch: {} }, 'elasticsearch.host', "Fluentd's own pod"],
  [{ elasticsearch: { host: endpoint } }, 'elasticsearch.host', 'their own fields'],
  [{ elasticsearch: { host: `${host}:9200` } }, 'elasticsearch.host', 'their own fields'],
  [{ elasticsearch: { host: `${host} ` } }, 'elasticsearch.host', 'spaces'],
  [{ opensearch: { host, logstash_prefix: 'a' } }, 'opensearch.logstash_prefix', 'unless logstash_format'],
  [
    { opensearch: { host, logstash_format: true, index_name: 'a' } },
    'opensearch.index_name',
    'logstash_prefix names',
  ],
  [
    { elasticsearch: { host, index_name: 'a-${team}', buffer: { tags: 'tag' } } },
    'elasticsearch.index_name',
    '"tag,team"',
  ],
  [{ elasticsearch: { host, index_name: '${record["a"]}' } }, 'elasticsearch.index_name', 'runs no Ruby'],
  [{ s3: { s3_bucket: 's3://logs' } }, 's3.s3_bucket', "only the bucket's name"],
  [{ s3: { s3_bucket: 'logs', force_path_style: 'True' } }, 's3.force_path_style', 'lower case'],
  [
    { s3: { s3_bucket: 'logs', path: '%Y/', buffer: { tags: '[]' } } },
    's3.path',
    'Set buffer.tags to "time"',
  ],
  [
    { kafka: { brokers: 'a.example:9092', topic_key: 'topic', format: {} } },
    'kafka.topic_key',
    '"tag,time,topic"',
  ],
  [{ cloudwatch: { region: '' } }, 'cloudwatch.region', 'required, and empty'],
  [{ logz: { endpoint: { url: `${endpoint}:8071`, token } } }, 'logz.endpoint.url', 'set port'],
])('the Output %j gets advice on %s, and still runs', (spec, field, fix) => {
  const compiled = tenantOutput(spec);
  expect(advice(compiled)).toEqual([expect.stringContaining(fix)]);
  expect(advice(compiled)[0]).toContain(`spec.${field}: `);
  expect(compiled.piece).toBeDefined();
});

test.each<[object[], string, string]>([
  [[{ parser: { parse: { type: 'json' } } }], '[0].parser.reserve_data', 'Kubernetes metadata'],
  [
    [{ parser: { reserve_data: true, parse: { time_format: 'yyyy-MM-dd' } } }],
    '[0].parser.parse.time_format',
    'strptime',
  ],
  [
    [{ tag_normaliser: {} }, { detectExceptions: {} }],
    '[1].detectExceptions.match_tag',
    'tag_normaliser before it',
  ],
  [
    [{ record_modifier: { remove_keys: 'a,secret_*' } }],
    '[0].record_modifier.remove_keys',
    'not by patterns',
  ],
  [
    [{ record_modifier: { replaces: [{ key: '$.a.b', expression: '/a/', replace: '' }] } }],
    '[0].record_modifier.replaces[0].key',
    'top of a record',
  ],
  [
    [{ grep: { regexp: [{ key: 'kubernetes.host', pattern: '/a/' }] } }],
    '[0].grep.regexp[0].key',
    '"$.kubernetes.host"',
  ],
  [
    [{ record_transformer: { records: [{ a: '${record.dig("a")}' }] } }],
    '[0].record_transformer.records[0].a',
    'enable_ruby',
  ],
  [[{ throttle: { group_key: '$.kubernetes.pod_name' } }], '[0].throttle.group_key', 'no $'],
])('the filters %j get advice on %s, and still run', (filters, field, fix) => {
  const compiled = tenantFilters(filters);
  expect(advice(compiled)).toEqual([expect.stringContaining(fix)]);
  expect(advice(compiled)[0]).toContain(`spec.filters${field}: `);
  expect(compiled.piece).toBeDefined();
});

test.each<object>([
  buffered({ tags: 'tag', flush_interval: '5', retry_wait: '10sec', chunk_limit_size: '8MiB' }),
  buffered({ flush_mode: 'interval', flush_interval: '0.5', retry_forever: false, retry_timeout: '1hour' }),
  { http: { endpoint: 'http://[::1]:80/${tag[1]}/${$.a[0]}/${chunk_id}', buffer: { tags: 'tag, $.a[0]' } } },
  { loki: { url: 'http://10.0.0.1:3100', configure_kubernetes_labels: true, labels: { stream: ' ' } } },
  { elasticsearch: { hosts: `https://${host}:9200,b.example`, password: { value: ' ${a} ' } } },
  { splunkHec: { hec_host: host, hec_token: token, source: '${tag}' } },
  { s3: { s3_bucket: 'logs', oneeye_format: true } },
])('the correct Output %j gets none', (spec) => {
  expect(advice(tenantOutput(spec))).toEqual([]);
});

test('correct filters get none', () => {
  const filters = [
    { parser: { reserve_data: false, parse: { type: 'json', time_format: '%iso8601' } } },
    {
      record_transformer: {
        records: [{ a: '${record["a"]}-${tag_parts[-1]} $5' }],
        remove_keys: '$.kubernetes.labels',
      },
    },
    { tag_normaliser: {} },
    { detectExceptions: { match_tag: 'shop.**', remove_tag_prefix: 'shop' } },
  ];
  expect(advice(tenantFilters(filters))).toEqual([]);
});

test('a short name is right in the namespace of the aggregator', () => {
  const spec = { http: { endpoint: 'http://sink' } };
  expect(advice(tenantOutput(spec, { namespace: 'logging', controlNamespace: 'logging' }))).toEqual([]);
});

test.each<[object, string]>([
  [{ http: { endpoint: '' } }, 'http.endpoint'],
  [{ forward: { servers: [{ host: '' }] } }, 'forward.servers[0].host'],
  [{ s3: { s3_bucket: '' } }, 's3.s3_bucket'],
])('an empty destination, as in %j, is a problem', (spec, field) => {
  expect(places(tenantOutput(spec).problems)).toEqual([`InvalidField spec.${field}`]);
});

test("a blank Splunk field or Loki label means the record's key of that name", () => {
  const splunk = (team: string): object => ({
    splunkHec: { hec_host: host, hec_token: token, fields: { team } },
  });
  const loki = (team: string): object => ({ loki: { url: endpoint, labels: { team } } });
  for (const output of [splunk, loki])
    expect(tenantOutput(output(' ')).piece).toEqual(tenantOutput(output('')).piece);
});
