/** Fluent Bit's classic config format. It has no quoting: a value runs to the end of its line. */
import { loadTemplate } from '../../fluentd/syntax/template.js';

type Scalar = string | number | boolean;

/** A list repeats its key. A value that is absent or blank is left out, since Fluent Bit would not start with it. */
export type SectionEntries = Readonly<Record<string, Scalar | readonly string[] | undefined>>;

export interface FluentBitSection {
  readonly name: 'SERVICE' | 'INPUT' | 'FILTER' | 'OUTPUT' | 'PARSER' | 'UPSTREAM' | 'NODE';
  readonly entries: readonly { readonly key: string; readonly value: string }[];
}

const template = loadTemplate<readonly FluentBitSection[]>('fluent-bit');

export function breaksLine(value: string): boolean {
  return /[^\P{Cc}\t]/u.test(value.trim());
}

export function section(
  name: FluentBitSection['name'],
  ...parts: readonly SectionEntries[]
): FluentBitSection {
  const entries = parts
    .flatMap((part) => Object.entries(part))
    .flatMap(([key, given]) => [given ?? []].flat().map((value) => ({ key, value: String(value).trim() })))
    .filter(({ value }) => value !== '');
  return { name, entries };
}

/** As in kube-logging, an empty string counts as unset. */
export function withDefaults<Given extends SectionEntries>(
  defaults: SectionEntries,
  given: Given | undefined,
): SectionEntries {
  const set = Object.entries(given ?? {}).filter(([, value]) => String(value ?? '').trim() !== '');
  return { ...defaults, ...Object.fromEntries(set) };
}

export function renderSections(sections: readonly FluentBitSection[]): string {
  const unsafe = sections.flatMap(({ entries }) => entries).find(({ value }) => breaksLine(value));
  if (unsafe) throw new Error(`The value of ${unsafe.key} has not been checked for line breaks.`);
  return template(sections);
}

export function isOn(value: string | undefined): boolean {
  return /^(on|true|yes)$/i.test(value?.trim() ?? '');
}
