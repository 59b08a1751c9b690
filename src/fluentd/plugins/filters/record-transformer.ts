import { array, boolean, harmless, map, plugin, string, text } from '../define.js';

export const recordTransformer = plugin(
  { type: 'record_transformer', gem: 'fluentd', description: 'Adds, changes and removes fields.' },
  {
    enable_ruby: boolean('Read ${…} in records as Ruby.', { risk: 'ruby' }),
    records: array('The fields to set.', map('Values by key.', text), { section: 'record', risk: 'ruby' }),
    ...harmless({
      auto_typecast: boolean('Keep the type of a value that is a single placeholder.'),
      remove_keys: string('The keys to remove, with commas between.'),
      renew_record: boolean('Start from an empty record.'),
      keep_keys: string('The keys to keep with renew_record.'),
      renew_time_key: string('The field whose Unix time becomes the time of the record.'),
    }),
  },
);
