import { isRecord } from '../../../base/is-record.js';
import type { FieldPath } from '../../../base/problems/problem.js';
import { onlyIf } from '../advice/values.js';
import { map, secret, type Spec, text, type Written } from '../define.js';
import { secretText } from '../writing/secrets.js';
import { hiding, jsonValue } from '../writing/user-value.js';
import type { Writer } from '../writing/writer.js';

type SecretHeader = readonly [name: string, source: unknown, path: FieldPath, prefix?: string];

/** One JSON parameter. A header from a Secret replaces a plain one of its name. */
export function writeHeaders(
  name: string,
  plain: unknown,
  hidden: readonly SecretHeader[],
  path: FieldPath,
  writer: Writer,
): Written {
  const secrets: string[] = [];
  const headers = new Map(
    Object.entries(isRecord(plain) ? plain : {}).map((pair) => [pair[0].toLowerCase(), pair]),
  );
  for (const [header, source, at, prefix = ''] of hidden) {
    const value = isRecord(source) ? secretText(source, at, writer) : undefined;
    if (value === undefined) continue;
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(header))
      writer.refuse('InvalidField', at, 'This is not the name of a header.');
    if (/[\0\r\n]/.test(value)) writer.refuse('InvalidField', at, 'A header cannot have a line break in it.');
    headers.set(header.toLowerCase(), [header, prefix + value]);
    secrets.push(value, value.replace(/^\w+ /, ''));
  }
  const known = isRecord(plain) ? (jsonValue(plain, path, writer).secrets ?? []) : [];
  const json = JSON.stringify(Object.fromEntries(headers.values()));
  return {
    parameters: [
      { name, value: hiding({ kind: 'secret', text: json }, [...known, ...secrets]), path, risks: [] },
    ],
  };
}

/** A `prepare` that hands the plain headers to `secretHeaders`, since the plugin takes all in one parameter. */
export function withHeaders(spec: Spec): Spec {
  const { headers, secretHeaders } = spec;
  return isRecord(secretHeaders)
    ? { ...spec, headers: undefined, secretHeaders: { headers, secretHeaders } }
    : spec;
}

function writeSecretHeaders(given: unknown, path: FieldPath, writer: Writer): Written {
  const { headers, secretHeaders } = isRecord(given) ? given : {};
  const hidden = Object.entries(isRecord(secretHeaders) ? secretHeaders : {}).map(
    ([name, source]): SecretHeader => [name, source, [...path, name]],
  );
  return writeHeaders('headers', headers, hidden, path, writer);
}

export const headerFields = {
  headers: map('Extra headers.', text),
  secretHeaders: map(
    'Extra headers whose values come from Secrets, by valueFrom.',
    secret('The whole value.'),
    {
      write: writeSecretHeaders,
    },
  ),
};

export const needsHttps = onlyIf(
  ({ endpoint }) => !String(endpoint).startsWith('http:'),
  'the endpoint starts with https://',
);
