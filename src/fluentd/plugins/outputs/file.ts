import { datedName } from '../advice/placeholders.js';
import { filled } from '../advice/placeholders.js';
import { oneOf } from '../advice/values.js';
import { boolean, harmless, plugin, string } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';

export const file = plugin(
  {
    type: 'file',
    gem: 'fluentd',
    description: 'Writes records to files on the aggregator.',
    // The plugin reads symlink_path as a path, so false would name a link.
    prepare: (spec) => ({ ...spec, symlink_path: spec.symlink_path === true || undefined }),
  },
  {
    path: string('The start of each file name, with chunk keys filled in.', {
      required: true,
      risk: 'pathWritten',
      notEmpty: true,
      ...datedName,
    }),
    path_suffix: string('The end of each file name.', { risk: 'pathWritten', ...filled }),
    symlink_path: boolean('Link to the newest chunk, under the name "true".', { risk: 'pathWritten' }),
    ...harmless({
      add_path_suffix: boolean('End file names with path_suffix.', { unset: 'true' }),
      append: boolean('Add to an existing file instead of numbering new ones.'),
      compress: string('text or gzip.', oneOf('text gz gzip zstd')),
      recompress: boolean('Compress again what the buffer has compressed.'),
    }),
    ...buffered,
    format,
  },
);
