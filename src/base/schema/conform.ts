import { isRecord } from '../is-record.js';
import type { FieldPath, Findings, Problem, Warning } from '../problems/problem.js';
import { type Field, fieldNamed } from './field.js';
import { levelViolations, type Violation } from './level-check.js';
import { missing, wrongType, wrongValue } from './messages.js';

/** Says why the last step of `path` is no field there. */
type UnknownFieldAdvice = (path: FieldPath) => string;

export interface Conformed<Value> extends Findings {
  readonly value: Value;
}

type RawObject = Readonly<Record<string, unknown>>;

interface Walk {
  readonly problems: Problem[];
  readonly warnings: Warning[];
  readonly advise: UnknownFieldAdvice;
}

/** Looking for near misses takes time, and nobody reads further than this. */
const mostProblems = 100;

const defaultsByField = new WeakMap<Field, readonly (readonly [string, unknown])[]>();

function defaultsOf(field: Field): readonly (readonly [string, unknown])[] {
  let defaults = defaultsByField.get(field);
  if (!defaults) {
    defaults = Object.entries(field.fields ?? {}).flatMap(([key, inner]) =>
      inner.default === undefined ? [] : [[key, inner.default] as const],
    );
    defaultsByField.set(field, defaults);
  }
  return defaults;
}

/** Takes the place of a list entry or a required field that is unusable, so that the value keeps its type. */
function standIn(field: Field): unknown {
  if (field.type === 'array') return [];
  if (field.type === 'boolean') return false;
  if (field.type === 'integer' || field.type === 'number') return 0;
  if (field.type === 'string' || field.type === 'intOrString') return '';
  const required = Object.entries(field.fields ?? {}).filter(([, inner]) => inner.required);
  return Object.fromEntries(required.map(([key, inner]) => [key, standIn(inner)]));
}

function report(
  walk: Walk,
  violation: Violation,
  path: FieldPath,
  field: Field | undefined,
  value: unknown,
): void {
  if (walk.problems.length >= mostProblems) return;
  if (violation === 'unknown' || !field) {
    walk.problems.push({ reason: 'UnknownField', path, message: walk.advise(path) });
    return;
  }
  const describe = { missing, type: wrongType, value: wrongValue }[violation];
  walk.problems.push({ reason: 'InvalidField', path, message: describe(field, value) });
}

function conformList(
  walk: Walk,
  field: Field,
  items: Field,
  list: readonly unknown[],
  path: FieldPath,
): readonly unknown[] {
  const violations = levelViolations(field, list);
  const kept = list.map((item, index) => {
    const violation = violations.get(String(index));
    if (!violation) return conformValue(walk, items, item, [...path, index]);
    report(walk, violation, [...path, index], items, item);
    return standIn(items);
  });
  return kept.every((item, index) => item === list[index]) ? list : kept;
}

/** With the defaults filled in. As in the API server, a known field that is null counts as absent. */
function asStored(field: Field, record: RawObject): RawObject {
  const unset = defaultsOf(field).filter(([key]) => (record[key] ?? undefined) === undefined);
  if (unset.length === 0 && !Object.values(record).some((value) => value === null || value === undefined))
    return record;
  const given = Object.entries(record).filter(
    ([key, value]) => value !== undefined && (value !== null || !fieldNamed(field, key)),
  );
  return Object.fromEntries([...given, ...unset]);
}

function conformRecord(walk: Walk, field: Field, written: RawObject, path: FieldPath): RawObject {
  const record = asStored(field, written);
  const violations = levelViolations(field, record);
  // A copy by spread keeps a key called __proto__ as data, and so do the assignments to it.
  const kept: Record<string, unknown> = { ...record };
  const keys = Object.keys(record);
  for (const key of keys) {
    const inner = fieldNamed(field, key);
    const value = record[key];
    const violation = violations.get(key);
    if (violation) {
      report(walk, violation, [...path, key], inner, value);
      if (inner?.required) kept[key] = standIn(inner);
      else delete kept[key];
      continue;
    }
    if (inner?.deprecated !== undefined) {
      const message = `This field is deprecated. ${inner.deprecated}`;
      walk.warnings.push({ reason: 'Deprecated', path: [...path, key], message });
    }
    if (inner && typeof value === 'object') kept[key] = conformValue(walk, inner, value, [...path, key]);
  }
  for (const [key, violation] of violations) {
    const inner = fieldNamed(field, key);
    if (violation !== 'missing' || !inner) continue;
    report(walk, violation, [...path, key], inner, undefined);
    kept[key] = standIn(inner);
  }
  return violations.size === 0 && keys.every((key) => kept[key] === record[key]) ? record : kept;
}

/** The level above has checked the type of `value`. */
function conformValue(walk: Walk, declared: Field, value: unknown, path: FieldPath): unknown {
  const field =
    declared.alternatives?.find(({ type }) => (type === 'array') === Array.isArray(value)) ?? declared;
  if (Array.isArray(value) && field.items) return conformList(walk, field, field.items, value, path);
  if (isRecord(value) && (field.fields || field.items)) return conformRecord(walk, field, value, path);
  return value;
}

/**
 * Copies `record` with its defaults filled in and without what does not fit `field`. List entries and required
 * fields that do not fit become empty values. Inner parts that need no change are not copied. The paths of the findings start with `path`.
 */
export function conform<Value>(
  field: Field<Value>,
  record: object,
  path: FieldPath,
  advise: UnknownFieldAdvice,
): Conformed<Value> {
  const walk: Walk = { problems: [], warnings: [], advise };
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- this is the edge at which values get their type
  const value = conformRecord(walk, field, { ...record }, path) as Value;
  return { value, problems: walk.problems, warnings: walk.warnings };
}
