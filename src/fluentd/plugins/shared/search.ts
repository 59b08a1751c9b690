import { fallsBackTo, host, resolvable, thePod, without } from '../advice/addresses.js';
import { topKeys } from '../advice/keys.js';
import { filled } from '../advice/placeholders.js';
import { duration, oneOf, onlyIf } from '../advice/values.js';
import { boolean, harmless, integer, secret, secretFile, string } from '../define.js';

const overTls = onlyIf(
  (spec) => spec.scheme === 'https' || spec.hosts !== undefined || spec.endpoint !== undefined,
  'scheme is https',
);
const daily = onlyIf((spec) => spec.logstash_format === true, 'logstash_format is true');
const notDaily = onlyIf(
  (spec) => spec.logstash_format !== true || spec.rollover_index || spec.enable_ilm,
  'logstash_format is false. With it, logstash_prefix names the index',
);
const single = onlyIf((spec) => !spec.hosts, 'hosts is unset');

const network = { risk: 'network' } as const;
const on = { unset: 'true' };

/** What the Elasticsearch and OpenSearch outputs have in common. */
export const searchFields = {
  host: string("The server's name or address.", {
    ...network,
    advice: [single.advice, host],
    adviceIfUnset: fallsBackTo(thePod, 'hosts', 'endpoint'),
    ...filled,
  }),
  port: integer("The server's port.", network),
  hosts: string('Several servers, with commas between.', { ...network, advice: resolvable, ...filled }),
  ca_file: secretFile('The CA certificate.', overTls),
  client_cert: secretFile('The client certificate.', overTls),
  client_key: secretFile("The client's private key."),
  template_name: string('The name of an index template to install.', { ...network, ...filled }),
  template_file: secret('That template.', { risk: ['pathRead', 'network'], credential: false }),
  templates: string('A JSON object of template names and files.', { risk: ['pathRead', 'network'] }),
  data_stream_enable: boolean('Write to a data stream.', { param: false, ...network }),
  validate_client_version: boolean("Check that the client fits the server's version.", network),
  sniffer_class_name: string('The Ruby class that finds the nodes.', { risk: 'ruby' }),
  retry_tag: string('Emit rejected records again under this tag.', { risk: 'label' }),
  time_parse_error_tag: string('The tag of the error for a bad time.', { risk: 'label' }),
  ...harmless({
    scheme: string('http or https.', oneOf('http https')),
    path: string('A prefix for the URL path.', { advice: without('/_bulk') }),
    user: string('The user name.'),
    password: secret('The password.'),
    client_key_pass: secret('The passphrase of the private key.'),
    ssl_verify: boolean("Check the server's certificate.", on),
    ssl_version: string('The TLS version, such as TLSv1_2.', oneOf('TLSv1_2 TLSv1_3 TLSv1_1 TLSv1 SSLv23')),
    custom_headers: string('A JSON object of extra headers.'),
    http_backend: string('excon or typhoeus.', oneOf('excon typhoeus')),
    request_timeout: string('How long to wait for an answer.', duration),
    compression_level: string(
      'no_compression, best_speed, best_compression or default_compression.',
      oneOf('no_compression best_speed best_compression default_compression'),
    ),
    bulk_message_request_threshold: string('The size at which a request is split.'),
    reload_connections: boolean('Ask the cluster for its nodes from time to time.', on),
    reload_after: string('The requests between those reloads.'),
    reload_on_failure: boolean('Reload the nodes after a failure.'),
    reconnect_on_error: boolean('Connect again after any error.'),
    resurrect_after: string('When to try a dead node again.', duration),
    index_name: string('The index to write to.', { ...filled, ...notDaily }),
    target_index_key: string("The field that names a record's index."),
    include_index_in_url: boolean('Name the index in the URL.'),
    logstash_format: boolean('Write to an index for each day.'),
    logstash_prefix: string('The start of those names.', { ...filled, ...daily }),
    logstash_prefix_separator: string('What comes before the date.'),
    logstash_dateformat: string('The strftime format of the date.', { ...filled, ...daily }),
    utc_index: boolean('Take that date in UTC.', on),
    index_date_pattern: string('The date in the name of a rollover index.', { keepsZero: true }),
    application_name: string('The application in the name of a rollover index.', {
      keepsZero: true,
      ...filled,
    }),
    data_stream_name: string('The data stream.', {
      ...filled,
      ...onlyIf((spec) => spec.data_stream_enable, 'data_stream_enable is true'),
    }),
    data_stream_template_name: string('Its index template.', filled),
    customize_template: string('A JSON object of replacements in the template.', filled),
    template_overwrite: boolean('Replace a template that exists.'),
    use_legacy_template: boolean('Use the old template API.'),
    max_retry_putting_template: string('The retries for installing the template.'),
    fail_on_putting_template_retry_exceed: boolean('Fail to start when those run out.', on),
    write_operation: string('index, create, update or upsert.', oneOf('index create update upsert')),
    id_key: string("The field with the document's id."),
    routing_key: string('The field with the routing value.'),
    pipeline: string('The ingest pipeline.', filled),
    include_timestamp: boolean('Add @timestamp.'),
    time_key: string('The field to take @timestamp from.'),
    time_key_format: string('The strptime format of that field.'),
    time_precision: string('The digits after the second.'),
    include_tag_key: boolean('Add the tag.'),
    tag_key: string('The key for the tag.'),
    remove_keys: string('The keys to leave out, with commas between.', { advice: topKeys }),
    remove_keys_on_update: string('The keys to leave out of updates.'),
    remove_keys_on_update_key: string('The field that lists those keys.'),
    flatten_hashes: boolean('Flatten nested objects.'),
    flatten_hashes_separator: string('What joins the flattened keys.'),
    suppress_doc_wrap: boolean('Send updates without the doc wrapper.'),
    suppress_type_name: boolean('Send no document type.'),
    prefer_oj_serializer: boolean('Write JSON with Oj.'),
    unrecoverable_error_types: string('The server errors that are not retried.'),
    ignore_exceptions: string('The exception classes to ignore.'),
    exception_backup: boolean('Back up a chunk whose exception is ignored.', on),
    with_transporter_log: boolean("Log the client's requests."),
  }),
};
