import { datedName } from '../advice/placeholders.js';
import { boolean, harmless, plugin, secret, string } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { warnOfCollisions } from '../shared/object-names.js';

export const azurestorage = plugin(
  {
    type: 'azure-storage-append-blob',
    gem: 'fluent-plugin-azure-storage-append-blob',
    description: 'Appends records to blobs in Azure Storage.',
    prepare: warnOfCollisions('azure_object_key_format', ['${chunk_id}', '%{uuid_hash}']),
  },
  {
    azure_storage_account: secret('The storage account.', {
      required: true,
      credential: false,
      risk: 'network',
    }),
    azure_container: string('The container.', { required: true, risk: 'network', notEmpty: true }),
    auto_create_container: boolean('Create the container if it is missing.', { risk: 'network' }),
    format: string('The formatter.', { risk: 'exec', unset: 'json' }),
    ...harmless({
      azure_storage_access_key: secret('An access key.'),
      azure_storage_sas_token: secret('A shared access signature.'),
      azure_cloud: string('The Azure cloud, such as AZUREPUBLICCLOUD.'),
      azure_imds_api_version: string('The version of the metadata API.'),
      azure_object_key_format: string('The pattern of blob names.', datedName),
      path: string('A prefix for blob names.', datedName),
    }),
    ...buffered,
  },
);
