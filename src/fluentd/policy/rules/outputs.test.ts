import { describe, expect, test } from 'vitest';
import {
  mountFromSecret,
  places,
  secretWith,
  tenantOutput,
  valueFromSecret,
} from '../../../../test/support/policy.js';

const http = (fields: object): object => ({ http: { endpoint: 'https://sink.test', ...fields } });
const s3 = (fields: object): object => ({ s3: { s3_bucket: 'b', ...fields } });
const gcs = (fields: object): object => ({ gcs: { bucket: 'b', project: 'p', ...fields } });
const kafka = (fields: object): object => ({
  kafka: { brokers: 'b.test', format: {}, use_rdkafka: true, ...fields },
});
const rdkafka = (key: string, value: unknown): [string, object] => [
  `kafka.rdkafka_options["${key}"]`,
  kafka({ rdkafka_options: { [key]: value } }),
];
const forward = (host: string, port = 24_240): object => ({ forward: { servers: [{ host, port }] } });

test.each([
  [
    'kinesisStream.process_credentials.process',
    { kinesisStream: { stream_name: 's', process_credentials: { process: 'id' } } },
  ],
  ['elasticsearch.sniffer_class_name', { elasticsearch: { host: 'e.test', sniffer_class_name: 'File' } }],
  ['opensearch.selector_class_name', { opensearch: { host: 'e.test', selector_class_name: 'Thread' } }],
  ['http.format.type', http({ format: { type: '/../x' } })],
  ['s3.store_as', s3({ store_as: '/../x' })],
  ['s3.index_format', s3({ index_format: '%0999999999d' })],
  [
    'mattermost.message',
    { mattermost: { webhook_url: { value: 'https://m.test' }, message: '%-999999999s' } },
  ],
  ['kafka.principal', kafka({ principal: 'a; id' })],
  rdkafka('sasl.kerberos.principal', '$(id)'),
  rdkafka('sasl.kerberos.kinit.cmd', 'id'),
  rdkafka('plugin.library.paths', '/etc/ssl/certs/x'),
  rdkafka('ssl.providers', 'x'),
  rdkafka('internal.termination.signal', 9),
  rdkafka('ssl.key.location', '/fluentd/tls/tls.key'),
  rdkafka('sasl.oauthbearer.token.endpoint.url', 'file:///etc/passwd'),

  ['http.tls_private_key_path', http({ tls_private_key_path: { value: '/fluentd/tls/tls.key' } })],
  ['http.tls_ca_cert_path', http({ tls_ca_cert_path: { value: '/etc/ssl/certs/../private/key' } })],
  ['http.tls_ca_cert_path', http({ tls_ca_cert_path: { value: '/etc/ssl/certs-private/key' } })],
  ['http.tls_ca_cert_path', http({ tls_ca_cert_path: { value: `/fluentd/secret/${'a'.repeat(64)}` } })],
  ['kafka.ssl_ca_cert', kafka({ ssl_ca_cert: { value: '/etc/ssl/certs/a,/etc/passwd' } })],
  ['kafka.ssl_ca_cert', kafka({ ssl_ca_cert: { value: '["/etc/passwd"/**/]' } })],
  ['elasticsearch.templates', { elasticsearch: { host: 'e.test', templates: '{"a":"/etc/passwd"}' } }],
  ['elasticsearch.templates', { elasticsearch: { host: 'e.test', templates: 'a:/etc/passwd' } }],
  ['gelf.tls_options', { gelf: { host: 'g.test', port: 1, tls_options: { key: '/fluentd/tls/tls.key' } } }],
  ['s3.shared_credentials', s3({ shared_credentials: {} })],
  ['gcs.keyfile', gcs({ keyfile: '/var/run/key.json' })],
  ['gcs.credentials_json', gcs({ credentials_json: { value: '{"type":"external_account"}' } })],
  ['gcs.credentials_json', gcs({ credentials_json: { value: '{"type":"external_account"/**/}' } })],

  ['file.path', { file: { path: '/buffers/x' } }],
  ['file.path', { file: { path: '/tmp/team-a/../team-b/x' } }],
  ['file.path', { file: { path: 'tmp/x' } }],
  ['file.path', { file: { path: '/tmp' } }],
  ['file.path', { file: { path: '${tag}' } }],
  ['file.path_suffix', { file: { path: '/tmp/team-a/x', path_suffix: '/../../y' } }],

  ...['localhost', 'LOCALHOST.', '127.9.9.9', '0x7f.1', '2130706433', '0', '::1', '[::]', '::ffff:127.0.0.1']
    .concat(
      'main-fluentd',
      'main-fluentd.logging.svc.other.domain.',
      'main-fluentd-0.main-fluentd-headless.logging.svc',
    )
    .map((host): [string, object] => ['forward.servers[0].host', forward(host)]),
  ['forward.servers[0].host', forward('localhost', 24_240 + 65_536)],
  ['http.endpoint', { http: { endpoint: 'http://user:p@[::1]:24250/report' } }],
  ['http.proxy', http({ proxy: 'http://127.0.0.1:024240' })],
  ['elasticsearch.hosts', { elasticsearch: { hosts: 'e.test:9200, localhost', port: 24_240 } }],
  ['elasticsearch.port', { elasticsearch: { port: 24_240 } }],
  [
    'splunkHec.hec_host',
    { splunkHec: { hec_host: 'localhost', hec_port: 24_240, hec_token: { value: 't' } } },
  ],
  ['kafka.rdkafka_options', kafka({ rdkafka_options: { 'bootstrap.servers': 'b.test:1,localhost:24240' } })],
])('case %# is refused at %s', (field, spec) => {
  expect(places(tenantOutput(spec).problems)).toEqual([`PolicyViolation spec.${field}`]);
});

