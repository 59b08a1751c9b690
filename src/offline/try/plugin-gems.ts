import { filterFields } from '../../fluentd/plugins/registry.js';

const gemsByType = new Map<string | undefined, string>([
  ...Object.values(filterFields).map(({ plugin }) => [plugin.type, plugin.gem] as const),
  ['multi_format', 'fluent-plugin-multi-format-parser'],
  ['grok', 'fluent-plugin-grok-parser'],
  ['multiline_grok', 'fluent-plugin-grok-parser'],
  ['logfmt', 'fluent-plugin-parser-logfmt'],
]);

/** For a refusal by Fluentd that may say only what this machine lacks: how to get it. */
export function missingPluginAdvice(message: string): string | undefined {
  const [, kind, type] = /Unknown (output|filter|parser) plugin '([\w-]+)'/.exec(message) ?? [];
  const gem = gemsByType.get(type ?? '');
  // A parser that no gem is known for is more likely a typing mistake.
  if (type === undefined || (kind === 'parser' && !gem)) return undefined;
  const remedy = gem ? `"fluent-gem install ${gem}" gets it.` : 'Install its gem with "fluent-gem install".';
  return `The fluentd on PATH has no ${type} plugin. ${remedy}`;
}
