import { url } from '../advice/addresses.js';
import { duration, oneOf } from '../advice/values.js';
import { type Advice, harmless, map, plugin, secret, secretFile, string, text } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { headerFields, needsHttps, withHeaders } from '../shared/headers.js';

const notGrpc: Advice = (given) =>
  /:4317(?:\/|$)/.test(given) &&
  'Port 4317 is for OTLP over gRPC, and this Output speaks HTTP. Use port 4318.';

export const opentelemetry = plugin(
  {
    type: 'bulkhead_otlp',
    gem: '',
    description: 'Sends records as OTLP logs over HTTP, encoded as Protocol Buffers.',
    prepare: withHeaders,
  },
  {
    endpoint: string('The URL of the receiver. /v1/logs is added unless it ends with that.', {
      required: true,
      notEmpty: true,
      risk: 'network',
      advice: [url, notGrpc],
    }),
    proxy: string('The URL of a proxy.', { risk: 'network', advice: url }),
    tls_ca_cert_path: secretFile('The CA certificate.', needsHttps),
    tls_client_cert_path: secretFile('The client certificate.', needsHttps),
    tls_private_key_path: secretFile("The client's private key."),
    ...harmless({
      ...headerFields,
      compress: string('gzip, which is the default, or none.', oneOf('gzip none')),
      timeout: string('How long to wait for a connection or an answer. The default is 30s.', duration),
      resource_attributes: map('Further attributes for every resource, such as k8s.cluster.name.', text),
      body_key: string('The field that is the body. The default is the first of message, log and msg.'),
      tls_private_key_passphrase: secret('The passphrase of the private key.'),
      tls_verify_mode: string('peer or none.', oneOf('peer none')),
    }),
    ...buffered,
  },
);
