/** docs/reference/plugins, from the plugins' definitions. */

import { type Plugin, type PluginField, risksOf } from '../../src/fluentd/plugins/define.js';
import { forwardInputField } from '../../src/fluentd/plugins/forward-input.js';
import { type ListedField, listFields } from '../../src/fluentd/plugins/list-fields.js';
import { filterFields, outputFields } from '../../src/fluentd/plugins/registry.js';
import { buffer } from '../../src/fluentd/plugins/shared/buffer.js';
import { format } from '../../src/fluentd/plugins/shared/format.js';
import { riskClasses } from '../../src/fluentd/syntax/directive.js';
import { describeGuarantee, outputGuarantees } from './output-guarantees.js';

export const pluginPagesFolder = 'docs/reference/plugins';

const header = '<!-- Generated from src/fluentd/plugins by `npm run generate`. Do not edit. -->';
const sharedSections = { buffer, format };

function prose(text: string): string {
  return text.replace(/[*<|$]/g, '\\$&');
}

function table(columns: readonly string[], rows: readonly (readonly string[])[]): string {
  return [columns, columns.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function page(...blocks: readonly string[]): string {
  return `${[header, ...blocks].join('\n\n')}\n`;
}

function sharedName({ fields }: PluginField): string | undefined {
  return Object.entries(sharedSections).find(([, section]) => section.fields === fields)?.[0];
}

function typeOf(field: PluginField): string {
  if (field.secret) return '[secret](../plugin-values.md#secrets)';
  if (field.items) return `${field.type === 'map' ? 'map' : 'list'} of ${typeOf(field.items)}`;
  const shared = sharedName(field);
  return shared ? `[${shared}](${shared}.md)` : field.type;
}

function row({ name, field }: ListedField): string[] {
  const notes = [
    field.required && '**Required.**',
    prose(field.description),
    field.enum && `One of ${field.enum.map((value) => `\`${value}\``).join(', ')}.`,
    field.noEffect && `**No effect.** ${prose(field.noEffect)}`,
    field.deprecated && `**Deprecated.** ${prose(field.deprecated)}`,
  ];
  const unset = typeof field.unset === 'string' ? `\`${JSON.stringify(field.unset).slice(1, -1)}\`` : '';
  return [`\`${name}\``, typeOf(field), unset, risksOf(field).join(', '), notes.filter(Boolean).join(' ')];
}

function fieldTable(definition: PluginField): string {
  const all = listFields(definition);
  // Shared sections have pages of their own, and a removed field's contents need none.
  const closed = all.filter(({ name, field }) => sharedName(field) !== undefined || name === 'parsers');
  const shown = all.filter(
    ({ name }) => !closed.some((outer) => name.match(/^\w+(?=[.[])/)?.[0] === outer.name),
  );
  return table(['Field', 'Type', 'When unset', '[Risk](README.md#risks)', 'Meaning'], shown.map(row));
}

function pluginPage(title: string, definition: Plugin, ...more: readonly string[]): string {
  const { description, type, gem, exclusive = [] } = definition.plugin;
  const origin =
    type === undefined || gem === '' ? '' : ` It is the plugin \`${type}\` of the gem \`${gem}\`.`;
  const rules = exclusive.map(
    (names) => `Set at most one of ${names.map((name) => `\`${name}\``).join(', ')}.`,
  );
  return page(`# ${title}`, prose(description) + origin, fieldTable(definition), ...rules, ...more);
}

function guaranteeOf(key: string): string[] {
  const guarantee = Object.entries(outputGuarantees).find(([name]) => name === key)?.[1];
  return guarantee ? ['## Delivery', describeGuarantee(guarantee)] : [];
}

function index(kind: string, plugins: Readonly<Record<string, Plugin>>): string {
  const rows = Object.entries(plugins).map(([key, { description }]) => [
    `[${key}](${kind}-${key}.md)`,
    prose(description),
  ]);
  return table(['Key', 'Purpose'], rows);
}

export function pluginPages(): Record<string, string> {
  const pagesOf = (kind: string, plugins: Readonly<Record<string, Plugin>>): [string, string][] =>
    Object.entries(plugins).map(([key, plugin]) => [
      `${kind}-${key}`,
      pluginPage(`The ${key} ${kind}`, plugin, ...guaranteeOf(key)),
    ]);
  const pages = {
    ...Object.fromEntries([...pagesOf('output', outputFields), ...pagesOf('filter', filterFields)]),
    ...Object.fromEntries(
      Object.entries(sharedSections).map(([name, section]) => [
        name,
        page(`# The ${name} section`, section.description, fieldTable(section)),
      ]),
    ),
    'forward-input': pluginPage('forwardInputConfig', forwardInputField),
    README: page(
      '# Plugins',
      "An Output sets one output, and each item of a Flow's `filters` sets one filter. A field with nothing under " +
        '"When unset" gets the default of its gem. [Plugin values](../plugin-values.md) says how values reach ' +
        'Fluentd, what differs from kube-logging, and which plugins are not tested.',
      '## Outputs',
      index('output', outputFields),
      'Most have a [buffer](buffer.md) section, and many a [format](format.md) section.',
      '## Filters',
      index('filter', filterFields),
      '## Input',
      "The aggregator's input is set by [forwardInputConfig](forward-input.md).",
      '## Risks',
      'The [tenant policy](../../security.md) goes by these classes. A field with none is harmless.',
      table(['Risk', 'The field'], Object.entries(riskClasses)),
    ),
  };
  return Object.fromEntries(
    Object.entries(pages).map(([name, text]) => [`${pluginPagesFolder}/${name}.md`, text]),
  );
}
