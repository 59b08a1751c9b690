import { fallsBackTo, host, thePod } from '../advice/addresses.js';
import {
  array,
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
import { buffer } from '../shared/buffer.js';

export const vmwareLogInsight = plugin(
  {
    type: 'vmware_loginsight',
    gem: 'fluent-plugin-vmware-loginsight',
    description: 'Sends records to VMware Aria Operations for Logs.',
  },
  {
    host: string("The server's name or address.", {
      risk: 'network',
      advice: host,
      adviceIfUnset: fallsBackTo(thePod),
    }),
    port: integer("The server's port.", { risk: 'network' }),
    ca_file: secretFile('The CA certificate.'),
    ...harmless({
      scheme: string('The protocol.', { enum: ['http', 'https'] }),
      path: string('The path of the ingestion API.'),
      agent_id: string('The id that ends that path.'),
      http_method: string('The HTTP method.', { enum: ['post'] }),
      serializer: string('The encoding of requests.', { enum: ['json'] }),
      ssl_verify: boolean("Check the server's certificate."),
      authentication: string('The kind of authentication.', { enum: ['nil', 'basic'] }),
      username: identity('The user name.'),
      password: secret('The password.'),
      request_retries: integer('The retries for a request.', { keepsZero: true }),
      request_timeout: integer('Seconds to wait for an answer.'),
      rate_limit_msec: integer('Drop requests that come sooner than this after the last.', {
        keepsZero: true,
      }),
      max_batch_size: integer('The most bytes in a request.'),
      raise_on_error: boolean('Treat a failed request as an error.'),
      http_conn_debug: boolean('Log the HTTP traffic.'),
      log_text_keys: array('The fields that make the text.', text),
      flatten_hashes: boolean('Flatten nested objects.'),
      flatten_hashes_separator: string('What joins the flattened keys.'),
      shorten_keys: map('Replacements inside keys.', text),
      config_param: map('Meant for further settings.', text, { noEffect: 'The plugin has no such setting.' }),
    }),
    buffer: { ...buffer, always: false },
  },
);
