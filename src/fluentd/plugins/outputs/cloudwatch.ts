import { url } from '../advice/addresses.js';
import { topKeys } from '../advice/keys.js';
import { filled } from '../advice/placeholders.js';
import { duration, oneOf, trueOrFalse } from '../advice/values.js';
import { boolean, harmless, integer, plugin, string } from '../define.js';
import { awsKeys } from '../shared/aws.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';

export const cloudwatch = plugin(
  {
    type: 'cloudwatch_logs',
    gem: 'fluent-plugin-cloudwatch-logs',
    description: 'Sends records to Amazon CloudWatch Logs.',
  },
  {
    endpoint: string('Another URL for the service.', { risk: 'network', advice: url }),
    http_proxy: string('The URL of a proxy.', { risk: 'network', advice: url }),
    aws_use_sts: boolean('Assume a role.', { risk: 'network' }),
    concurrency: integer('How many threads send at once.', { risk: 'buffer' }),
    ...awsKeys,
    ...harmless({
      region: string('The AWS region.', { required: true }),
      aws_sts_role_arn: string('The role to assume.'),
      aws_sts_session_name: string('A name for the session.'),
      aws_instance_profile_credentials_retries: integer('The retries for instance credentials.', {
        keepsZero: true,
      }),
      auto_create_stream: boolean('Create missing groups and streams.'),
      log_group_name: string('The log group.', filled),
      log_group_name_key: string('The field that names the group.', { advice: topKeys }),
      use_tag_as_group: boolean('Name the group after the tag.'),
      log_stream_name: string('The log stream.', filled),
      log_stream_name_key: string('The field that names the stream.', { advice: topKeys }),
      use_tag_as_stream: boolean('Name the stream after the tag.'),
      log_group_aws_tags: string('A JSON object of tags for a new group.', filled),
      log_group_aws_tags_key: string('The field with those tags.'),
      retention_in_days: string(
        'How long a new group keeps records.',
        oneOf('1 3 5 7 14 30 60 90 120 150 180 365 400 545 731 1096 1827 2192 2557 2922 3288 3653'),
      ),
      retention_in_days_key: string('The field with that time.'),
      remove_log_group_name_key: string("true removes the group's field.", trueOrFalse),
      remove_log_stream_name_key: string("true removes the stream's field.", trueOrFalse),
      remove_log_group_aws_tags_key: string("true removes the tags' field.", trueOrFalse),
      remove_retention_in_days: string('Meant to remove the retention field.', {
        noEffect: 'The plugin has no such setting.',
      }),
      message_keys: string('The fields that make the message.', { advice: topKeys }),
      max_message_length: integer('The length at which a message is cut.'),
      max_events_per_batch: integer('The most records in a request.'),
      include_time_key: boolean('Add the time to the record.'),
      localtime: boolean('Write that time as local.'),
      json_handler: string('yajl or json.', oneOf('yajl json')),
      log_rejected_request: string('true logs rejected requests.', trueOrFalse),
      put_log_events_retry_wait: string('The wait before a throttled request is retried.', duration),
      put_log_events_retry_limit: integer('The retries for a throttled request.', { keepsZero: true }),
      put_log_events_disable_retry_limit: boolean('Retry without limit.'),
    }),
    ...buffered,
    format,
  },
);
