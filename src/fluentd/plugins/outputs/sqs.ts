import { url } from '../advice/addresses.js';
import { boolean, harmless, integer, plugin, string } from '../define.js';
import { awsKeys } from '../shared/aws.js';
import { buffered } from '../shared/buffer.js';

export const sqs = plugin(
  { type: 'sqs', gem: 'fluent-plugin-sqs', description: 'Sends records to an Amazon SQS queue.' },
  {
    sqs_url: string("The queue's URL.", { risk: 'network', advice: url }),
    ...awsKeys,
    ...harmless({
      region: string('The AWS region.'),
      queue_name: string("The queue's name, in place of its URL."),
      create_queue: boolean('Create the queue if it is missing.'),
      message_group_id: string('The group in a FIFO queue.'),
      delay_seconds: integer('Seconds before a message shows.', { keepsZero: true }),
      include_tag: boolean('Add the tag.'),
      tag_property_name: string('The key for the tag.'),
    }),
    ...buffered,
  },
);
