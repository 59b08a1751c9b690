/** The little that logging needs of Kubernetes' own kinds. */
import { stringMap } from '../../api/definitions/kubernetes.js';
import { isRecord } from '../../base/is-record.js';
import type { FieldPath } from '../../base/problems/problem.js';
import { conform } from '../../base/schema/conform.js';
import { object } from '../../base/schema/field.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { errorAt, type ManifestObject } from './objects.js';
import type { InputError } from './source.js';

type TextMap = Readonly<Record<string, string>>;

interface Read<Value> {
  readonly value: Value;
  readonly errors: readonly InputError[];
}

const holder = object('', { entries: stringMap('') });

function textMapAt({ body, origin }: ManifestObject, path: FieldPath): Read<TextMap> {
  const entries = path.reduce<unknown>((value, key) => (isRecord(value) ? value[key] : undefined), body);
  const { value, problems } = conform(holder, { entries }, [], () => '');
  return {
    value: value.entries ?? {},
    errors: problems.map((problem) => errorAt(origin, [...path, ...problem.path.slice(1)], problem.message)),
  };
}

export function readLabels(namespace: ManifestObject): Read<TextMap> {
  return textMapAt(namespace, ['metadata', 'labels']);
}

function isBase64(text: string): boolean {
  const joined = text.replace(/[\r\n]/g, '');
  return joined.length % 4 === 0 && /^[A-Za-z\d+/]*={0,2}$/.test(joined);
}

/** As in the API server, `stringData` wins over `data`. */
export function readSecret(secret: ManifestObject): Read<SecretData> {
  const encoded = textMapAt(secret, ['data']);
  const plain = textMapAt(secret, ['stringData']);
  const undecodable = Object.entries(encoded.value).flatMap(([key, text]) =>
    isBase64(text)
      ? []
      : [errorAt(secret.origin, ['data', key], 'This is not base64. Put plain text under stringData.')],
  );
  return {
    value: new Map([
      ...Object.entries(encoded.value).map(([key, text]) => [key, Buffer.from(text, 'base64')] as const),
      ...Object.entries(plain.value).map(([key, text]) => [key, Buffer.from(text)] as const),
    ]),
    errors: [...encoded.errors, ...undecodable, ...plain.errors],
  };
}
