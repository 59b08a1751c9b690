/**
 * Checks one level of a value with ajv. Compiling level by level means that a run pays only for the plugins
 * and sections that its input uses, and for a shared section only once.
 */
import { Ajv, type ValidateFunction } from 'ajv';
import type { Field } from './field.js';
import { constraints, type JsonSchema, jsonTypes, requiredKeys } from './json-schema.js';

export type Violation = 'missing' | 'unknown' | 'type' | 'value';

const ajv = new Ajv({
  allErrors: true,
  allowUnionTypes: true,
  ownProperties: true,
  messages: false,
  meta: false,
  validateSchema: false,
  code: { optimize: false },
});

const validators = new WeakMap<object, ValidateFunction>();
/** Most lists and maps have one of a few schemas. */
const validatorsBySchema = new Map<string, ValidateFunction>();
const noViolations: ReadonlyMap<string, Violation> = new Map();

function shallow(field: Field): JsonSchema {
  return { type: jsonTypes(field), ...constraints(field) };
}

/** Ajv writes code for each property. With one pattern for all the keys of a type, it writes a fraction of that. */
function groupedProperties({ fields = {} }: Field): JsonSchema {
  const groups = new Map<string, { readonly schema: JsonSchema; readonly keys: string[] }>();
  for (const [key, inner] of Object.entries(fields)) {
    const schema = shallow(inner);
    const group = groups.get(JSON.stringify(schema)) ?? { schema, keys: [] };
    group.keys.push(key.replaceAll('.', '\\.'));
    groups.set(JSON.stringify(schema), group);
  }
  return Object.fromEntries(
    [...groups.values()].map(({ schema, keys }) => [`^(?:${keys.join('|')})$`, schema]),
  );
}

function levelSchema(field: Field): JsonSchema {
  if (field.items) {
    return field.type === 'array'
      ? { type: 'array', items: shallow(field.items) }
      : { type: 'object', additionalProperties: shallow(field.items) };
  }
  return {
    type: 'object',
    patternProperties: groupedProperties(field),
    required: requiredKeys(field),
    additionalProperties: field.type === 'open',
  };
}

function validatorOf(field: Field): ValidateFunction {
  const shared = field.type === 'object' && field.fields ? field.fields : field;
  let validator = validators.get(shared);
  if (!validator) {
    const schema = levelSchema(field);
    const text = JSON.stringify(schema);
    validator = validatorsBySchema.get(text) ?? ajv.compile(schema);
    validatorsBySchema.set(text, validator);
    validators.set(shared, validator);
  }
  return validator;
}

/** What is wrong with the entries of a list or an object, by index or key. */
export function levelViolations(field: Field, value: object): ReadonlyMap<string, Violation> {
  const validate = validatorOf(field);
  if (validate(value)) return noViolations;
  const violations = new Map<string, Violation>();
  for (const { keyword, params, instancePath } of validate.errors ?? []) {
    const key = instancePath.slice(1).replaceAll('~1', '/').replaceAll('~0', '~');
    if (keyword === 'required') violations.set(String(params['missingProperty']), 'missing');
    else if (keyword === 'additionalProperties')
      violations.set(String(params['additionalProperty']), 'unknown');
    else if (!violations.has(key)) violations.set(key, keyword === 'type' ? 'type' : 'value');
  }
  return violations;
}
