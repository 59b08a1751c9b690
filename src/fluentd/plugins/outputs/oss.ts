import { bucket } from '../advice/addresses.js';
import { datedName } from '../advice/placeholders.js';
import { duration } from '../advice/values.js';
import { boolean, harmless, integer, plugin, secret, string } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';
import { warnOfCollisions } from '../shared/object-names.js';

export const oss = plugin(
  {
    type: 'oss',
    gem: 'fluent-plugin-aliyun-oss',
    description: 'Stores records in Alibaba Cloud OSS.',
    prepare: warnOfCollisions('key_format'),
  },
  {
    endpoint: string('The address of the service.', { required: true, risk: 'network', notEmpty: true }),
    auto_create_bucket: boolean('Create the bucket if it is missing.', { risk: 'network' }),
    check_bucket: boolean('Look for the bucket at the start. The aggregator always does.', {
      risk: 'network',
    }),
    oss_sdk_log_dir: string("The folder for the client's log.", { risk: 'pathWritten' }),
    store_as: string('The archive format, such as gzip, json or text.', { risk: 'exec' }),
    ...harmless({
      bucket: string('The bucket.', { required: true, notEmpty: true, advice: bucket }),
      access_key_id: secret('The access key id.', { required: true }),
      access_key_secret: secret('Its secret.', { required: true }),
      path: string('A prefix for object names.', datedName),
      key_format: string('The pattern of object names.', datedName),
      index_format: string('The sprintf format of %{index}.'),
      hex_random_length: integer('The length of %{hex_random}.'),
      check_object: boolean('Look for a free name before writing.'),
      overwrite: boolean('Replace an object that exists.'),
      upload_crc_enable: boolean('Check uploads by CRC.'),
      download_crc_enable: boolean('Check downloads by CRC.'),
      open_timeout: integer('Seconds to wait for a connection.'),
      read_timeout: integer('Seconds to wait for an answer.'),
      warn_for_delay: string('Warn about records older than this.', duration),
    }),
    ...buffered,
    format,
  },
);
