/** Sentences about a value that does not fit its field. None repeats the value, which may be a credential. */
import { isRecord } from '../is-record.js';
import { didYouMean } from '../problems/near-miss.js';
import type { Field } from './field.js';

const typeNames: Readonly<Record<Field['type'], string>> = {
  string: 'a string',
  integer: 'a whole number',
  number: 'a number',
  boolean: 'true or false',
  intOrString: 'a whole number or a string',
  array: 'a list',
  map: 'a map of keys and values',
  object: 'an object with fields',
  open: 'an object with fields',
};

function expected(field: Field): string {
  return field.alternatives?.map(expected).join(' or ') ?? typeNames[field.type];
}

function found(value: unknown): string {
  if (value === null || value === undefined) return 'empty';
  if (Array.isArray(value)) return 'a list';
  return isRecord(value) ? 'an object' : `a ${typeof value}`;
}

function isSecretReference(field: Field): boolean {
  return field.fields?.['valueFrom'] !== undefined && field.fields['mountFrom'] !== undefined;
}

function remedyForText(value: unknown): string {
  if (typeof value === 'number') return 'Quote it.';
  if (typeof value === 'boolean') return 'Quote it: YAML reads yes, no, on and off as booleans too.';
  if (isRecord(value) && ('valueFrom' in value || 'mountFrom' in value))
    return 'This field cannot refer to a Secret.';
  if (isRecord(value) && 'value' in value) return 'Write the text here, without "value:".';
  return 'Quote it if it is text that starts with a bracket.';
}

const quotedForms: Partial<Record<Field['type'], RegExp>> = {
  boolean: /^(true|false)$/i,
  integer: /^-?\d+$/,
  number: /^-?[\d.]+$/,
};

function remedy(field: Field, value: unknown): string {
  if (value === null) return 'Fill it in or remove it.';
  if (field.type === 'string' || field.type === 'intOrString') return remedyForText(value);
  if (field.type === 'array') return 'Start each entry with "- ".';
  if (Array.isArray(value) && (field.fields || field.items)) return 'Remove the "- " before its fields.';
  return typeof value === 'string' && quotedForms[field.type]?.test(value) ? 'Remove the quotes.' : '';
}

export function wrongType(field: Field, value: unknown): string {
  if (isSecretReference(field)) {
    return (
      `This must be a Secret reference, but it is ${found(value)}. ` +
      'Write valueFrom.secretKeyRef with a name and a key, or put the text itself under value.'
    );
  }
  const actual = field.type === 'integer' && typeof value === 'number' ? 'a fraction' : found(value);
  return `This must be ${expected(field)}, but it is ${actual}. ${remedy(field, value)}`.trimEnd();
}

export function wrongValue(field: Field, value: unknown): string {
  if (field.enum)
    return `This must be one of ${field.enum.join(', ')}.${didYouMean(String(value), field.enum)}`;
  if (field.syntax) return `This must be ${field.syntax.expected}.`;
  return `This must be ${field.minimum} or more.`;
}

export function missing(field: Field): string {
  return `This field is required. Set it to ${isSecretReference(field) ? 'a Secret reference' : expected(field)}.`;
}
