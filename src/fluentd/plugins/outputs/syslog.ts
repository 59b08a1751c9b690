import { host } from '../advice/addresses.js';
import { oneOf, onlyIf, tlsVersion } from '../advice/values.js';
import { boolean, harmless, integer, object, plugin, secret, secretFile, string } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { formatTypes } from '../shared/format.js';

const formatFields = {
  type: string('Another formatter.', {
    risk: 'exec',
    param: '@type',
    unset: 'syslog_rfc5424',
    enum: formatTypes,
  }),
  ...harmless({
    rfc6587_message_size: boolean('Start each message with its length.'),
    hostname_field: string('The field with the host name.'),
    app_name_field: string('The field with the application.'),
    proc_id_field: string('The field with the process id.'),
    message_id_field: string('The field with the message id.'),
    structured_data_field: string('The field with the structured data.'),
    log_field: string('The field with the message.'),
  }),
};

export const syslog = plugin(
  {
    type: 'syslog_rfc5424',
    gem: 'fluent-plugin-syslog_rfc5424',
    description: 'Sends records as RFC 5424 syslog messages.',
  },
  {
    host: string("The server's name or address.", {
      required: true,
      risk: 'network',
      notEmpty: true,
      advice: host,
    }),
    port: integer("The server's port. The plugin needs it.", { risk: 'network' }),
    trusted_ca_path: secretFile(
      'The CA certificate.',
      onlyIf((spec) => (spec.transport ?? 'tls') === 'tls', 'transport is tls'),
    ),
    client_cert_path: secretFile('The client certificate.'),
    private_key_path: secretFile("The client's private key."),
    ...harmless({
      transport: string('tls, tcp or udp.', oneOf('tls tcp udp')),
      version: string('The TLS version, such as TLSv1_2.', tlsVersion),
      insecure: boolean('Skip all certificate checks.'),
      allow_self_signed_cert: boolean('Accept a self-signed certificate.'),
      enable_system_cert_store: boolean("Trust the system's CA certificates."),
      verify_fqdn: boolean('Check the name in the certificate.'),
      fqdn: string('The name to expect there.'),
      private_key_passphrase: secret('The passphrase of the private key.'),
    }),
    ...buffered,
    format: object('Where the parts of a message come from.', formatFields, {
      section: 'format',
      always: true,
    }),
  },
);
