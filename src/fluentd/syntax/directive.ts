import type { FieldPath } from '../../base/problems/problem.js';

/** What a field can make the aggregator do, beyond shaping and sending the Flow's own records. */
export const riskClasses = {
  ruby: 'Is run as Ruby, switches Ruby on, or names a Ruby class.',
  pathRead: 'Names a file or folder that the aggregator reads.',
  pathWritten: 'Names a file or folder that the aggregator writes.',
  network: 'Names an address, or makes the plugin use the network while it starts.',
  label: 'Names a label, or sets or selects a tag.',
  exec: 'Runs a command or loads a library.',
  buffer: "Decides how much memory, disk, time or how many threads the plugin's buffer takes.",
} as const;

export type Risk = keyof typeof riskClasses;

interface Readable {
  /** Exactly what the plugin receives. Quoting happens later, and never changes it. */
  readonly text: string;
  /** The parts of `text` that no message may show. */
  readonly secrets?: readonly string[];
}

export interface MountedFile {
  readonly namespace: string;
  readonly secret: string;
  readonly key: string;
  /** The name in `Piece.files`. */
  readonly name: string;
  readonly base64: string;
}

export type Value =
  /** A user's text or a default, a JSON array or object, or the value of a Secret's key. */
  | (Readable & { readonly kind: 'text' | 'json' | 'secret' })
  /** `text` is the path that the file is mounted at. */
  | (Readable & { readonly kind: 'file'; readonly file: MountedFile })
  /** Only in trusted pieces: `text` is Fluentd source with `#{…}` in it, and is written as it is. */
  | (Readable & { readonly kind: 'embedded' });

export interface Parameter {
  readonly name: string;
  readonly value: Value;
  /** The field that it comes from, which is absent from the spec when the value is a default. */
  readonly path: FieldPath;
  /** Empty for a harmless field. */
  readonly risks: readonly Risk[];
}

/** `<name argument>`. Parameters, `@type` among them, are in no order; sections are written in theirs. */
export interface Directive {
  readonly name: string;
  readonly argument: string;
  readonly parameters: readonly Parameter[];
  readonly sections: readonly Directive[];
  readonly path: FieldPath;
  readonly risks: readonly Risk[];
  /** On a plugin's outermost directive, its key in the API, such as `nullout` or `raw`. */
  readonly plugin?: string;
}

export function textValue(text: string): Value {
  return { kind: 'text', text };
}

export function parameterOf(directive: Directive, name: string): Parameter | undefined {
  return directive.parameters.find((parameter) => parameter.name === name);
}

export function textOf(directive: Directive, name: string): string | undefined {
  return parameterOf(directive, name)?.value.text;
}

export function sectionsOf(directive: Directive, name: string): readonly Directive[] {
  return directive.sections.filter((section) => section.name === name);
}

/** The parameters at every depth. */
export function allParameters(directives: readonly Directive[]): readonly Parameter[] {
  const all: Parameter[] = [];
  const collect = ({ parameters, sections }: Directive): void => {
    for (const parameter of parameters) all.push(parameter);
    sections.forEach(collect);
  };
  directives.forEach(collect);
  return all;
}

/** Replaces the parameters at every depth. */
export function mapParameters(directive: Directive, change: (parameter: Parameter) => Parameter): Directive {
  return {
    ...directive,
    parameters: directive.parameters.map(change),
    sections: directive.sections.map((section) => mapParameters(section, change)),
  };
}

/** Sets a parameter, in place of any of that name. */
export function withParameter(directive: Directive, name: string, text: string): Directive {
  const { path, risks } = parameterOf(directive, name) ?? { path: directive.path, risks: [] };
  const others = directive.parameters.filter((parameter) => parameter.name !== name);
  return { ...directive, parameters: [...others, { name, value: textValue(text), path, risks }] };
}

/** A directive that comes from no plugin's fields. Parameters that are `undefined` are left out. */
export function plainDirective(
  name: string,
  argument: string,
  parameters: Readonly<Record<string, string | undefined>>,
  sections: readonly Directive[] = [],
): Directive {
  const written = Object.entries(parameters).flatMap(([key, text]) =>
    text === undefined ? [] : [{ name: key, value: textValue(text), path: [], risks: [] }],
  );
  return { name, argument, parameters: written, sections, path: [], risks: [] };
}
