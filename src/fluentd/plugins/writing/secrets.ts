import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { isRecord } from '../../../base/is-record.js';
import { Memo } from '../../../base/memo.js';
import { type FieldPath, quoted } from '../../../base/problems/problem.js';
import { filesFolder } from '../../../formats/pipeline.js';
import type { MountedFile, Value } from '../../syntax/directive.js';
import type { Spec } from '../define.js';
import { hiding, userValue, withoutTrailingBreaks } from './user-value.js';
import type { Writer } from './writer.js';

/** A file is kept once, however many Outputs mount it. */
const encoded = new Memo<Pick<MountedFile, 'name' | 'base64'>>();
const standIn = Buffer.from('unverified');

export interface SecretReference {
  readonly name: string;
  readonly key: string;
  /** As a file, which is kept once. Any other value is copied into the config. */
  readonly mounted: boolean;
}

/** Every reference in a spec, at any depth, with repeats. */
export function secretReferences(spec: unknown): SecretReference[] {
  const references: SecretReference[] = [];
  const pending: [string, unknown][] = [['', spec]];
  for (const [field, value] of pending) {
    if (typeof value !== 'object' || value === null) continue;
    const { name, key } = isRecord(value) && isRecord(value.secretKeyRef) ? value.secretKeyRef : {};
    if (typeof name === 'string' && name !== '')
      references.push({ name, key: typeof key === 'string' ? key : '', mounted: field === 'mountFrom' });
    for (const entry of Object.entries(value)) pending.push(entry);
  }
  return references;
}

/** The names of the Secrets that a spec refers to. */
export function referencedSecrets(spec: unknown): string[] {
  return [...new Set(secretReferences(spec).map(({ name }) => name))].toSorted();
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
    const message = `Secret ${quoted(secret)} has no key ${quoted(key)}.${writer.suggestions.for(key, data)}`;
    writer.refuse('MissingSecret', [...path, 'key'], message);
  }
  return undefined;
}

function mounted({ secret, key, content }: FoundSecret, namespace: string): Value {
  const encode = () => ({ name: hash('sha256', content), base64: content.toString('base64') });
  const file = { namespace, secret, key, ...encoded.get(content, [], encode) };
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

/** For a value that becomes part of another, where a file's name or embedded Ruby would be of no use. */
export function secretText(source: Spec, path: FieldPath, writer: Writer): string | undefined {
  const value = secretValue(source, path, writer);
  if (value?.kind !== 'file' && value?.kind !== 'embedded') return value?.text;
  writer.refuse('InvalidField', path, 'This takes the value itself. Give it as plain text or by valueFrom.');
  return undefined;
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