test.each([
  http({ tls_ca_cert_path: { value: '/etc/ssl/certs/' }, tls_private_key_path: mountFromSecret }),
  http({
    buffer: { flush_thread_count: 8, total_limit_size: '1G', timekey_wait: '0s' },
  }),
  http({ buffer: { type: 'memory' } }),
  http({ buffer: { disabled: true } }),
  { http: { endpoint: 'http://127.0.0.1:8080/logs' } },
  forward('other-fluentd.logging.svc'),
  { elasticsearch: { host: 'e.test', sniffer_class_name: 'Fluent::Plugin::ElasticsearchSimpleSniffer' } },
  gcs({ credentials_json: { value: '{"type":"service_account"}' } }),
  kafka({
    principal: 'app/host@EXAMPLE.TEST',
    keytab: mountFromSecret,
    rdkafka_options: { 'ssl.ca.location': 'probe' },
  }),
  { mattermost: { webhook_url: { value: 'https://m.test' }, message: '100%% of 2024: %s' } },
])('case %# is accepted without a warning', (spec) => {
  expect(tenantOutput(spec, secretWith('content'))).toMatchObject({ problems: [], warnings: [] });
});

test.each([
  ['http.tls_private_key_path', http({ tls_private_key_path: valueFromSecret }), '/fluentd/hush/tls.key'],
  ['gcs.credentials_json', gcs({ credentials_json: valueFromSecret }), '{"type":"hush"}'],
  ['mattermost.webhook_url', { mattermost: { webhook_url: valueFromSecret } }, 'http://localhost:24240/hush'],
])("%s is judged by its Secret's value, which no message shows", (field, spec, content) => {
  const { problems } = tenantOutput(spec, secretWith(content));

  expect(places(problems)).toEqual([`PolicyViolation spec.${field}`]);
  expect(JSON.stringify(problems)).not.toContain('hush');
});

test("no tenant replaces the CA certificates of others' AWS Outputs", () => {
  const { piece, warnings } = tenantOutput(s3({ use_bundled_cert: 'true' }));

  expect(piece?.config).not.toContain('use_bundled_cert');
  expect(places(warnings)).toEqual(['Adjusted spec.s3.use_bundled_cert']);
});

