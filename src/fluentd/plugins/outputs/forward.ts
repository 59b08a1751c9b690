import { host } from '../advice/addresses.js';
import { oneOf, onlyIf, tlsVersion } from '../advice/values.js';
import {
  array,
  boolean,
  harmless,
  identity,
  integer,
  object,
  plugin,
  secret,
  secretFile,
  string,
} from '../define.js';
import { buffered } from '../shared/buffer.js';
import { securityFields } from '../shared/security.js';

const overTls = onlyIf((spec) => spec.transport === 'tls', 'transport is tls');

const inputOnly = { noEffect: 'Only the receiving end has this setting.' };

const server = object('One receiver.', {
  host: string('Its name or address.', { required: true, risk: 'network', notEmpty: true, advice: host }),
  port: integer('Its port.', { risk: 'network' }),
  ...harmless({
    name: string('Its name in logs and in its certificate.'),
    shared_key: secret('The shared key for this receiver.'),
    username: identity('The user name.'),
    password: secret('The password.'),
    standby: boolean('Use it only when another is down.'),
    weight: integer('Its share of the load.', { keepsZero: true }),
  }),
});

export const forward = plugin(
  { type: 'forward', gem: 'fluentd', description: 'Sends records to another Fluentd or Fluent Bit.' },
  {
    verify_connection_at_startup: boolean('Connect to each server at the start.', { risk: 'network' }),
    tls_cert_path: secretFile('The CA certificate.', overTls),
    tls_client_cert_path: secretFile('The client certificate.', overTls),
    tls_client_private_key_path: secretFile("The client's private key."),
    ...harmless({
      transport: string('tcp or tls.', oneOf('tcp tls')),
      compress: string('text, gzip or zstd.', oneOf('text gzip zstd')),
      time_as_integer: boolean('Send times in whole seconds.'),
      require_ack_response: boolean(
        'Wait for each chunk to be acknowledged. The aggregator does unless this is false.',
      ),
      ack_response_timeout: integer('Seconds to wait for an acknowledgement.'),
      connect_timeout: integer('Seconds to wait for a connection.'),
      send_timeout: integer('Seconds to wait while sending.'),
      hard_timeout: integer('Seconds without a heartbeat before a server counts as down.'),
      recover_wait: integer('Seconds before a server counts as up again.', { keepsZero: true }),
      heartbeat_type: string('transport, tcp, udp or none.', oneOf('transport tcp udp none')),
      heartbeat_interval: integer('Seconds between heartbeats.'),
      phi_failure_detector: boolean('Judge servers by the timing of their heartbeats.'),
      phi_threshold: integer('The score at which a server counts as down.'),
      dns_round_robin: boolean("Spread the load over a name's addresses."),
      expire_dns_cache: integer('Seconds to remember an address. 0 remembers none.', { keepsZero: true }),
      ignore_network_errors_at_startup: boolean('Start even when a name does not resolve.'),
      keepalive: boolean('Keep connections open.'),
      keepalive_timeout: integer(
        'Seconds to keep a connection.',
        onlyIf((spec) => spec.keepalive, 'keepalive is true'),
      ),
      tls_version: string('The TLS version, such as TLSv1_2.', tlsVersion),
      tls_ciphers: string('The allowed ciphers.'),
      tls_insecure_mode: boolean('Skip all certificate checks.'),
      tls_allow_self_signed_cert: boolean('Accept a self-signed certificate.'),
      tls_verify_hostname: boolean('Check the name in the certificate.'),
      tls_client_private_key_passphrase: secret('The passphrase of the private key.'),
      tls_cert_logical_store_name: string('A certificate store. Windows only.'),
      tls_cert_thumbprint: string('A certificate in that store. Windows only.'),
      tls_cert_use_enterprise_store: boolean('Use the enterprise store. Windows only.'),
    }),
    ...buffered,
    security: object(
      'The shared-key handshake.',
      {
        ...securityFields,
        ...harmless({
          user_auth: boolean('For the receiving end.', inputOnly),
          allow_anonymous_source: boolean('For the receiving end.', inputOnly),
        }),
      },
      { section: 'security' },
    ),
    servers: array('The receivers.', server, { section: 'server', required: true }),
  },
);
