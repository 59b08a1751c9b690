import { isRecord } from '../../../base/is-record.js';
import { bucket, url } from '../advice/addresses.js';
import { datedName, filled } from '../advice/placeholders.js';
import { duration, oneOf, trueOrFalse } from '../advice/values.js';
import { boolean, harmless, object, plugin, type Spec, string } from '../define.js';
import { assumeRole, awsKeys } from '../shared/aws.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';
import { warnOfCollisions } from '../shared/object-names.js';

const network = { risk: 'network' } as const;
const podKeys = ['namespace_name', 'pod_name', 'container_name'].map((key) => `$.kubernetes.${key}`);

function withOneEyeLayout(spec: Spec): Spec {
  const cluster = (typeof spec.clustername === 'string' && spec.clustername) || 'one-eye';
  return {
    ...spec,
    path: `${cluster}/%Y/%m/%d/${podKeys.map((key) => `\${${key}}/`).join('')}`,
    s3_object_key_format: '%{path}%H:%M_%{index}.%{file_extension}',
    buffer: { ...(isRecord(spec.buffer) ? spec.buffer : {}), tags: ['tag', 'time', ...podKeys].join(',') },
  };
}

const parquetFields = {
  schema_file: string('The file with the schema.', { risk: 'pathRead' }),
  ...harmless({
    schema_type: string('avro or bigquery.'),
    record_type: string('The format of the records, such as jsonl.'),
    parquet_compression_codec: string('The codec, such as snappy.'),
    parquet_page_size: string('The size of a page.'),
    parquet_row_group_size: string('The size of a row group.'),
  }),
};

const instanceProfileFields = {
  ip_address: string('The address of the metadata service.', network),
  port: string('Its port.', network),
  ...harmless({
    http_open_timeout: string('Seconds to wait for a connection.'),
    http_read_timeout: string('Seconds to wait for an answer.'),
    retries: string('The retries for a request.'),
  }),
};

const sharedCredentialsFields = {
  path: string('The file.', { risk: 'pathRead' }),
  ...harmless({ profile_name: string('The profile in it.') }),
};

export const s3 = plugin(
  {
    type: 's3',
    gem: 'fluent-plugin-s3',
    description: 'Stores records in Amazon S3 or a compatible store.',
    exclusive: [['assume_role_credentials', 'instance_profile_credentials', 'shared_credentials']],
    prepare: (spec, path, writer) =>
      spec.oneeye_format === true
        ? withOneEyeLayout(spec)
        : warnOfCollisions('s3_object_key_format')(spec, path, writer),
  },
  {
    s3_endpoint: string('The URL of a compatible store.', { ...network, advice: url }),
    proxy_uri: string('The URL of a proxy.', { ...network, advice: url }),
    auto_create_bucket: string('true creates a missing bucket.', { ...network, ...trueOrFalse }),
    check_bucket: string('false skips looking for the bucket at the start.', { ...network, ...trueOrFalse }),
    check_apikey_on_start: string('false skips trying the keys at the start.', {
      ...network,
      ...trueOrFalse,
    }),
    ssl_ca_bundle: string('A file of CA certificates.', { risk: 'pathRead' }),
    ssl_ca_directory: string('A folder of CA certificates.', { risk: 'pathRead' }),
    ...awsKeys,
    store_as: string('The archive format, such as gzip, json or text.', {
      risk: 'exec',
      ...oneOf('gzip gzip_command json text lzo lzma2 parquet zstd'),
    }),
    ...harmless({
      s3_bucket: string('The bucket.', { required: true, notEmpty: true, advice: bucket }),
      s3_region: string('The AWS region.'),
      path: string('A prefix for object names.', datedName),
      s3_object_key_format: string('The pattern of object names.', {
        unset: '%{path}%{time_slice}_%{uuid_hash}_%{index}.%{file_extension}',
        ...datedName,
      }),
      index_format: string('The sprintf format of %{index}.'),
      hex_random_length: string('The length of %{hex_random}.'),
      oneeye_format: boolean('Lay objects out by cluster, date, namespace, pod and container.', {
        param: false,
      }),
      clustername: string('The cluster in that layout.', { param: false, unset: 'one-eye' }),
      check_object: string('false skips looking for a free name.', trueOrFalse),
      overwrite: string('true replaces an object that exists.', trueOrFalse),
      storage_class: string('The storage class, such as STANDARD_IA.'),
      s3_metadata: string('A JSON object of metadata for each object.', filled),
      acl: string(
        'A canned ACL, such as private.',
        oneOf(
          'private public-read public-read-write authenticated-read aws-exec-read bucket-owner-read bucket-owner-full-control',
        ),
      ),
      grant_full_control: string('Who gets every permission.'),
      grant_read: string('Who may read objects.'),
      grant_read_acp: string('Who may read their ACLs.'),
      grant_write_acp: string('Who may change their ACLs.'),
      use_server_side_encryption: string('AES256 or aws:kms.', oneOf('AES256 aws:kms aws:kms:dsse')),
      ssekms_key_id: string('The KMS key.'),
      sse_customer_algorithm: string('The algorithm for a key of your own.'),
      sse_customer_key: string('That key.', { credential: true }),
      sse_customer_key_md5: string('Its MD5 digest.'),
      force_path_style: string('true puts the bucket in the path, not the host.', trueOrFalse),
      enable_transfer_acceleration: string('true uses Transfer Acceleration.', trueOrFalse),
      signature_version: string('The version of request signatures.'),
      compute_checksums: string('false sends no checksums.', trueOrFalse),
      ssl_verify_peer: string('false skips certificate checks.', trueOrFalse),
      use_bundled_cert: string("true trusts the SDK's CA certificates."),
      aws_iam_retries: string('The retries for instance credentials.'),
      warn_for_delay: string('Warn about records older than this.', duration),
    }),
    ...buffered,
    format,
    compress: object('Parquet settings.', parquetFields, { section: 'compress' }),
    assume_role_credentials: assumeRole,
    instance_profile_credentials: object("Use the instance's credentials.", instanceProfileFields, {
      section: 'instance_profile_credentials',
      ...network,
    }),
    shared_credentials: object('Use a credentials file of the aggregator.', sharedCredentialsFields, {
      section: 'shared_credentials',
      risk: 'pathRead',
    }),
  },
);
