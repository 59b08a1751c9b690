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

const template = loadTemplate<readonly View[]>('directives');

const leading = ['@type', '@id', '@label'];

function rank({ name }: Parameter): number {
  const index = leading.indexOf(name);
  return index < 0 ? leading.length : index;
}

export function inWrittenOrder(parameters: readonly Parameter[]): Parameter[] {
  return parameters.toSorted((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1));
}

function collect(directives: readonly Directive[], indent: string, views: View[]): View[] {
  const inner = `${indent}  `;
  for (const { name, argument, parameters, sections } of directives) {
    views.push({
      indent,
      tag: argument === '' ? name : `${name} ${quoteArgument(argument)}`,
      parameters: inWrittenOrder(parameters).map(({ name: key, value }) => ({
        indent: inner,
        key: quoteKey(key),
        value: value.kind === 'embedded' ? value.text : quoteValue(value.text),
      })),
    });
    collect(sections, inner, views);
    views.push({ indent, tag: `/${name}`, parameters: [] });
  }
  return views;
}

export function renderDirectives(directives: readonly Directive[]): string {
  return template(collect(directives, '', []));
}
