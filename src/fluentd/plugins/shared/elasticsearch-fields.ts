import { filled } from '../advice/placeholders.js';
import { oneOf } from '../advice/values.js';
import { boolean, harmless, secret, string } from '../define.js';
import { searchFields } from './search.js';

const on = { unset: 'true' };

export const elasticsearchFields = {
  ...searchFields,
  enable_ilm: boolean('Set up index lifecycle management.', { risk: 'network' }),
  verify_es_version_at_startup: boolean('Ask the server for its version.', { risk: 'network', ...on }),
  ...harmless({
    api_key: secret('An API key.'),
    ssl_min_version: string('The oldest TLS version. Needs ssl_max_version.'),
    ssl_max_version: string('The newest TLS version. Needs ssl_min_version.'),
    content_type: string(
      'application/json or application/x-ndjson.',
      oneOf('application/json application/x-ndjson'),
    ),
    default_elasticsearch_version: string('The major version to assume.'),
    max_retry_get_es_version: string('The retries for asking the version.'),
    fail_on_detecting_es_version_retry_exceed: boolean('Fail to start when those run out.', on),
    type_name: string('The document type.', filled),
    target_type_key: string("The field that names a record's type."),
    rollover_index: boolean('Write through a rollover alias.'),
    deflector_alias: string('The name of that alias.', filled),
    index_prefix: string('The start of the name of a rollover index.', {
      deprecated: 'Use index_name: the plugin no longer starts with this set.',
    }),
    ilm_policy_id: string('The name of the lifecycle policy.', filled),
    ilm_policy: string('That policy, as JSON.'),
    ilm_policy_overwrite: boolean('Replace a policy that exists.'),
    data_stream_ilm_name: string("The name of the data stream's lifecycle policy.", filled),
    data_stream_ilm_policy: string('That policy, as JSON.'),
    data_stream_ilm_policy_overwrite: boolean('Replace that policy if it exists.'),
    data_stream_template_use_index_patterns_wildcard: boolean("End the template's index pattern with *.", on),
    log_es_400_reason: boolean('Log why the server rejects a record.'),
  }),
};
