import { boolean, harmless, object, string } from '../define.js';

export const formatTypes = ['out_file', 'json', 'ltsv', 'csv', 'msgpack', 'hash', 'single_value'];

export const format = object(
  'How each record is written.',
  {
    type: string('The formatter.', { risk: 'exec', param: '@type', unset: 'json', enum: formatTypes }),
    ...harmless({
      add_newline: boolean('End each record with a line break.'),
      message_key: string('The key that single_value writes.'),
    }),
  },
  { section: 'format' },
);

export const unusedFormat = { ...format, noEffect: 'The plugin has a fixed format.' };
