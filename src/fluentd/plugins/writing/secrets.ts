import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { isRecord } from '../../../base/is-record.js';
import { didYouMean } from '../../../base/problems/near-miss.js';
import { type FieldPath, quoted } from '../../../base/problems/problem.js';
import { filesFolder } from '../../../formats/pipeline.js';
import type { Value } from '../../syntax/directive.js';
import type { Spec } from '../define.js';
import { hiding, userValue, withoutTrailingBreaks } from './user-value.js';
import type { Writer } from './writer.js';

const standIn = Buffer.from('unverified');

/** The names of the Secrets that a spec refers to, at any depth. */
export function referencedSecrets(spec: unknown): string[] {
  const names = new Set<string>();
  const pending = [spec];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) continue;
    const name = isRecord(value) && isRecord(value.secretKeyRef) ? value.secretKeyRef.name : undefined;
    if (typeof name === 'string' && name !== '') names.add(name);
    for (const child of Object.values(value)) pending.push(child);
  }
  return [...names].toSorted();
}

interface FoundSecret {
  readonly secret: string;
  readonly key: string;
  readonly content: Buffer;
}

function lookUp(reference: Spec, path: FieldPath, writer: Writer): FoundSecret | undefined {
  const { name: secret, key, optional } = reference;
  const { namespace, secrets, partial } = writer.context;
  if (typeof key !== 'string') return undefined;
  if (typeof secret !== 'string' || secret === '') {
    if (optional !== true) writer.refuse('MissingSecret', [...path, 'name'], 'Name the Secret to read.');
    return undefined;
  }
  const data = secrets.get(secret);
  const content = data?.get(key);
  if (content !== undefined) return { secret, key, content };
  if (data === undefined && partial) {
    writer.warn('Unverified', [...path, 'name'], `Secret ${quoted(secret)} is not among the files.`);
    return { secret, key, content: standIn };
  }
  if (optional === true) return undefined;
  if (data === undefined) {
    const message = `Secret ${quoted(secret)} does not exist in namespace ${namespace}. Create it, or correct the name.`;
    writer.refuse('MissingSecret', [...path, 'name'], message);
  } else {
    const message = `Secret ${quoted(secret)} has no key ${quoted(key)}.${didYouMean(key, data.keys())}`;
    writer.refuse('MissingSecret', [...path, 'key'], message);
  }
  return undefined;
}

function mounted({ secret, key, content }: FoundSecret, namespace: string): Value {
  const file = { namespace, secret, key, name: hash('sha256', content), base64: content.toString('base64') };
  return { kind: 'file', text: `${filesFolder}/${file.name}`, file };
}

function inlined({ content }: FoundSecret, path: FieldPath, writer: Writer): Value | undefined {
  if (!isUtf8(content)) {
    writer.refuse('InvalidField', path, 'The key does not hold UTF-8 text. Use mountFrom for a binary file.');
    return undefined;
  }
  const text = withoutTrailingBreaks(content.toString());
  return hiding({ kind: 'secret', text }, [text]);
}

/** The value of a field that has `value`, `mountFrom` or `valueFrom`, which win in that order. */
export function secretValue(source: Spec, path: FieldPath, writer: Writer): Value | undefined {
  if (typeof source.value === 'string' && source.value !== '') return userValue(source.value, path, writer);
  for (const way of ['mountFrom', 'valueFrom']) {
    const selector = source[way];
    if (!isRecord(selector) || !isRecord(selector.secretKeyRef)) continue;
    const found = lookUp(selector.secretKeyRef, [...path, way, 'secretKeyRef'], writer);
    if (found === undefined) return undefined;
    return way === 'mountFrom' ? mounted(found, writer.context.namespace) : inlined(found, path, writer);
  }
  writer.refuse('InvalidField', path, 'Set value, valueFrom.secretKeyRef or mountFrom.secretKeyRef.');
  return undefined;
}