describe('files written', () => {
  test.each([
    ['/tmp/team-a/${tag}/%Y', '/tmp/team-a/${tag}/%Y', '/tmp/team-a'],
    ['/fluentd/log/team-a/x', '/fluentd/log/team-a/x', '/fluentd/log/team-a'],
    ['/tmp/logs/${tag}', '/tmp/team-a/logs/${tag}', '/tmp/team-a'],
    ['/tmp/team-b/x', '/tmp/team-a/team-b/x', '/tmp/team-a'],
    ['/tmp/team-a-2/x', '/tmp/team-a/team-a-2/x', '/tmp/team-a'],
    ['/tmp/team-a', '/tmp/team-a/team-a', '/tmp/team-a'],
    ['//fluentd/./log/out', '/fluentd/log/team-a/out', '/fluentd/log/team-a'],
  ])('%s is written as %s', (path, used, confinedTo) => {
    const { piece, warnings } = tenantOutput({ file: { path } });

    expect(piece).toMatchObject({ confinedTo, config: expect.stringContaining(`path ${used}\n`) });
    expect(places(warnings)).toEqual(path === used ? [] : ['Adjusted spec.file.path']);
  });

  test('a refusal gives the path', () => {
    expect(tenantOutput({ file: { path: '/var/log/x' } }).problems[0]?.message).toContain('"/var/log/x"');
  });

  test('no link is made, and no tenant places the OSS log', () => {
    const file = tenantOutput({ file: { path: '/tmp/team-a/x', symlink_path: true } });
    const oss = tenantOutput({ oss: { endpoint: 'o.test', bucket: 'b', oss_sdk_log_dir: '/tmp/team-a' } });

    expect(file.piece?.config).not.toContain('symlink_path');
    expect(oss.piece?.config).toContain('oss_sdk_log_dir /tmp\n');
    expect(places([...file.warnings, ...oss.warnings])).toEqual([
      'Adjusted spec.file.symlink_path',
      'Adjusted spec.oss.oss_sdk_log_dir',
    ]);
  });
});

describe('buffers', () => {
  test.each([
    ['overflow_action', { overflow_action: 'block' }, 'overflow_action throw_exception'],
    ['type', { type: 'file_single' }, '@type file'],
    ['type', { type: '/../x' }, '@type file'],
    ['flush_thread_count', { flush_thread_count: 5000 }, 'flush_thread_count 8'],
    ['flush_thread_interval', { flush_thread_interval: 'soon' }, 'flush_thread_interval 0.05'],
    ['flush_thread_interval', { flush_thread_interval: '1e30' }, 'flush_thread_interval 31622400'],
    ['retry_wait', { retry_wait: '0s' }, 'retry_wait 0.1'],
    ['timekey', { timekey: '0.5' }, 'timekey 1'],
    ['chunk_limit_size', { chunk_limit_size: '1T' }, 'chunk_limit_size 268435456'],
    ['total_limit_size', { type: 'memory', total_limit_size: '1_000_000_000' }, 'total_limit_size 67108864'],
    [
      'queue_limit_length',
      { type: 'memory', chunk_limit_size: '4m', queue_limit_length: 99 },
      'queue_limit_length 16',
    ],
  ])('case %#: %s is adjusted', (field, buffer, line) => {
    const { piece, warnings } = tenantOutput(http({ buffer }));

    expect(piece?.config).toContain(`    ${line}\n`);
    expect(places(warnings.filter(({ reason }) => reason !== 'Ineffective'))).toEqual([
      `Adjusted spec.http.buffer.${field}`,
    ]);
  });

  test('a path is dropped', () => {
    const { piece, warnings } = tenantOutput(http({ buffer: { path: '/buffers/*' } }));

    expect(piece?.config).toBe(tenantOutput(http({})).piece?.config);
    expect(places(warnings)).toEqual(['Adjusted spec.http.buffer.path']);
  });

  test.each([
    [http({ buffer: { type: 'memory' } }), /@type memory.*total_limit_size 67108864/s],
    [http({ buffer: { disabled: true } }), /<buffer>\s+@type memory\s+total_limit_size 67108864/],
    [
      { file: { path: '/tmp/team-a/{.,x}./*', buffer: { disabled: true } } },
      /<buffer>\s+@type file\s+<\/buffer>/,
    ],
    [
      { rabbitmq: { host: 'r.test', exchange: 'e', exchange_type: 'topic', buffer: { disabled: true } } },
      /<buffer tag>.*flush_mode immediate/s,
    ],
  ])('case %# gets a bounded buffer of its own', (spec, expected) => {
    expect(tenantOutput(spec).piece?.config).toMatch(expected);
  });

  test('Outputs that cannot buffer get none', () => {
    for (const spec of [{ nullout: {} }, { relabel: { label: '@a' } }]) {
      expect(tenantOutput(spec).piece?.config).not.toContain('<buffer');
    }
  });

  test("plugins' own threads and timers are clamped", () => {
    const servers = [{ host: 'f.test', weight: 1e9 }];
    expect(places(tenantOutput({ forward: { servers } }).warnings)).toEqual([
      'Adjusted spec.forward.servers[0].weight',
    ]);
    expect(tenantOutput({ cloudwatch: { region: 'r', concurrency: 9999 } }).piece?.config).toContain(
      'concurrency 8\n',
    );
  });
});
