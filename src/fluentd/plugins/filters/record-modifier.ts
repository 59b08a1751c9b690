import { keyPaths, topKeys } from '../advice/keys.js';
import { array, harmless, map, object, plugin, string, text } from '../define.js';

const replacement = object(
  'One replacement.',
  harmless({
    key: string('The field to change.', { required: true, advice: topKeys }),
    expression: string('The regular expression to look for.', { required: true }),
    replace: string('What takes its place.', { required: true }),
  }),
);

export const recordModifier = plugin(
  {
    type: 'record_modifier',
    gem: 'fluent-plugin-record-modifier',
    description: 'Adds, rewrites and removes fields.',
  },
  {
    prepare_value: string('Ruby that runs once at the start.', { risk: 'ruby' }),
    replaces: array('Replacements inside fields.', replacement, { section: 'replace' }),
    records: array('The fields to set. ${…} is Ruby.', map('Values by key.', text), {
      section: 'record',
      risk: 'ruby',
    }),
    ...harmless({
      char_encoding: string('An encoding to set, or "from:to" to convert.'),
      remove_keys: string('The keys to remove, with commas between.', { advice: keyPaths }),
      whitelist_keys: string('The only keys to keep, with commas between.', { advice: topKeys }),
    }),
  },
);
