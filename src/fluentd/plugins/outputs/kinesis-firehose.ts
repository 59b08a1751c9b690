import { filled } from '../advice/placeholders.js';
import { boolean, harmless, plugin, string } from '../define.js';
import { kinesisFields } from '../shared/kinesis.js';

export const kinesisFirehose = plugin(
  {
    type: 'kinesis_firehose',
    gem: 'fluent-plugin-kinesis',
    description: 'Sends records to Amazon Data Firehose.',
  },
  {
    ...harmless({
      delivery_stream_name: string('The delivery stream.', { required: true, notEmpty: true, ...filled }),
      append_new_line: boolean('End each record with a line break.'),
    }),
    ...kinesisFields,
  },
);
