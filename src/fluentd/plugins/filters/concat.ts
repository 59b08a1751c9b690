import { topKeys } from '../advice/keys.js';
import { oneOf, trueOrFalse } from '../advice/values.js';
import { boolean, harmless, integer, plugin, string } from '../define.js';
import type { PieceContext } from '../writing/compiled.js';

export const concat = plugin(
  {
    type: 'concat',
    gem: 'fluent-plugin-concat',
    description: 'Joins lines that belong together into one record.',
    prepare: (spec, path, writer) => {
      if (typeof spec.separator !== 'string' || !/^[ \t\r\n]+$/.test(spec.separator)) return spec;
      const message = `A blank separator joins lines with nothing between them. To keep it, put quotes inside the value: '${JSON.stringify(spec.separator.slice(0, 8))}'.`;
      writer.warn('Adjusted', [...path, 'separator'], message);
      return { ...spec, separator: '' };
    },
  },
  {
    timeout_label: string('The flowLabel that gets records flushed by the timer.', { risk: 'label' }),
    ...harmless({
      key: string('The field to join. Defaults to the log line.', {
        unset: ({ logKey }: PieceContext) => logKey,
        advice: topKeys,
      }),
      separator: string('What goes between the lines. A blank one counts as empty.', {
        unset: '\n',
        keepsZero: true,
      }),
      n_lines: integer('Join this many lines.'),
      multiline_start_regexp: string('The first line of a record.'),
      multiline_end_regexp: string('The last line of a record.'),
      continuous_line_regexp: string('A line that continues a record.'),
      stream_identity_key: string('The field that tells streams apart.'),
      flush_interval: integer(
        'Seconds to wait for the next line. The aggregator waits 5 unless this is set.',
        { keepsZero: true },
      ),
      use_first_timestamp: boolean('Use the time of the first line.'),
      partial_key: string('The field that marks a line as partial.'),
      partial_value: string('Its value on a partial line.'),
      keep_partial_key: boolean('Keep partial_key in the record.'),
      use_partial_metadata: string("true joins by Docker's partial metadata.", trueOrFalse),
      keep_partial_metadata: string('true keeps that metadata.', trueOrFalse),
      partial_metadata_format: string(
        'docker-fluentd, docker-journald or docker-journald-lowercase.',
        oneOf('docker-fluentd docker-journald docker-journald-lowercase'),
      ),
      use_partial_cri_logtag: boolean('Join by the CRI log tag.'),
      partial_cri_logtag_key: string('The field with the CRI log tag.'),
      partial_cri_stream_key: string('The field with the CRI stream.'),
    }),
  },
);
