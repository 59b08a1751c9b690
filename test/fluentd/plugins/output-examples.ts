import type { OutputPlugins } from '../../../src/fluentd/plugins/registry.js';
import { mountFrom, valueFrom } from '../../support/piece-context.js';

type Examples<Spec> = { readonly [Key in keyof Spec]-?: readonly NonNullable<Spec[Key]>[] };

const user = { value: 'shipper' };
const password = valueFrom('login', 'password');
const certificate = mountFrom('tls', 'crt');
const privateKey = mountFrom('tls', 'key');
const awsKeys = { aws_key_id: { value: 'made-up-id' }, aws_sec_key: password };
const url = 'http://127.0.0.1:9';
const server = { host: '127.0.0.1', port: 9 };
const role = { role_arn: 'arn:aws:iam::000000000000:role/logs', role_session_name: 'logs' };
const search = {
  ...server,
  scheme: 'https',
  user: 'shipper',
  password,
  ca_file: certificate,
  logstash_format: true,
  custom_headers: '{"X-Team": "a #1"}',
};
const buffer = {
  flush_mode: 'interval',
  flush_interval: '5s',
  chunk_limit_size: '1M',
  retry_randomize: false,
  retry_max_times: 0,
  retry_forever: false,
};

/** At least one of each output. The Secrets are `login` and `tls`. */
export const outputExamples: Examples<OutputPlugins> = {
  awsElasticsearch: [
    {
      logstash_format: true,
      verify_es_version_at_startup: false,
      endpoint: { url, region: 'eu-north-1', access_key_id: user, secret_access_key: password },
    },
  ],
  azurestorage: [
    {
      azure_storage_account: user,
      azure_storage_access_key: password,
      azure_container: 'logs',
      path: 'app/',
    },
  ],
  cloudwatch: [
    {
      ...awsKeys,
      region: 'eu-north-1',
      endpoint: url,
      log_group_name: 'app',
      use_tag_as_stream: true,
      log_group_aws_tags: '{"team": "a"}',
      format: {},
    },
  ],
  datadog: [
    {
      api_key: password,
      host: '127.0.0.1',
      use_ssl: false,
      use_compression: false,
      dd_tags: 'env:test',
      port: '9',
    },
  ],
  elasticsearch: [
    {
      ...search,
      verify_es_version_at_startup: false,
      default_elasticsearch_version: '8',
      index_date_pattern: '',
    },
  ],
  file: [
    {
      path: '/tmp/bulkhead-example/${tag}',
      append: true,
      symlink_path: false,
      format: { type: 'single_value', message_key: 'log' },
      buffer,
    },
  ],
  forward: [
    {
      transport: 'tls',
      tls_cert_path: certificate,
      tls_verify_hostname: false,
      security: { self_hostname: 'here', shared_key: 'made-up #key' },
      servers: [{ ...server, username: user, password, weight: 10 }],
    },
  ],
  gcs: [
    {
      project: 'shop',
      bucket: 'logs',
      auto_create_bucket: false,
      credentials_json: valueFrom('login', 'json'),
      object_metadata: [{ key: 'team', value: 'a' }],
    },
  ],
  gelf: [{ ...server, protocol: 'tcp', tls: true, tls_options: { no_default_ca: 'true' } }],
  http: [
    {
      endpoint: url,
      json_array: true,
      headers: { 'X-Team': 'a #1' },
      retryable_response_codes: [429, 503],
      auth: { username: user, password },
      format: {},
      buffer,
    },
    {
      endpoint: 'https://127.0.0.1:9',
      tls_ca_cert_path: certificate,
      tls_client_cert_path: certificate,
      tls_private_key_path: privateKey,
      buffer: { type: 'memory', tags: '[]' },
    },
    { endpoint: url, buffer: { disabled: true } },
  ],
  kafka: [
    {
      brokers: '127.0.0.1:9',
      default_topic: 'logs',
      required_acks: 0,
      username: user,
      password,
      ssl_ca_cert: certificate,
      headers: { team: 'a' },
      format: {},
    },
    {
      brokers: '127.0.0.1:9',
      default_topic: 'logs',
      use_rdkafka: true,
      rdkafka_options: { 'socket.timeout.ms': 500, 'log.connection.close': false },
      format: {},
    },
  ],
  kinesisFirehose: [
    { ...awsKeys, region: 'eu-north-1', delivery_stream_name: 'logs', append_new_line: false },
  ],
  kinesisStream: [
    {
      region: 'eu-north-1',
      stream_name: 'logs',
      partition_key: 'pod',
      assume_role_credentials: role,
      format: {},
    },
  ],
  lmLogs: [{ company_name: 'shop', bearer_token: password, resource_mapping: '{"pod": "auto.name"}' }],
  logdna: [
    { api_key: 'made-up-key', hostname: 'shop', ingester_domain: url, tags: 'a,b', buffer: { tags: '' } },
  ],
  logz: [{ endpoint: { url: 'http://127.0.0.1', port: 9, token: valueFrom('login', 'token') }, gzip: true }],
  loki: [
    { url, bearer_token: password },
    {
      url,
      username: user,
      password,
      configure_kubernetes_labels: true,
      labels: { level: '' },
      extra_labels: { team: 'a' },
    },
  ],
  mattermost: [
    {
      webhook_url: { value: url },
      channel_id: 'logs',
      message: '%s',
      message_color: '#A90D00',
      enable_tls: false,
    },
  ],
  newrelic: [{ license_key: password, base_uri: url }],
  nullout: [{ never_flush: false }],
  opensearch: [
    { ...search, verify_os_version_at_startup: false, default_opensearch_version: 2 },
    { ...server, data_stream_enable: true, data_stream_name: 'logs' },
    {
      verify_os_version_at_startup: false,
      endpoint: { url, region: 'eu-north-1', access_key_id: user, secret_access_key: password },
    },
  ],
  opentelemetry: [
    {
      endpoint: 'https://127.0.0.1:9',
      proxy: url,
      secretHeaders: { Authorization: password },
      compress: 'none',
      timeout: '5s',
      resource_attributes: { 'k8s.cluster.name': 'a #1' },
      body_key: 'text',
      tls_ca_cert_path: certificate,
      tls_client_cert_path: certificate,
      tls_private_key_path: privateKey,
      tls_verify_mode: 'none',
    },
  ],
  oss: [
    {
      endpoint: url,
      bucket: 'logs',
      access_key_id: user,
      access_key_secret: password,
      check_bucket: false,
      oss_sdk_log_dir: '/tmp',
      format: {},
    },
  ],
  rabbitmq: [
    {
      hosts: ['127.0.0.1'],
      port: 9,
      user,
      pass: password,
      exchange: 'logs',
      exchange_type: 'topic',
      format: {},
    },
  ],
  raw: [{ config: '@type exec\ncommand cat\n<format>\n@type json\n</format>' }],
  redis: [{ ...server, db_number: 2, password, ttl: 60 }],
  relabel: [{ label: '@archive' }],
  s3: [
    {
      ...awsKeys,
      s3_bucket: 'logs',
      s3_region: 'eu-north-1',
      s3_endpoint: url,
      force_path_style: 'true',
      oneeye_format: true,
      format: {},
    },
    { s3_bucket: 'logs', s3_region: 'eu-north-1', assume_role_credentials: role },
  ],
  splunkHec: [
    {
      hec_host: '127.0.0.1',
      hec_port: 9,
      hec_token: password,
      index: 'logs',
      source_key: 'stream',
      fields: { pod: '', team: 'owner' },
    },
  ],
  sqs: [{ ...awsKeys, region: 'eu-north-1', sqs_url: url, create_queue: false }],
  syslog: [
    {
      ...server,
      transport: 'tls',
      trusted_ca_path: certificate,
      format: { app_name_field: 'kubernetes.pod_name', rfc6587_message_size: false },
    },
  ],
  vmwareLogInsight: [
    {
      ...server,
      scheme: 'https',
      authentication: 'basic',
      username: user,
      password,
      log_text_keys: ['log'],
      shorten_keys: { kubernetes_: 'k8s_' },
    },
  ],
  vmwareLogIntelligence: [
    {
      endpoint_url: url,
      verify_ssl: false,
      headers: { authorization: password, content_type: '', structure: 'simple' },
    },
  ],
};
