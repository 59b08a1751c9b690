/** What a plugin's file is written in: the schema's fields, with options that say how each is rendered. */

import type { FieldPath } from '../../base/problems/problem.js';
import { boolean, type Field, object, type Shape, string, type ValuesOf } from '../../base/schema/field.js';
import type { Directive, Parameter, Risk } from '../syntax/directive.js';
import type { PieceContext } from './writing/compiled.js';
import type { Writer } from './writing/writer.js';

export { array, boolean, integer, map, object, string } from '../../base/schema/field.js';

export type Spec = Readonly<Record<string, unknown>>;

/** What fields add to the directive around them. */
export interface Written {
  readonly argument?: string;
  readonly parameters?: readonly Parameter[];
  readonly sections?: readonly Directive[];
}

export interface AdviceScope extends Pick<Writer, 'context' | 'plugin' | 'earlierPlugins'> {
  /** The fields beside this one. */
  readonly neighbours: Spec;
}

/** Says why a value cannot do what was meant, and the fix. A credential or a Secret's value comes as `''`. */
export type Advice = (given: string, scope: AdviceScope) => string | false;

/** Without options, a field is a parameter of its own name, and an array or a map is JSON. */
export interface PluginField extends Field {
  /** Every field that holds a value states this, most of them through `harmless`. */
  readonly risk?: Risk | readonly Risk[] | 'harmless';
  /** The parameter's name, or `false` for a field that only steers how others are written. */
  readonly param?: string | false;
  /** The field is a section of this name, or one for each item. A map's entries are its parameters. */
  readonly section?: string;
  /** The field is the argument of the directive around it. */
  readonly argument?: boolean;
  /** The section is written even when the field is unset. */
  readonly always?: boolean;
  /** What is written when the field is unset. */
  readonly unset?: string | ((context: PieceContext) => string);
  /** `0` and `""` are written. Elsewhere they count as unset, unless the field is required. */
  readonly keepsZero?: boolean;
  readonly notEmpty?: boolean;
  /** A reference to a Secret's key, or a value in its place. */
  readonly secret?: boolean;
  /** A value given in the spec itself must stay out of messages. */
  readonly credential?: boolean;
  /** Why setting the field does nothing. */
  readonly noEffect?: string;
  /** Is asked of the value, or of each in a list or a map. The first that answers makes a warning. */
  readonly advice?: Advice | readonly Advice[];
  readonly adviceIfUnset?: Advice;
  /** Which `${…}` an Output fills in: its chunk's keys, or only a whole `${tag}`. Otherwise it fills none. */
  readonly placeholders?: 'chunk' | 'tag' | 'unknown';
  /** Takes the place of the usual rendering. */
  readonly write?: (value: unknown, path: FieldPath, writer: Writer) => Written;
  /** On an object: reports what its fields may not be together, and gives the values to write. */
  readonly prepare?: (spec: Spec, path: FieldPath, writer: Writer) => Spec | undefined;
  /** On an object: whether its unset parameters are written. They are, unless this says no. */
  readonly writesDefaults?: (spec: Spec) => boolean;
  /** On an object: groups of fields, of which at most one each may be set. */
  readonly exclusive?: readonly (readonly string[])[];
}

interface PluginOptions extends Pick<PluginField, 'prepare' | 'writesDefaults' | 'exclusive'> {
  readonly description: string;
  /** Empty for a plugin of the runtime. */
  readonly gem: string;
  /** The `@type`. */
  readonly type?: string;
  /** The `@type` instead, when the boolean field of that name is true. */
  readonly typeWhen?: Readonly<Record<string, string>>;
  /** A filter that is an output plugin, and emits again into its own label. */
  readonly emitsAgain?: boolean;
  /** Ends the plugin's `@id`, and so the name of its buffer. */
  readonly idSuffix?: string;
}

export type Plugin<Value = unknown> = Field<Value> & { readonly plugin: PluginOptions };

export function plugin<S extends Shape>(options: PluginOptions, fields: S): Plugin<ValuesOf<S>> {
  const { description, prepare, writesDefaults, exclusive } = options;
  return { ...object(description, fields, { prepare, writesDefaults, exclusive }), plugin: options };
}

/** States that none of these fields has any of the risks. */
export function harmless<S extends Shape>(fields: S): S {
  const stated = Object.entries(fields).map(([name, field]) => [name, { risk: 'harmless', ...field }]);
  return { ...fields, ...Object.fromEntries(stated) };
}

const secretKey = (description: string) =>
  object(description, {
    secretKeyRef: object('A key of a Secret in the same namespace.', {
      name: string('The name of the Secret.', { default: '' }),
      key: string('The key in the Secret.', { required: true }),
      optional: boolean('Leave the field unset when the Secret or the key is missing.'),
    }),
  });

const secretFields = {
  value: string('The value itself.'),
  valueFrom: secretKey('Use the content of a key as the value.'),
  mountFrom: secretKey('Mount a key as a file, and use its path as the value.'),
};

type SecretSource = ValuesOf<typeof secretFields>;

type SecretOptions = Partial<
  Pick<PluginField, 'risk' | 'param' | 'credential' | 'required' | 'advice' | 'write'>
>;
type SecretField<O> = Field<SecretSource> &
  (O extends { required: true } ? { readonly required: true } : unknown);

/** A value that may come from a Secret. */
export function secret<const O extends SecretOptions>(description: string, options?: O): SecretField<O>;
export function secret(description: string, options?: SecretOptions): Field<SecretSource> {
  return object(description, secretFields, { secret: true, credential: true, ...options });
}

/** A user name or the like: hidden only when it comes from a Secret. */
export function identity(description: string): Field<SecretSource> {
  return secret(description, { credential: false });
}

/** The path of a file, which usually comes by `mountFrom`. */
export function secretFile(description: string, options?: Pick<PluginField, 'advice'>): Field<SecretSource> {
  return secret(description, { risk: 'pathRead', credential: false, ...options });
}

/** The item of a list or a map of strings. */
export const text: Field<string> = string('');

export function risksOf({ risk }: PluginField): readonly Risk[] {
  if (risk === undefined || risk === 'harmless') return [];
  return typeof risk === 'string' ? [risk] : risk;
}
