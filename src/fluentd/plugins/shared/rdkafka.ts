import { isRecord } from '../../../base/is-record.js';
import type { FieldPath } from '../../../base/problems/problem.js';
import type { Field } from '../../../base/schema/field.js';
import { textValue } from '../../syntax/directive.js';
import {
  boolean,
  harmless,
  integer,
  object,
  type PluginField,
  risksOf,
  string,
  type Written,
} from '../define.js';
import { checkIsPath } from '../writing/field-value.js';
import { hiding, jsonValue } from '../writing/user-value.js';
import type { Writer } from '../writing/writer.js';

/** Properties that go to librdkafka under their own names, which its documentation explains. */
function properties<const Name extends string, Value>(
  field: Field<Value>,
  names: readonly Name[],
): Record<Name, Field<Value>>;
function properties(field: Field, names: readonly string[]): Record<string, Field> {
  return Object.fromEntries(names.map((name) => [name, field]));
}

const fields = {
  ...properties(string('Addresses to connect to.', { risk: 'network' }), [
    'bootstrap.servers',
    'metadata.broker.list',
    'sasl.oauthbearer.token.endpoint.url',
  ]),
  ...properties(string('A file to read.', { risk: 'pathRead' }), [
    'sasl.kerberos.keytab',
    'ssl.ca.location',
    'ssl.certificate.location',
    'ssl.crl.location',
    'ssl.key.location',
    'ssl.keystore.location',
  ]),
  ...properties(string('A native library to load.', { risk: ['pathRead', 'exec'] }), [
    'plugin.library.paths',
    'ssl.engine.location',
  ]),
  'ssl.providers': string('The OpenSSL providers to load.', { risk: 'exec' }),
  'sasl.kerberos.kinit.cmd': string('The shell command that renews the ticket.', { risk: 'exec' }),
  'internal.termination.signal': integer('A signal that the client sends to its own process.', {
    risk: 'exec',
  }),
  ...harmless({
    ...properties(string('A credential.', { credential: true }), [
      'sasl.oauthbearer.client.secret',
      'sasl.password',
      'ssl.key.password',
      'ssl.key.pem',
      'ssl.keystore.password',
    ]),
    ...properties(string('Cannot be set from text.'), [
      'background_event_cb',
      'closesocket_cb',
      'connect_cb',
      'default_topic_conf',
      'error_cb',
      'interceptors',
      'log_cb',
      'oauthbearer_token_refresh_cb',
      'opaque',
      'open_cb',
      'resolve_cb',
      'socket_cb',
      'stats_cb',
      'throttle_cb',
    ]),
    ...properties(string('See librdkafka.'), [
      'broker.address.family',
      'broker.version.fallback',
      'builtin.features',
      'client.id',
      'debug',
      'sasl.kerberos.principal',
      'sasl.kerberos.service.name',
      'sasl.mechanisms',
      'sasl.oauthbearer.client.id',
      'sasl.oauthbearer.config',
      'sasl.oauthbearer.extensions',
      'sasl.oauthbearer.method',
      'sasl.oauthbearer.scope',
      'sasl.username',
      'security.protocol',
      'ssl.ca.pem',
      'ssl.certificate.pem',
      'ssl.cipher.suites',
      'ssl.curves.list',
      'ssl.endpoint.identification.algorithm',
      'ssl.engine.id',
      'ssl.sigalgs.list',
      'topic.blacklist',
    ]),
    ...properties(boolean('See librdkafka.'), [
      'allow.auto.create.topics',
      'api.version.request',
      'enable.random.seed',
      'enable.sasl.oauthbearer.unsecure.jwt',
      'enable.ssl.certificate.verification',
      'log.connection.close',
      'log.queue',
      'log.thread.name',
      'socket.keepalive.enable',
      'socket.nagle.disable',
      'topic.metadata.refresh.sparse',
    ]),
    ...properties(integer('Milliseconds.'), [
      'api.version.fallback.ms',
      'api.version.request.timeout.ms',
      'broker.address.ttl',
      'connections.max.idle.ms',
      'metadata.max.age.ms',
      'reconnect.backoff.max.ms',
      'reconnect.backoff.ms',
      'sasl.kerberos.min.time.before.relogin',
      'socket.blocking.max.ms',
      'socket.connection.setup.timeout.ms',
      'socket.timeout.ms',
      'statistics.interval.ms',
      'topic.metadata.propagation.max.ms',
      'topic.metadata.refresh.fast.interval.ms',
      'topic.metadata.refresh.interval.ms',
    ]),
    ...properties(integer('Bytes.'), [
      'message.copy.max.bytes',
      'message.max.bytes',
      'receive.message.max.bytes',
      'socket.receive.buffer.bytes',
      'socket.send.buffer.bytes',
    ]),
    ...properties(integer('See librdkafka.'), [
      'enabled_events',
      'log_level',
      'max.in.flight',
      'max.in.flight.requests.per.connection',
      'socket.max.fails',
    ]),
  }),
};

/** One JSON object of strings, which has the risks of the properties in it. */
function write(given: unknown, path: FieldPath, writer: Writer): Written {
  const spec = isRecord(given) ? given : {};
  const set = Object.entries<PluginField>(fields).flatMap(([name, field]) => {
    const value = spec[name];
    if (value === undefined || value === '') return [];
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    return checkIsPath(textValue(text), field, [...path, name], writer) ? [{ name, field, text }] : [];
  });
  if (set.length === 0) return {};
  const json = jsonValue(Object.fromEntries(set.map(({ name, text }) => [name, text])), path, writer);
  const credentials = set
    .filter(({ field }) => field.credential)
    .flatMap(({ text }) => [text, JSON.stringify(text).slice(1, -1)]);
  const risks = [...new Set(set.flatMap(({ field }) => risksOf(field)))];
  return { parameters: [{ name: 'rdkafka_options', value: hiding(json, credentials), path, risks }] };
}

export const rdkafkaOptions = object('Properties of the librdkafka client, for use_rdkafka.', fields, {
  write,
});
