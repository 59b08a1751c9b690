import { resolvable } from '../advice/addresses.js';
import { addChunkKey, chunkKeysIn } from '../advice/placeholders.js';
import { oneOf } from '../advice/values.js';
import {
  type Advice,
  boolean,
  harmless,
  identity,
  integer,
  map,
  plugin,
  secret,
  secretFile,
  string,
  text,
} from '../define.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';
import { rdkafkaOptions } from '../shared/rdkafka.js';

const notHttp: Advice = (given) =>
  /https?:\/\//.test(given) && 'This takes host:port pairs. Take the scheme off.';

const chunkKey: Advice = (given, scope) => {
  const keys = chunkKeysIn(scope);
  return (
    keys?.includes(given) === false &&
    `This names the topic only when it is in buffer.tags. ${addChunkKey(given, keys)}`
  );
};

const unknown = { noEffect: 'The plugin has no such setting.' };

export const kafka = plugin(
  {
    type: 'kafka2',
    typeWhen: { use_rdkafka: 'rdkafka2' },
    gem: 'fluent-plugin-kafka',
    description: 'Sends records to Kafka.',
  },
  {
    brokers: string('host:port pairs, with commas between.', {
      required: true,
      risk: 'network',
      advice: [notHttp, resolvable],
    }),
    share_producer: boolean('Use one producer for all threads.', { risk: 'network' }),
    keytab: secretFile('The Kerberos keytab.'),
    ssl_ca_cert: secretFile('The CA certificate.'),
    ssl_client_cert: secretFile('The client certificate.'),
    ssl_client_cert_chain: secretFile("That certificate's chain."),
    ssl_client_cert_key: secretFile("The client's private key."),
    rdkafka_options: rdkafkaOptions,
    principal: string('The Kerberos principal.', { risk: 'exec' }),
    ...harmless({
      use_rdkafka: boolean('Use the librdkafka client.', { param: false }),
      client_id: string('The name that brokers see.'),
      topic_key: string('The chunk key that names the topic.', { advice: chunkKey }),
      default_topic: string('The topic otherwise.'),
      use_default_for_unknown_topic: boolean('Use default_topic when a topic does not exist.'),
      exclude_topic_key: boolean("Remove the topic's field."),
      partition_key: string('The field with the partition number.'),
      partition_key_key: string('The field with the partition key.'),
      default_partition_key: string('The partition key otherwise.'),
      exclude_partion_key: boolean("Meant to remove the partition key's field.", unknown),
      message_key_key: string('The field with the message key.'),
      default_message_key: string('The message key otherwise.'),
      headers: map('Headers for every message.', text),
      headers_from_record: map('Headers taken from fields.', text),
      required_acks: integer('The acknowledgements to wait for. -1 is all replicas.', { keepsZero: true }),
      ack_timeout: integer('Seconds to wait for them.'),
      idempotent: boolean('Let brokers discard repeats.'),
      compression_codec: string('The codec, such as gzip or snappy.', oneOf('gzip snappy lz4 zstd none')),
      max_send_retries: integer('The retries for a send.', { keepsZero: true }),
      max_send_limit_bytes: integer('Reject a record above this size.'),
      discard_kafka_delivery_failed: boolean('Meant to drop messages that could not be delivered.', {
        noEffect: 'They are kept, and sent again.',
      }),
      kafka_agg_max_bytes: integer('Meant to limit the size of a batch.', unknown),
      kafka_agg_max_messages: integer('Meant to limit the length of a batch.', unknown),
      get_kafka_client_log: boolean("Show the client's log."),
      username: identity('The SASL user name.'),
      password: secret('The SASL password.'),
      scram_mechanism: string('sha256 or sha512.', oneOf('sha256 sha512')),
      sasl_over_ssl: boolean('Allow SASL only over TLS.'),
      ssl_ca_certs_from_system: boolean("Trust the system's CA certificates."),
      ssl_verify_hostname: boolean('Check the name in the certificate.'),
    }),
    ...buffered,
    format: { ...format, required: true as const },
  },
);
