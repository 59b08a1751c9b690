import { isRecord } from '../../../base/is-record.js';
import type { FieldPath } from '../../../base/problems/problem.js';
import { boolean, harmless, integer, object, plugin, secret, string, type Written } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { fieldValue } from '../writing/field-value.js';
import { hiding } from '../writing/user-value.js';
import type { Writer } from '../writing/writer.js';

const defaultUrl = 'https://listener.logz.io';
const defaultPort = '8071';

const endpointFields = {
  url: string('The URL without its port.', { unset: defaultUrl, risk: 'network' }),
  port: integer('The port.', { unset: defaultPort, risk: 'network' }),
  token: secret('The shipping token.', { risk: 'harmless' }),
};

function writeEndpoint(given: unknown, path: FieldPath, writer: Writer): Written {
  const spec = isRecord(given) ? given : {};
  if (/:\d+\/?$/.test(String(spec.url))) {
    writer.warn('Ineffective', [...path, 'url'], 'The port is added to this. Take it off, and set port.');
  }
  const [url, port, token] = Object.entries(endpointFields).map(([name, field]) =>
    spec[name] ? fieldValue(spec[name], field, [...path, name], writer) : undefined,
  );
  if (token?.kind === 'file' || token?.kind === 'embedded') {
    writer.refuse(
      'InvalidField',
      [...path, 'token'],
      'The token becomes part of a URL. Give it as plain text or by valueFrom.',
    );
  }
  const address = `${url?.text ?? defaultUrl}:${port?.text ?? defaultPort}${token ? `?token=${token.text}` : ''}`;
  const value = hiding({ kind: 'text', text: address }, [...(url?.secrets ?? []), ...(token?.secrets ?? [])]);
  return { parameters: [{ name: 'endpoint_url', value, path, risks: ['network'] }] };
}

export const logz = plugin(
  { type: 'logzio_buffered', gem: 'fluent-plugin-logzio', description: 'Sends records to Logz.io.' },
  {
    endpoint: object('The listener.', endpointFields, { required: true, write: writeEndpoint }),
    ...harmless({
      output_include_time: boolean('Add the time.'),
      output_include_tags: boolean('Add the tag.'),
      gzip: boolean('Compress requests.'),
      bulk_limit: integer('The most bytes in a request.'),
      bulk_limit_warning_limit: integer('How much of an oversized record is logged.'),
      http_idle_timeout: integer('Seconds to keep an idle connection.'),
      retry_count: integer('The retries for a request.', { keepsZero: true }),
      retry_sleep: integer('Seconds before the first retry.', { keepsZero: true }),
    }),
    ...buffered,
  },
);
