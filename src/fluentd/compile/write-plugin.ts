import { isRecord } from '../../base/is-record.js';
import type { FieldPath } from '../../base/problems/problem.js';
import { type Plugin, risksOf, type Spec } from '../plugins/define.js';
import type { Writer } from '../plugins/writing/writer.js';
import { type Directive, type Parameter, textValue } from '../syntax/directive.js';
import { writeObject } from './write-fields.js';

export type Plugins = Readonly<Record<string, Plugin>>;

function typeParameter({ plugin, fields }: Plugin, spec: Spec, path: FieldPath): Parameter[] {
  for (const [name, type] of Object.entries(plugin.typeWhen ?? {})) {
    const field = fields?.[name];
    if (field && spec[name] === true) {
      return [{ name: '@type', value: textValue(type), path: [...path, name], risks: risksOf(field) }];
    }
  }
  return plugin.type === undefined ? [] : [{ name: '@type', value: textValue(plugin.type), path, risks: [] }];
}

export function writePlugin(
  name: string,
  definition: Plugin,
  spec: Spec,
  path: FieldPath,
  writer: Writer,
): Directive | undefined {
  const directive = writeObject(name, spec, definition, path, writer);
  if (directive === undefined) return undefined;
  return { ...directive, parameters: [...typeParameter(definition, spec, path), ...directive.parameters] };
}

/** The plugin that an Output's spec or an item of `filters` sets. With several, each is still checked. */
export function writeChoice(
  kind: 'output' | 'filter',
  plugins: Plugins,
  choice: unknown,
  path: FieldPath,
  writer: Writer,
): Directive[] {
  const chosen = Object.entries(isRecord(choice) ? choice : {})
    .flatMap(([key, spec]) => {
      const definition = Object.hasOwn(plugins, key) ? plugins[key] : undefined;
      return definition && isRecord(spec) ? [{ key, spec, definition }] : [];
    })
    .toSorted((a, b) => (a.key < b.key ? -1 : 1));
  if (chosen.length === 0) {
    const example = kind === 'output' ? '"http" or "nullout: {}"' : '"grep" or "stdout: {}"';
    writer.refuse('PluginCount', path, `No ${kind} plugin is set. Set one, such as ${example}.`);
  } else if (chosen.length > 1) {
    const keys = chosen.map(({ key }) => key).join(', ');
    const place = kind === 'output' ? 'an Output' : 'a list item';
    writer.refuse('PluginCount', path, `Several plugins are set: ${keys}. Give each ${place} of its own.`);
  }
  return chosen.flatMap(({ key, spec, definition }) => {
    const name = kind === 'output' || definition.plugin.emitsAgain ? 'match' : 'filter';
    writer.plugin = { key, spec, isOutput: kind === 'output' };
    const directive = writePlugin(name, definition, spec, [...path, key], writer);
    writer.earlierPlugins.push(writer.plugin);
    return directive ? [{ plugin: key, ...directive, argument: directive.argument || '**' }] : [];
  });
}
