import { type FieldPath, formatPath } from '../../base/problems/problem.js';
import type { Field, Shape } from '../../base/schema/field.js';
import { constraints, type JsonSchema, jsonTypes, requiredKeys } from '../../base/schema/json-schema.js';
import { lastingDefaults } from './lasting-fields.js';

/** Where each section was described. Describing one at every use would take a CRD past what kubectl applies. */
type Described = Map<Shape, FieldPath>;

const immutable = [{ rule: 'self == oldSelf', message: 'This cannot change. Delete the resource and create it again.' }];

function typeOf(field: Field): JsonSchema {
  if (field.type === 'intOrString') {
    return { anyOf: jsonTypes(field).map((type) => ({ type })), 'x-kubernetes-int-or-string': true };
  }
  // A structural schema cannot offer a choice of types, so the operator checks such a field.
  if (field.alternatives) return { 'x-kubernetes-preserve-unknown-fields': true };
  return { type: jsonTypes(field)[0], ...(field.type === 'open' && { 'x-kubernetes-preserve-unknown-fields': true }) };
}

function schemaAt(field: Field, path: FieldPath, described: Described | undefined): JsonSchema {
  const section = field.type === 'object' ? field.fields : undefined;
  const first = section && described?.get(section);
  if (section && !first) described?.set(section, path);
  const description = [
    field.description,
    field.deprecated && `Deprecated. ${field.deprecated}`,
    first && `See ${formatPath(first)}.`,
  ]
    .filter(Boolean)
    .join(' ');
  const inner = first ? undefined : described;
  const preset = field.default ?? lastingDefaults.get(field);
  const required = requiredKeys(field);
  const properties = Object.entries(field.fields ?? {}).map(([key, child]) => [
    key,
    schemaAt(child, [...path, key], inner),
  ]);
  return {
    ...(described && description && { description }),
    ...typeOf(field),
    ...constraints(field),
    ...(preset !== undefined && { default: preset }),
    ...(field.immutable && { 'x-kubernetes-validations': immutable }),
    ...(required.length > 0 && { required }),
    ...(properties.length > 0 && { properties: Object.fromEntries(properties) }),
    ...(field.items && { [field.type === 'map' ? 'additionalProperties' : 'items']: schemaAt(field.items, path, inner) }),
  };
}

/** The structural schema of a CRD for the top-level field called `name`. */
export function openApiSchema(name: string, field: Field): JsonSchema {
  return schemaAt(field, [name], new Map());
}
