import { fallsBackTo, host, resolvable, thePod } from '../advice/addresses.js';
import { oneOf } from '../advice/values.js';
import { array, boolean, harmless, identity, integer, plugin, secret, string, text } from '../define.js';
import { buffer } from '../shared/buffer.js';
import { format } from '../shared/format.js';

export const rabbitmq = plugin(
  {
    type: 'rabbitmq',
    gem: 'fluent-plugin-rabbitmq',
    description: 'Publishes records to a RabbitMQ exchange.',
  },
  {
    host: string("The broker's name or address.", {
      risk: 'network',
      advice: host,
      adviceIfUnset: fallsBackTo(thePod, 'hosts'),
    }),
    hosts: array('Several brokers.', text, { risk: 'network', advice: resolvable }),
    port: integer("The broker's port.", { risk: 'network' }),
    tls_ca_certificates: array('CA certificate files.', text, { risk: 'pathRead' }),
    tls_cert: string('The client certificate file.', { risk: 'pathRead' }),
    tls_key: string("The client's private key file.", { risk: 'pathRead' }),
    ...harmless({
      user: identity('The user name.'),
      pass: secret('The password.'),
      vhost: string('The virtual host.'),
      auth_mechanism: string('The SASL mechanism.'),
      tls: boolean('Use TLS.'),
      verify_peer: boolean("Check the broker's certificate.", { unset: 'true' }),
      connection_timeout: integer('Seconds to wait for a connection.'),
      continuation_timeout: integer('Milliseconds to wait for an answer.'),
      heartbeat: string('Seconds between heartbeats, or "server".'),
      frame_max: integer('The most bytes in a frame.'),
      automatically_recover: boolean('Meant to connect again after a failure. The Output always does.'),
      network_recovery_interval: integer('Seconds between those attempts.'),
      recovery_attempts: integer('The most attempts.', { keepsZero: true }),
      exchange: string('The exchange.', { required: true, notEmpty: true }),
      exchange_type: string('direct, fanout, topic or headers.', {
        required: true,
        notEmpty: true,
        ...oneOf('direct fanout topic headers x-consistent-hash x-delayed-message x-random'),
      }),
      exchange_durable: boolean('Declare the exchange as durable.'),
      exchange_no_declare: boolean('Do not declare the exchange.'),
      routing_key: string('The routing key. Defaults to the tag.'),
      id_key: string('The field with the message id.'),
      persistent: boolean('Have the broker store messages on disk.'),
      timestamp: boolean("Set each message's time."),
      content_type: string('The content type of messages.'),
      content_encoding: string('The content encoding of messages.'),
      message_type: string('The type of messages.'),
      app_id: string('The application id of messages.'),
      priority: integer('The priority of messages.', { keepsZero: true }),
      expiration: integer('Milliseconds until a message expires.'),
    }),
    buffer,
    format,
  },
);
