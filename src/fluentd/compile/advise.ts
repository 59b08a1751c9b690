import { isRecord } from '../../base/is-record.js';
import type { FieldPath } from '../../base/problems/problem.js';
import { unfilledPlaceholder } from '../plugins/advice/placeholders.js';
import type { Advice, PluginField, Spec } from '../plugins/define.js';
import type { Writer } from '../plugins/writing/writer.js';
import { unquote } from '../syntax/quote.js';

/** Longer text is no address or name, and reading it would take time from other tenants. */
const longestAdvised = 4096;

/** Each value in a field that is no section of fields, with its path. */
function textsOf(given: unknown, field: PluginField, path: FieldPath): [string, FieldPath][] {
  if (field.secret || field.credential) return [['', path]];
  if (typeof given !== 'object' || given === null) return [[String(given), path]];
  if (field.type === 'object' || !field.items || field.items.type === 'object') return [];
  const { items } = field;
  const entries = isRecord(given)
    ? Object.entries(given)
    : [...(Array.isArray(given) ? given.entries() : [])];
  return entries.flatMap(([key, item]) => textsOf(item, items, [...path, key]));
}

const padded: Advice = (given) =>
  /^ .*\S|\S +$/s.test(given) &&
  !given.includes('\n') &&
  'The spaces around this are part of the value. Take them off.';

/** What is said of every field of an Output. */
function general(field: PluginField): Advice[] {
  const empty: Advice = (given) =>
    given === '' &&
    field.type === 'string' &&
    !field.credential &&
    !field.notEmpty &&
    'This is required, and empty. Give it a value.';
  return [
    (given, scope) => unfilledPlaceholder(given, field, scope),
    padded,
    ...(field.required && field.unset === undefined ? [empty] : []),
  ];
}

function warn(
  rules: readonly Advice[],
  text: string,
  path: FieldPath,
  neighbours: Spec,
  writer: Writer,
): void {
  const { context, plugin, earlierPlugins } = writer;
  for (const rule of rules) {
    const message = rule(text, { neighbours, context, plugin, earlierPlugins });
    if (message) return writer.warn('Ineffective', path, message);
  }
}

/** At most one warning for each value. */
export function adviseOnValue(
  given: unknown,
  field: PluginField,
  path: FieldPath,
  neighbours: Spec,
  writer: Writer,
): void {
  if (field.noEffect !== undefined || given === false) return;
  const rules = [field.advice ?? [], writer.plugin.isOutput ? general(field) : []].flat();
  if (rules.length === 0) return;
  for (const [text, at] of textsOf(given, field, path)) {
    // What embedded Ruby gives is not known yet.
    if (text.length > longestAdvised || text.includes('#{') || (text === '' && field.notEmpty)) continue;
    warn(rules, unquote(text) ?? text.replace(/\n$/, ''), at, neighbours, writer);
  }
}

export function adviseOnAbsence(field: PluginField, path: FieldPath, neighbours: Spec, writer: Writer): void {
  if (field.adviceIfUnset) warn([field.adviceIfUnset], '', path, neighbours, writer);
}
