import { bucket } from '../advice/addresses.js';
import { datedName } from '../advice/placeholders.js';
import { oneOf } from '../advice/values.js';
import { array, boolean, harmless, integer, object, plugin, secret, string } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';
import { warnOfCollisions } from '../shared/object-names.js';

const metadata = object(
  'One entry.',
  harmless({ key: string('Its name.', { required: true }), value: string('Its value.', { required: true }) }),
);

export const gcs = plugin(
  {
    type: 'gcs',
    gem: 'fluent-plugin-gcs',
    description: 'Stores records in Google Cloud Storage.',
    prepare: warnOfCollisions('object_key_format'),
  },
  {
    bucket: string('The bucket.', { required: true, risk: 'network', notEmpty: true, advice: bucket }),
    auto_create_bucket: boolean('Create the bucket if it is missing.', { risk: 'network' }),
    keyfile: string("A service account's key file.", { risk: 'pathRead' }),
    credentials_json: secret("A service account's key, as JSON.", { risk: 'pathRead' }),
    ...harmless({
      project: string('The project.', { required: true }),
      client_retries: integer('The retries for a request.', { keepsZero: true }),
      client_timeout: integer('Seconds to wait for an answer.'),
      path: string('A prefix for object names.', datedName),
      object_key_format: string('The pattern of object names.', datedName),
      hex_random_length: integer('The length of %{hex_random}.'),
      overwrite: boolean('Replace an object that exists.'),
      store_as: string('gzip, json or text.', oneOf('gzip json text')),
      transcoding: boolean('Let the service decompress on download.'),
      acl: string(
        'A predefined ACL, such as private.',
        oneOf('auth_read owner_full owner_read private project_private public_read'),
      ),
      storage_class: string(
        'The storage class, such as nearline.',
        oneOf('dra nearline coldline multi_regional regional standard'),
      ),
      encryption_key: string('An AES-256 key of your own.', { credential: true }),
    }),
    ...buffered,
    format,
    object_metadata: array('Metadata for each object.', metadata, { section: 'object_metadata' }),
  },
);
