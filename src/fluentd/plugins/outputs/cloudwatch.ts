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
    endpoint: string('Another URL for the service.', { risk: 'network' }),
    http_proxy: string('The URL of a proxy.', { risk: 'network' }),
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
      log_group_name: string('The log group.'),
      log_group_name_key: string('The field that names the group.'),
      use_tag_as_group: boolean('Name the group after the tag.'),
      log_stream_name: string('The log stream.'),
      log_stream_name_key: string('The field that names the stream.'),
      use_tag_as_stream: boolean('Name the stream after the tag.'),
      log_group_aws_tags: string('A JSON object of tags for a new group.'),
      log_group_aws_tags_key: string('The field with those tags.'),
      retention_in_days: string('How long a new group keeps records.'),
      retention_in_days_key: string('The field with that time.'),
      remove_log_group_name_key: string("true removes the group's field."),
      remove_log_stream_name_key: string("true removes the stream's field."),
      remove_log_group_aws_tags_key: string("true removes the tags' field."),
      remove_retention_in_days: string('Meant to remove the retention field.', {
        noEffect: 'The plugin has no such setting.',
      }),
      message_keys: string('The fields that make the message.'),
      max_message_length: integer('The length at which a message is cut.'),
      max_events_per_batch: integer('The most records in a request.'),
      include_time_key: boolean('Add the time to the record.'),
      localtime: boolean('Write that time as local.'),
      json_handler: string('yajl or json.'),
      log_rejected_request: string('true logs rejected requests.'),
      put_log_events_retry_wait: string('The wait before a throttled request is retried.'),
      put_log_events_retry_limit: integer('The retries for a throttled request.', { keepsZero: true }),
      put_log_events_disable_retry_limit: boolean('Retry without limit.'),
    }),
    ...buffered,
    format,
  },
);
