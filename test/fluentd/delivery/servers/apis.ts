/** The products' answers, from their documentation, and an Output for each. */

import { hash } from 'node:crypto';
import { buffer, mountFrom, valueFrom } from '../delivery.js';
import { type Api, isPoison, isUnlucky } from './moody.js';
import { otlpAnswer, otlpAsText } from './otlp.js';
import type { Reply } from './stand-in.js';

export interface Product extends Api {
  readonly output: (port: number) => object;
  /** Where the plugin has no setting for the port. */
  readonly port?: number;
}

const url = (port: number): string => `https://localhost:${port}`;
const token = valueFrom('token');
const good = (marks: readonly string[]): string[] => marks.filter((mark) => !isPoison(mark));
const awsKeys = { aws_key_id: { value: 'shop' }, aws_sec_key: token, region: 'eu-north-1' };

/** Gives each record's fate, and those that are stored. An unlucky one fails once. */
function judge(): (marks: readonly string[]) => readonly [('ok' | 'never' | 'later')[], string[]] {
  const seen = new Set<string>();
  return (marks) => {
    const fates = marks.map((mark) => {
      if (isPoison(mark)) return 'never';
      return isUnlucky(mark) && !seen.has(mark) && seen.add(mark) ? 'later' : 'ok';
    });
    return [fates, marks.filter((_, at) => fates[at] === 'ok')];
  };
}

function bulk(number: string, output: Product['output']): Product {
  const headers = { 'x-elastic-product': 'Elasticsearch' };
  const results = {
    ok: { status: 201 },
    never: { status: 400, error: { type: 'mapper_parsing_exception' } },
    later: {
      status: 400,
      error: { type: 'validation_exception', reason: 'has [1000]/[1000] maximum shards open' },
    },
  };
  const reply = (fates: readonly (keyof typeof results)[]): Reply => {
    const items = fates.map((fate) => ({ create: results[fate] }));
    return { status: 200, headers, body: { errors: fates.some((fate) => fate !== 'ok'), items } };
  };
  const fatesOf = judge();
  return {
    output,
    other: () => ({
      status: 200,
      headers,
      body: { version: { number, build_flavor: 'default' }, tagline: 'You Know, for Search' },
    }),
    accepted: (marks) => reply(marks.map(() => 'ok')),
    partly: (marks) => {
      const [fates, stored] = fatesOf(marks);
      return [reply(fates), stored];
    },
  };
}

function search(key: string, number: string, more: object = {}): Product {
  return bulk(number, (port) => ({
    [key]: { host: 'localhost', port, scheme: 'https', ca_file: mountFrom('ca.crt'), buffer, ...more },
  }));
}

const awsJson = (status: number, body: object): Reply => ({
  status,
  body,
  headers: { 'content-type': 'application/x-amz-json-1.1' },
});

function kinesis(port: number, output: object, results: string, failures: string): Product {
  const fatesOf = judge();
  const reply = (fates: readonly string[]): Reply =>
    awsJson(200, {
      [failures]: fates.filter((fate) => fate !== 'ok').length,
      [results]: fates.map((fate) => (fate === 'ok' ? {} : { ErrorCode: 'InternalFailure' })),
    });
  return {
    port,
    output: () => output,
    decode: (body) => [...body.matchAll(/"Data":"([^"]*)"/g)].map(([, data = '']) => atob(data)).join(''),
    accepted: (marks) => reply(marks.map(() => 'ok')),
    partly: (marks) => {
      if (marks.some(isPoison)) return [awsJson(400, { __type: 'ValidationException' }), []];
      const [fates, stored] = fatesOf(marks);
      return [reply(fates), stored];
    },
  };
}

function sqs(): Product {
  const fatesOf = judge();
  const reply = (fates: readonly string[], body: string): Reply => {
    const { Entries } = JSON.parse(body) as { Entries: { Id: string; MessageBody: string }[] };
    const entries = Entries.map(({ Id, MessageBody }, at) => ({
      Id,
      MD5OfMessageBody: hash('md5', MessageBody),
      Code: fates[at],
      SenderFault: fates[at] === 'never',
    }));
    return awsJson(200, {
      Successful: entries.filter(({ Code }) => Code === 'ok'),
      Failed: entries.filter(({ Code }) => Code !== 'ok'),
    });
  };
  return {
    output: (port) => ({ sqs: { ...awsKeys, sqs_url: `${url(port)}/1/logs`, create_queue: false, buffer } }),
    accepted: (marks, { body }) =>
      reply(
        marks.map(() => 'ok'),
        body,
      ),
    partly: (marks, { body }) => {
      const [fates, stored] = fatesOf(marks);
      return [reply(fates, body), stored];
    },
  };
}

export const kinesisPorts = { streams: 4568, firehose: 4573 };

