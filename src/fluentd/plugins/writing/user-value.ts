import type { FieldPath } from '../../../base/problems/problem.js';
import type { Value } from '../../syntax/directive.js';
import { compactJson, embedsRuby, unquote } from '../../syntax/quote.js';
import type { Writer } from './writer.js';

export const credentialName = /authoriz|auth$|token|secret|passw|api.?key|cookie|signature/i;

export function withoutTrailingBreaks(text: string): string {
  let end = text.length;
  while (text[end - 1] === '\n' || text[end - 1] === '\r') end -= 1;
  return text.slice(0, end);
}

/** Passwords and tokens inside URLs, of which a field may list several. */
function urlCredentials(text: string): string[] {
  if (!text.includes('://')) return [];
  const userInfo = [...text.matchAll(/:\/\/(?:[^\s/:@]*:)?([^\s/]+)@/g)].map((match) => match[1] ?? '');
  const query = [...text.matchAll(/[?&]([\w.-]+)=([^\s&]+)/g)]
    .filter((match) => credentialName.test(match[1] ?? ''))
    .map((match) => match[2] ?? '');
  return [...userInfo, ...query];
}

/** The values of JSON members such as an `Authorization` header, as they are spelt in the text. */
function jsonCredentials(json: string): string[] {
  const strings = [...json.matchAll(/"([^"\\]*(?:\\.[^"\\]*)*)"?(\s*:(?=\s*"))?/g)];
  return strings.flatMap(([, name = '', colon], index) =>
    colon !== undefined && credentialName.test(name) ? [strings[index + 1]?.[1] ?? ''] : [],
  );
}

export function hiding(value: Value, secrets: readonly string[]): Value {
  const all = [...(value.secrets ?? []), ...secrets].filter((secret) => secret !== '');
  return all.length > 0 ? { ...value, secrets: all } : value;
}

function interpret(given: string, path: FieldPath, writer: Writer): Value {
  const line = withoutTrailingBreaks(given);
  const trimmed = line.trim();
  const json = compactJson(trimmed);
  if (/[\r\n]/.test(line)) return { kind: json === undefined ? 'text' : 'json', text: given };
  if (embedsRuby(trimmed)) {
    if (writer.context.trust !== 'enforce') return { kind: 'embedded', text: trimmed };
    writer.warn(
      'Adjusted',
      path,
      'The "#{…}" here stays text. Only a namespace in tenancy.trustedNamespaces can embed Ruby.',
    );
  }
  return json === undefined ? { kind: 'text', text: unquote(trimmed) ?? line } : { kind: 'json', text: json };
}

/**
 * A string from a spec. It arrives unchanged, except where manifests rely on Fluentd reading it: one line
 * loses its final line break, a quoted literal its quotes, and JSON its optional spaces.
 */
export function userValue(given: string, path: FieldPath, writer: Writer): Value {
  const value = interpret(given, path, writer);
  const members = value.kind === 'text' ? [] : jsonCredentials(value.text);
  return hiding(value, [...urlCredentials(value.text), ...members]);
}

/** An array, or a map with its keys in order. */
export function jsonValue(given: object, path: FieldPath, writer: Writer): Value {
  const members = (): string[] =>
    Object.entries(given)
      .toSorted(([a], [b]) => (a < b ? -1 : 1))
      .map(([key, value]) => `${JSON.stringify(key)}:${JSON.stringify(value)}`);
  return userValue(Array.isArray(given) ? JSON.stringify(given) : `{${members().join(',')}}`, path, writer);
}
