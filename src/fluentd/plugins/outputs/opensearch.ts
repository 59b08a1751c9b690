import { url } from '../advice/addresses.js';
import { duration } from '../advice/values.js';
import { boolean, harmless, integer, object, plugin, string } from '../define.js';
import { awsEndpointFields } from '../shared/aws.js';
import { buffered } from '../shared/buffer.js';
import { searchFields } from '../shared/search.js';

const on = { unset: 'true' };

export const opensearch = plugin(
  {
    type: 'opensearch',
    typeWhen: { data_stream_enable: 'opensearch_data_stream' },
    gem: 'fluent-plugin-opensearch',
    description: 'Sends records to OpenSearch.',
  },
  {
    ...searchFields,
    verify_os_version_at_startup: boolean('Ask the server for its version.', { risk: 'network', ...on }),
    selector_class_name: string('The Ruby class that picks a node.', { risk: 'ruby' }),
    ...harmless({
      default_opensearch_version: integer('The major version to assume.'),
      max_retry_get_os_version: integer('The retries for asking the version.', { keepsZero: true }),
      fail_on_detecting_os_version_retry_exceed: boolean('Fail to start when those run out.', on),
      catch_transport_exception_on_retry: boolean('Retry transport errors at the start.', on),
      http_backend_excon_nonblock: boolean('Use non-blocking sockets.', on),
      index_separator: string('What joins the parts of an index name.'),
      target_index_affinity: boolean('Update a document in the index that has it.'),
      parent_key: string("The field with the parent's id."),
      time_key_exclude_timestamp: boolean('Add no @timestamp when time_key is set.'),
      emit_error_for_missing_id: boolean('Treat a record without its id as an error.'),
      emit_error_label_event: boolean('Send rejected records to the error output.', on),
      unrecoverable_record_types: string('The record errors that are not retried.'),
      truncate_caches_interval: string('How often to forget known templates and aliases.', duration),
      log_os_400_reason: boolean('Log why the server rejects a record.'),
    }),
    endpoint: object(
      'An Amazon OpenSearch Service domain.',
      { url: string('Its URL.', { required: true, risk: 'network', advice: url }), ...awsEndpointFields },
      { section: 'endpoint', risk: 'network' },
    ),
    ...buffered,
  },
);
