/** What each Output guarantees. The tests of faulty destinations take what they expect from here. */

import type { outputFields } from '../../src/fluentd/plugins/registry.js';

/** For an Output that is run against every kind of HTTP failure. */
export interface HttpGuarantee {
  /** Its destination does not say which record it has refused, so the record cannot go to `errorOutputRef`. */
  readonly countsRefused?: true;
  /** Its destination tells of each record whether to send it again. */
  readonly retriesItems?: true;
  /** Its SDK sends from other threads, and knows no `Retry-After`. */
  readonly ignoresRetryAfter?: true;
  readonly note?: string;
}

const bulk = { retriesItems: true } as const;
const objectStore =
  "A failed upload is retried. Each chunk is one object with the chunk's id in its name, so none overwrites another.";
const broker =
  'A record that is too large for the broker costs no other, and goes to `errorOutputRef`. Where only some records ' +
  'fail, only those are sent again. A record is kept until the broker has confirmed it.';
const stream =
  'A failed connection or write is retried, and a large record is written whole. The protocol has no acknowledgement, ' +
  'so what is in flight when a connection breaks can be lost, and over UDP any record can.';

export const outputGuarantees: Readonly<Record<keyof typeof outputFields, HttpGuarantee | string>> = {
  awsElasticsearch: bulk,
  azurestorage: objectStore,
  cloudwatch: { countsRefused: true, ignoresRetryAfter: true },
  datadog: {},
  elasticsearch: bulk,
  file: "A failed write is retried. What a tenant has written counts against its namespace's disk budget.",
  forward: 'A chunk is sent again until it is acknowledged, unless `require_ack_response` is false.',
  gcs: objectStore,
  gelf: stream,
  http: {},
  kafka: `${broker} With \`required_acks: 0\` nothing is confirmed, and what is in flight can be lost.`,
  kinesisFirehose: bulk,
  kinesisStream: bulk,
  lmLogs: { countsRefused: true },
  logdna: {},
  logz: { countsRefused: true },
  loki: { note: 'The search for such a record repeats others, which Loki stores once.' },
  mattermost: {},
  newrelic: {},
  nullout: 'It discards every record.',
  opensearch: bulk,
  opentelemetry: { countsRefused: true },
  oss: objectStore,
  rabbitmq: `${broker} One that no queue is bound for is kept too.`,
  raw: "A flush that the plugin fails is retried. For a type that has fields in the API, that Output's guarantee holds.",
  redis: "A failed write is retried. Keys have the chunk's id in them, so none overwrites another.",
  relabel: 'It hands each record to the Flow with that label.',
  s3: objectStore,
  splunkHec: {},
  sqs: bulk,
  syslog: stream,
  vmwareLogInsight: {},
  vmwareLogIntelligence: {},
};

export function describeGuarantee(guarantee: HttpGuarantee | string): string {
  if (typeof guarantee === 'string') return guarantee;
  const { countsRefused, retriesItems, ignoresRetryAfter, note } = guarantee;
  return [
    'After 401, 429, 500, 503, a reset or no answer, the records are kept and sent again.',
    ignoresRetryAfter ? '`Retry-After` is not honoured.' : '`Retry-After` is honoured.',
    'After 413 the request is split.',
    retriesItems && 'Where only some records fail, only those are sent again.',
    'A record that is never accepted costs no other, and ' +
      (countsRefused ? 'is counted as `refused`.' : 'goes to `errorOutputRef`.'),
    note,
  ]
    .filter(Boolean)
    .join(' ');
}
