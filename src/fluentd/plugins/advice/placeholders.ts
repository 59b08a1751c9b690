import { isRecord } from '../../../base/is-record.js';
import { quoted } from '../../../base/problems/problem.js';
import type { AdviceScope, PluginField, Spec } from '../define.js';

export const filled = { placeholders: 'chunk' } as const;

/** Advice reads the keys once for each value, so it leaves out what is past this. */
const longestTags = 2048;

export function chunkKeysOf(buffer: Spec): string[] {
  const tags = typeof buffer.tags === 'string' ? buffer.tags.slice(0, longestTags) : 'tag,time';
  return tags
    .replace(/[\s"]/g, '')
    .replace(/^\[(.*)\]$/, '$1')
    .split(',');
}

/** Nothing where the plugin chooses them. */
export function chunkKeysIn({ plugin }: AdviceScope): string[] | undefined {
  const buffer = isRecord(plugin.spec.buffer) ? plugin.spec.buffer : {};
  return buffer.disabled === true ? undefined : chunkKeysOf(buffer);
}

export function addChunkKey(key: string, keys: readonly string[]): string {
  return `Set buffer.tags to ${quoted([...keys.filter((each) => /\w/.test(each)), key].join(','))}.`;
}

/** An Output fills `${…}` only in some fields, and only from the keys that its records are grouped by. */
export function unfilledPlaceholder(given: string, field: PluginField, scope: AdviceScope): string | false {
  const { placeholders } = field;
  const names = Array.from(given.matchAll(/\$\{([^{}]{1,200})\}/g), ([, name = '']) => name);
  if (names.length === 0 || placeholders === 'unknown' || (placeholders === 'tag' && given === '${tag}'))
    return false;
  if (placeholders !== 'chunk') return 'The plugin fills no ${…} here, and sends it as it is written.';
  const keys = chunkKeysIn(scope);
  const needed = names.map((name) => name.replace(/^tag\[-?\d+\]$/, 'tag'));
  const missing = needed.find((name) => name !== 'chunk_id' && keys?.includes(name) === false);
  if (keys === undefined || missing === undefined) return false;
  if (/^record\b[.[]/.test(missing)) {
    return 'An Output runs no Ruby. Write ${key} or ${$.nested.key}, and add that key to buffer.tags.';
  }
  return `${quoted(`\${${missing}}`)} is filled only when it is in buffer.tags. ${addChunkKey(missing, keys)}`;
}

/** For the names of objects and files. */
export function unfilledTime(given: string, scope: AdviceScope): string | false {
  const keys = chunkKeysIn(scope);
  return (
    keys?.includes('time') === false &&
    /%[YmdHF]/.test(given) &&
    `The date is filled only when time is in buffer.tags. ${addChunkKey('time', keys)}`
  );
}

export const datedName = { ...filled, advice: unfilledTime } as const;
