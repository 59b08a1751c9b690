import { boolean, harmless, integer, object, plugin, string } from './define.js';
import { securityFields } from './shared/security.js';

const reads = { risk: 'pathRead' } as const;

const transportFields = {
  ca_path: string('The CA certificate that clients are checked against.', reads),
  cert_path: string('The server certificate.', reads),
  private_key_path: string("The server's private key.", reads),
  ca_cert_path: string('A CA certificate to issue the server certificate with.', reads),
  ca_private_key_path: string("That CA's private key.", reads),
  ...harmless({
    protocol: string('tcp or tls.'),
    version: string('The TLS version, such as TLSv1_2.'),
    ciphers: string('The allowed ciphers.'),
    insecure: boolean('Make up a certificate.'),
    client_cert_auth: boolean('Require a client certificate.'),
    private_key_passphrase: string("The passphrase of the server's key.", { credential: true }),
    ca_private_key_passphrase: string("The passphrase of the CA's key.", { credential: true }),
  }),
};

export const forwardInputField = plugin(
  { type: 'forward', gem: 'fluentd', description: 'The input that collectors send records to.' },
  {
    bind: string('The address to listen on.', { unset: '0.0.0.0', risk: 'network' }),
    port: string('The port to listen on.', { unset: '24240', risk: 'network' }),
    tag: string('A tag for every record.', { risk: 'label' }),
    add_tag_prefix: string('A prefix for every tag.', { risk: 'label' }),
    ...harmless({
      chunk_size_limit: string('Drop chunks above this size.'),
      chunk_size_warn_limit: string('Warn about chunks above this size.'),
      deny_keepalive: boolean('Close the connection after each chunk.'),
      send_keepalive_packet: boolean('Send TCP keep-alive probes.'),
      linger_timeout: integer('Seconds that closing a socket may take.', { keepsZero: true }),
      resolve_hostname: boolean("Look up each client's name."),
      skip_invalid_event: boolean(
        'Meant to skip malformed records. A bad time is always mended, and what is no record is skipped.',
      ),
      source_address_key: string("The key for the client's address."),
      sourceHostnameKey: string("The key for the client's name.", { param: 'source_hostname_key' }),
    }),
    transport: object('TLS. The tls setting of Fluentd takes its place.', transportFields, {
      section: 'transport',
    }),
    security: object(
      'The shared-key handshake. The tls setting of Fluentd takes its place.',
      {
        ...securityFields,
        ...harmless({
          user_auth: boolean('Require a user name and password.'),
          allow_anonymous_source: boolean('Accept clients that are not listed.'),
        }),
      },
      { section: 'security' },
    ),
  },
);
