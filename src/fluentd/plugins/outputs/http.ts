import { url } from '../advice/addresses.js';
import { filled } from '../advice/placeholders.js';
import { oneOf, tlsVersion } from '../advice/values.js';
import {
  array,
  boolean,
  harmless,
  integer,
  map,
  object,
  plugin,
  secret,
  secretFile,
  string,
  text,
} from '../define.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';
import { headerFields, needsHttps, withHeaders } from '../shared/headers.js';

export const http = plugin(
  { type: 'http', gem: 'fluentd', description: 'Sends records to an HTTP endpoint.', prepare: withHeaders },
  {
    endpoint: string('The URL to send to.', {
      required: true,
      risk: 'network',
      notEmpty: true,
      advice: url,
      ...filled,
    }),
    proxy: string('The URL of a proxy.', { risk: 'network', advice: url }),
    tls_ca_cert_path: secretFile('The CA certificate.', needsHttps),
    tls_client_cert_path: secretFile('The client certificate.', needsHttps),
    tls_private_key_path: secretFile("The client's private key."),
    ...harmless({
      http_method: string('post or put.', oneOf('post put')),
      content_type: string('The Content-Type header.'),
      json_array: boolean('Send one JSON array instead of lines.'),
      compress: string('text or gzip.', oneOf('text gzip')),
      ...headerFields,
      headers_from_placeholders: map('Extra headers, with chunk keys filled in.', text, filled),
      open_timeout: integer('Seconds to wait for a connection.'),
      read_timeout: integer('Seconds to wait for an answer.'),
      ssl_timeout: integer('Seconds that a TLS session lasts.'),
      reuse_connections: boolean('Keep connections open.'),
      error_response_as_unrecoverable: boolean('Give up on a chunk after an error that is not retried.'),
      retryable_response_codes: array('The status codes that are retried.', integer('')),
      tls_ciphers: string('The allowed ciphers.'),
      tls_private_key_passphrase: secret('The passphrase of the private key.'),
      tls_verify_mode: string('peer or none.', oneOf('peer none')),
      tls_version: string('The TLS version, such as TLSv1_2.', tlsVersion),
    }),
    ...buffered,
    format,
    auth: object(
      'Basic authentication.',
      harmless({
        username: secret('The user name.', { required: true, credential: false }),
        password: secret('The password.', { required: true }),
      }),
      { section: 'auth' },
    ),
  },
);
