import { filled } from '../advice/placeholders.js';
import { harmless, plugin, string } from '../define.js';
import { kinesisFields } from '../shared/kinesis.js';

export const kinesisStream = plugin(
  {
    type: 'kinesis_streams',
    gem: 'fluent-plugin-kinesis',
    description: 'Sends records to an Amazon Kinesis data stream.',
  },
  {
    ...harmless({
      stream_name: string('The stream.', { required: true, notEmpty: true, ...filled }),
      partition_key: string('The field that picks the shard.'),
    }),
    ...kinesisFields,
  },
);
