import { keyPaths, topKeys } from '../advice/keys.js';
import { type Advice, array, boolean, harmless, map, plugin, string, text } from '../define.js';

const plainPlaceholder =
  /\$\{(?:tag|time|hostname|tag_(?:parts|prefix|suffix)\[-?\d+\]|record\[\\?"[^"\\]*\\?"\])\}/g;

const needsRuby: Advice = (given, { neighbours }) =>
  neighbours.enable_ruby !== true &&
  /\$\{[^{}]+\}/.test(given.replace(plainPlaceholder, '')) &&
  'Without enable_ruby: true, only ${record["key"]}, the tag, the time and the host name are filled in.';

export const recordTransformer = plugin(
  { type: 'record_transformer', gem: 'fluentd', description: 'Adds, changes and removes fields.' },
  {
    enable_ruby: boolean('Read ${…} in records as Ruby.', { risk: 'ruby' }),
    records: array('The fields to set.', map('Values by key.', text), {
      section: 'record',
      risk: 'ruby',
      advice: needsRuby,
    }),
    ...harmless({
      auto_typecast: boolean('Keep the type of a value that is a single placeholder.'),
      remove_keys: string('The keys to remove, with commas between.', { advice: keyPaths }),
      renew_record: boolean('Start from an empty record.'),
      keep_keys: string('The keys to keep with renew_record.', { advice: topKeys }),
      renew_time_key: string('The field whose Unix time becomes the time of the record.'),
    }),
  },
);