export const products: Readonly<Record<string, Product>> = {
  http: { output: (port) => ({ http: { endpoint: url(port), buffer } }) },
  loki: {
    output: (port) => ({ loki: { url: url(port), extra_labels: { team: 'a' }, buffer } }),
    deduplicates: true,
    accepted: () => ({ status: 204 }),
    partly: (marks) => [{ status: 400, body: 'entry too far behind' }, good(marks)],
  },
  opentelemetry: {
    output: (port) => ({ opentelemetry: { endpoint: url(port), buffer } }),
    decode: (_, bytes) => otlpAsText(bytes),
    accepted: () => otlpAnswer(),
    partly: (marks) => [
      otlpAnswer({ rejectedLogRecords: marks.filter(isPoison).length, errorMessage: 'too old' }),
      good(marks),
    ],
  },
  splunk: {
    output: (port) => ({ splunkHec: { hec_host: 'localhost', hec_port: port, hec_token: token, buffer } }),
    partly: (marks) => {
      const at = marks.findIndex(isPoison);
      return [{ status: 400, body: { code: 6, 'invalid-event-number': at } }, marks.slice(0, at)];
    },
  },
  datadog: {
    output: (port) => ({ datadog: { api_key: token, host: 'localhost', ssl_port: `${port}`, buffer } }),
  },
  logz: {
    output: (port) => ({ logz: { endpoint: { url: 'https://localhost', port, token }, buffer } }),
    partly: (marks) => [{ status: 400, body: { successfulLines: good(marks).length } }, good(marks)],
  },
  newrelic: { port: 443, output: () => ({ newrelic: { license_key: token, base_uri: url(443), buffer } }) },
  'logic-monitor': {
    output: (port) => ({
      lmLogs: { company_name: '127.0', company_domain: `0.1:${port}`, bearer_token: token, buffer },
    }),
    partly: (marks) => [
      { status: 207, body: { errors: marks.filter(isPoison).map(() => ({})) } },
      good(marks),
    ],
  },
  mattermost: {
    output: (port) => ({
      mattermost: { webhook_url: { value: url(port) }, channel_id: 'logs', message: '%s' },
    }),
    accepted: () => ({ status: 200, body: 'ok' }),
  },
  'log-insight': {
    output: (port) => ({ vmwareLogInsight: { host: 'localhost', port, scheme: 'https', buffer } }),
  },
  'log-intelligence': {
    output: (port) => ({
      vmwareLogIntelligence: {
        endpoint_url: `${url(port)}/logs`,
        verify_ssl: true,
        headers: { authorization: token, content_type: 'application/json', structure: 'simple' },
        buffer,
      },
    }),
  },
  elasticsearch: search('elasticsearch', '9.1.0'),
  'elasticsearch-curl': search('elasticsearch', '9.1.0', { http_backend: 'typhoeus' }),
  'elasticsearch-stream': search('elasticsearch', '9.1.0', {
    data_stream_enable: true,
    data_stream_name: 'logs',
  }),
  opensearch: search('opensearch', '7.10.2', { suppress_type_name: true }),
  'opensearch-stream': search('opensearch', '7.10.2', { data_stream_enable: true, data_stream_name: 'logs' }),
  sqs: sqs(),
  cloudwatch: {
    output: (port) => ({
      cloudwatch: { ...awsKeys, endpoint: url(port), log_group_name: 'app', log_stream_name: 'app', buffer },
    }),
    other: () =>
      awsJson(200, { logGroups: [{ logGroupName: 'app' }], logStreams: [{ logStreamName: 'app' }] }),
    partly: (marks) => [
      awsJson(200, { rejectedLogEventsInfo: { tooOldLogEventEndIndex: marks.filter(isPoison).length } }),
      good(marks),
    ],
  },
  kinesis: kinesis(
    kinesisPorts.streams,
    { kinesisStream: { ...awsKeys, stream_name: 'logs', buffer } },
    'Records',
    'FailedRecordCount',
  ),
  firehose: kinesis(
    kinesisPorts.firehose,
    { kinesisFirehose: { ...awsKeys, delivery_stream_name: 'logs', buffer } },
    'RequestResponses',
    'FailedPutCount',
  ),
};

/** Their gems are not in the default image, and need older versions of others. */
export const productsApart: Readonly<Record<string, Product>> = {
  logdna: {
    output: (port) => ({
      logdna: {
        api_key: 'made-up',
        hostname: 'shop',
        ingester_domain: url(port),
        buffer: { ...buffer, tags: '' },
      },
    }),
  },
  'aws-elasticsearch': bulk('7.10.2', (port) => ({
    awsElasticsearch: {
      endpoint: {
        url: url(port),
        region: 'eu-north-1',
        access_key_id: { value: 'shop' },
        secret_access_key: token,
      },
      buffer,
    },
  })),
};
