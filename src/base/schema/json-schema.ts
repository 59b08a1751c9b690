import type { Field } from './field.js';

export type JsonSchema = Readonly<Record<string, unknown>>;

/** What a field says about its own value, and not about the values inside it. */
export function constraints(field: Field): JsonSchema {
  return {
    ...(field.enum && { enum: field.enum }),
    ...(field.minimum !== undefined && { minimum: field.minimum }),
    ...(field.syntax && { pattern: field.syntax.pattern }),
  };
}

export function jsonTypes(field: Field): readonly string[] {
  if (field.alternatives) return field.alternatives.flatMap(jsonTypes);
  if (field.type === 'intOrString') return ['integer', 'string'];
  return [field.type === 'map' || field.type === 'open' ? 'object' : field.type];
}

export function requiredKeys(field: Field): string[] {
  return Object.entries(field.fields ?? {}).flatMap(([key, inner]) => (inner.required ? [key] : []));
}
