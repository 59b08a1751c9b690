import { oneOf, onlyIf } from '../advice/values.js';
import { boolean, harmless, plugin, string } from '../define.js';

export const elasticsearchGenid = plugin(
  {
    type: 'elasticsearch_genid',
    gem: 'fluent-plugin-elasticsearch',
    description: 'Gives each record an id, so that a retry makes no duplicate.',
  },
  harmless({
    hash_id_key: string('The key for the id.'),
    hash_type: string('md5, sha1, sha256 or sha512.', oneOf('md5 sha1 sha256 sha512')),
    use_record_as_seed: boolean('Derive the id from the record, not from chance.'),
    use_entire_record: boolean(
      'Derive it from every field.',
      onlyIf((spec) => spec.use_record_as_seed, 'use_record_as_seed is true'),
    ),
    record_keys: string(
      'The fields to derive it from.',
      onlyIf((spec) => spec.use_record_as_seed, 'use_record_as_seed is true'),
    ),
    separator: string('What joins those fields.'),
    include_tag_in_seed: boolean('Derive it from the tag too.'),
    include_time_in_seed: boolean('Derive it from the time too.'),
  }),
);
