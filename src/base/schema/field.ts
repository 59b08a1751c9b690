/**
 * The language in which every resource and plugin is defined. A definition gives the TypeScript type,
 * the CRD, the validator and the reference page.
 */

interface FieldOptions {
  readonly required?: boolean;
  /** Filled in by the API server. What a plugin writes for an unset field is a matter of rendering. */
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly immutable?: boolean;
  /** What to use instead. Setting the field gives a warning. */
  readonly deprecated?: string;
  readonly minimum?: number;
  /** The form of a string. `expected` completes the sentence "This must be …". */
  readonly syntax?: { readonly pattern: string; readonly expected: string };
}

export interface Field<Value = unknown> extends FieldOptions {
  readonly type:
    'string' | 'integer' | 'number' | 'boolean' | 'intOrString' | 'array' | 'map' | 'object' | 'open';
  readonly description: string;
  /** The elements of an array, or the values of a map. */
  readonly items?: Field;
  /** All the fields of an object, or those of an open one that need saying, such as the ones with defaults. */
  readonly fields?: Shape;
  /** The forms that an open field can take, each of another type. */
  readonly alternatives?: readonly Field[];
  /** Never set: it carries the value's type. */
  readonly value?: Value;
}

export type Shape = Readonly<Record<string, Field>>;

export type ValueOf<F> = F extends Field<infer Value> ? Value : never;

type RequiredKeys<S extends Shape> = { [K in keyof S]: S[K] extends { required: true } ? K : never }[keyof S];

export type ValuesOf<S extends Shape> = { readonly [K in RequiredKeys<S>]: ValueOf<S[K]> } & {
  readonly [K in Exclude<keyof S, RequiredKeys<S>>]?: ValueOf<S[K]>;
};

/** Options beyond `FieldOptions` stay on the field, which is how a plugin says what each one renders as. */
type Options = FieldOptions & Readonly<Record<string, unknown>>;

type Defined<Value, O> = Field<Value> &
  (O extends { required: true } ? { readonly required: true } : unknown);

function define<Value, O extends Options>(field: Field, options: O | undefined): Defined<Value, O> {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the value's type exists only at compile time
  return { ...options, ...field } as Defined<Value, O>;
}

function scalar<Value>(type: Field['type']) {
  return <const O extends Options>(description: string, options?: O): Defined<Value, O> =>
    define({ type, description }, options);
}

export const string = scalar<string>('string');
export const integer = scalar<number>('integer');
export const number = scalar<number>('number');
export const boolean = scalar<boolean>('boolean');
export const intOrString = scalar<number | string>('intOrString');

export function choice<const Value extends string>(
  description: string,
  values: readonly Value[],
  options?: Options,
): Field<Value> {
  return define({ type: 'string', description, enum: values }, options);
}

export function array<Item, const O extends Options>(
  description: string,
  items: Field<Item>,
  options?: O,
): Defined<readonly Item[], O> {
  return define({ type: 'array', description, items }, options);
}

export function map<Item, const O extends Options>(
  description: string,
  items: Field<Item>,
  options?: O,
): Defined<Readonly<Record<string, Item>>, O> {
  return define({ type: 'map', description, items }, options);
}

export function object<S extends Shape, const O extends Options>(
  description: string,
  fields: S,
  options?: O,
): Defined<ValuesOf<S>, O> {
  return define({ type: 'object', description, fields }, options);
}

/** An object whose contents are kept unchecked, such as an embedded Kubernetes type. */
export function open<Value extends object = Readonly<Record<string, unknown>>>(
  description: string,
  options?: Options,
): Field<Readonly<Value>> {
  return define({ type: 'open', description }, options);
}

export function either<A, B>(description: string, first: Field<A>, second: Field<B>): Field<A | B> {
  return define({ type: 'open', description, alternatives: [first, second] }, undefined);
}

/** The definition of one key, which may be any text that a user wrote. */
export function fieldNamed(field: Field, key: string): Field | undefined {
  if (field.type === 'map') return field.items;
  return field.fields && Object.hasOwn(field.fields, key) ? field.fields[key] : undefined;
}
