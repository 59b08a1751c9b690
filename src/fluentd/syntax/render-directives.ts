import type { Directive, Parameter } from './directive.js';
import { quoteArgument, quoteKey, quoteValue } from './quote.js';
import { loadTemplate } from './template.js';

/**
 * All that the template sees: an opening or closing tag, and the lines after it, already quoted. The list is
 * flat because a partial that calls itself takes twice as long.
 */
interface View {
  readonly indent: string;
  readonly tag: string;
  readonly parameters: readonly { readonly indent: string; readonly key: string; readonly value: string }[];
}

/** Gets a key, a value or an argument as it would be written, and its text, which embedded Ruby has none of. */
export type Respell = (written: string, text?: string) => string;

const template = loadTemplate<readonly View[]>('directives');

const leading = ['@type', '@id', '@label'];

function rank({ name }: Parameter): number {
  const index = leading.indexOf(name);
  return index < 0 ? leading.length : index;
}

function inWrittenOrder(parameters: readonly Parameter[]): Parameter[] {
  return parameters.toSorted((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1));
}

function collect(directives: readonly Directive[], indent: string, views: View[], respell: Respell): View[] {
  const inner = `${indent}  `;
  for (const { name, argument, parameters, sections } of directives) {
    views.push({
      indent,
      tag: argument === '' ? name : `${name} ${respell(quoteArgument(argument), argument)}`,
      parameters: inWrittenOrder(parameters).map(({ name: key, value }) => ({
        indent: inner,
        key: respell(quoteKey(key), key),
        value: value.kind === 'embedded' ? respell(value.text) : respell(quoteValue(value.text), value.text),
      })),
    });
    collect(sections, inner, views, respell);
    views.push({ indent, tag: `/${name}`, parameters: [] });
  }
  return views;
}

export function renderDirectives(
  directives: readonly Directive[],
  respell: Respell = (written) => written,
): string {
  return template(collect(directives, '', [], respell));
}
