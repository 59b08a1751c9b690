import { isRecord } from '../../base/is-record.js';
import type { FieldPath } from '../../base/problems/problem.js';
import { type PluginField, risksOf, type Spec, type Written } from '../plugins/define.js';
import { fieldValue, safeArgument, safeKey } from '../plugins/writing/field-value.js';
import { userValue } from '../plugins/writing/user-value.js';
import type { Writer } from '../plugins/writing/writer.js';
import { type Directive, type Parameter, textValue } from '../syntax/directive.js';
import { adviseOnAbsence, adviseOnValue } from './advise.js';

function isSet(value: unknown, field: PluginField): boolean {
  if (value === undefined || value === null) return false;
  if (value === '' || value === 0) {
    return field.keepsZero === true || (field.required === true && field.unset === undefined);
  }
  const isJson = field.type === 'array' || (field.type === 'map' && field.section === undefined);
  return !isJson || Object.keys(value).length > 0;
}

function writeEntries(entries: Spec, field: PluginField, path: FieldPath, writer: Writer): Parameter[] {
  return Object.entries(entries).flatMap(([key, given]) => {
    const at = [...path, key];
    const name = safeKey(key, at, writer);
    if (name === undefined || typeof given !== 'string') return [];
    // A blank one means what an empty one does: the record's key of the same name.
    const text = writer.plugin.isOutput && given.trim() === '' ? '' : given;
    return [{ name, value: userValue(text, at, writer), path: at, risks: risksOf(field) }];
  });
}

function writeSections(
  name: string,
  given: unknown,
  field: PluginField,
  path: FieldPath,
  writer: Writer,
): Directive[] {
  const content: PluginField = field.type === 'array' && field.items ? field.items : field;
  const write = (item: unknown, at: FieldPath): Directive[] => {
    if (!isRecord(item)) return [];
    const risks = risksOf(field);
    if (content.type === 'object') {
      const section = writeObject(name, item, content, at, writer);
      return section ? [{ ...section, risks }] : [];
    }
    const parameters = writeEntries(item, field, at, writer);
    return [{ name, argument: '', parameters, sections: [], path: at, risks }];
  };
  return Array.isArray(given)
    ? given.flatMap((item, index) => write(item, [...path, index]))
    : write(given, path);
}

function writeUnset(name: string, field: PluginField, path: FieldPath, writer: Writer): Written {
  if (field.section !== undefined) return { sections: writeSections(field.section, {}, field, path, writer) };
  const text = typeof field.unset === 'function' ? field.unset(writer.context) : (field.unset ?? '');
  if (field.argument) return { argument: text };
  if (field.param === false) return {};
  return { parameters: [{ name: field.param ?? name, value: textValue(text), path, risks: risksOf(field) }] };
}

function writeSet(
  name: string,
  given: unknown,
  field: PluginField,
  path: FieldPath,
  writer: Writer,
): Written {
  if (field.noEffect !== undefined && given !== false) {
    writer.warn('NoEffect', path, `This has no effect. ${field.noEffect}`);
  }
  if (field.write) return field.write(given, path, writer);
  if (field.section !== undefined)
    return { sections: writeSections(field.section, given, field, path, writer) };
  if (field.argument) return typeof given === 'string' ? { argument: safeArgument(given, path, writer) } : {};
  if (field.param === false) return {};
  const value = fieldValue(given, field, path, writer);
  return value ? { parameters: [{ name: field.param ?? name, value, path, risks: risksOf(field) }] } : {};
}

function writeField(
  name: string,
  given: unknown,
  field: PluginField,
  path: FieldPath,
  writer: Writer,
): Written {
  if (isSet(given, field)) return writeSet(name, given, field, path, writer);
  if (given === 0) writer.warn('NoEffect', path, '0 counts as unset here, so the default applies.');
  return hasDefault(field) ? writeUnset(name, field, path, writer) : {};
}

function hasDefault({ always, unset }: PluginField): boolean {
  return always === true || unset !== undefined;
}

interface Child {
  readonly key: string;
  readonly child: PluginField;
  readonly isDefaulted: boolean;
}

/** Most fields are unset, and this list lets every piece pass over them cheaply. */
const childLists = new WeakMap<PluginField, readonly Child[]>();

function childrenOf(field: PluginField): readonly Child[] {
  const children =
    childLists.get(field) ??
    Object.entries(field.fields ?? {}).map(([key, child]) => ({
      key,
      child,
      isDefaulted: hasDefault(child),
    }));
  childLists.set(field, children);
  return children;
}

function checkExclusive(spec: Spec, field: PluginField, path: FieldPath, writer: Writer): void {
  for (const group of field.exclusive ?? []) {
    const [first, ...others] = group.filter((name) => spec[name] !== undefined && spec[name] !== '');
    for (const other of others) {
      writer.refuse('InvalidField', [...path, other], `Set either ${first} or ${other}, not both.`);
    }
  }
}

/** An object's fields as a directive, or nothing when its `prepare` leaves it out. */
export function writeObject(
  name: string,
  given: Spec,
  field: PluginField,
  path: FieldPath,
  writer: Writer,
): Directive | undefined {
  checkExclusive(given, field, path, writer);
  const spec = field.prepare ? field.prepare(given, path, writer) : given;
  if (spec === undefined) return undefined;
  const writesDefaults = field.writesDefaults?.(spec) ?? true;
  const parameters: Parameter[] = [];
  const sections: Directive[] = [];
  let argument = '';
  for (const { key, child, isDefaulted } of childrenOf(field)) {
    const value = spec[key];
    if (value === undefined && !isDefaulted && !child.adviceIfUnset) continue;
    // Of what `prepare` has added or changed, the user knows nothing.
    if (!isSet(value, child)) adviseOnAbsence(child, [...path, key], given, writer);
    else if (isSet(given[key], child)) adviseOnValue(given[key], child, [...path, key], given, writer);
    const written = writeField(key, value, child, [...path, key], writer);
    if (value === undefined && !writesDefaults && !child.always) continue;
    argument = written.argument ?? argument;
    written.parameters?.forEach((parameter) => parameters.push(parameter));
    written.sections?.forEach((section) => sections.push(section));
  }
  return { name, argument, parameters, sections, path, risks: [] };
}
