import { isRecord } from '../../../base/is-record.js';
import { type FieldPath, quoted } from '../../../base/problems/problem.js';
import { textValue, type Value } from '../../syntax/directive.js';
import { unquote, whyUnsafeArgument, whyUnsafeKey } from '../../syntax/quote.js';
import { type PluginField, risksOf } from '../define.js';
import { secretValue } from './secrets.js';
import { hiding, jsonValue, userValue } from './user-value.js';
import type { Writer } from './writer.js';

function givenValue(given: unknown, field: PluginField, path: FieldPath, writer: Writer): Value | undefined {
  if (typeof given === 'string') return userValue(given, path, writer);
  if (field.secret) return isRecord(given) ? secretValue(given, path, writer) : undefined;
  if (typeof given === 'object' && given !== null) return jsonValue(given, path, writer);
  return textValue(JSON.stringify(given));
}

/** A plugin would take a certificate's text for a file's name, and then repeat it in its error. */
export function checkIsPath(
  { kind, text }: Value,
  field: PluginField,
  path: FieldPath,
  writer: Writer,
): boolean {
  if (field.credential || !risksOf(field).includes('pathRead')) return true;
  if (!text.includes('-----BEGIN ') && (kind === 'json' || !text.includes('\n'))) return true;
  const remedy = field.secret ? ' Put the content in a Secret and refer to it with mountFrom.' : '';
  writer.refuse('InvalidField', path, `This takes the path of a file, not its content.${remedy}`);
  return false;
}

/** The value that a set field gives its parameter. */
export function fieldValue(
  given: unknown,
  field: PluginField,
  path: FieldPath,
  writer: Writer,
): Value | undefined {
  const value = givenValue(given, field, path, writer);
  if (value === undefined) return undefined;
  if (field.notEmpty && value.text === '') writer.refuse('InvalidField', path, 'This cannot be empty.');
  if (!checkIsPath(value, field, path, writer)) return undefined;
  const isInSpec = value.kind === 'text' || value.kind === 'json';
  return field.credential && isInSpec ? hiding(value, [value.text]) : value;
}

export function safeKey(given: string, path: FieldPath, writer: Writer): string | undefined {
  const key = unquote(given) ?? given;
  const why = whyUnsafeKey(key);
  if (why === undefined) return key;
  writer.refuse('UnsafeText', path, `The key ${quoted(key)} cannot be used, because ${why}.`);
  return undefined;
}

export function safeArgument(given: string, path: FieldPath, writer: Writer): string {
  const argument = unquote(given.trim()) ?? given.trim();
  const why = whyUnsafeArgument(argument);
  if (why === undefined) return argument;
  writer.refuse('UnsafeText', path, `${quoted(argument)} cannot be used here, because ${why}.`);
  return '';
}
