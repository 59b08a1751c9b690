import { plugin } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { elasticsearchFields } from '../shared/elasticsearch-fields.js';

export const elasticsearch = plugin(
  {
    type: 'elasticsearch',
    typeWhen: { data_stream_enable: 'elasticsearch_data_stream' },
    gem: 'fluent-plugin-elasticsearch',
    description: 'Sends records to Elasticsearch.',
  },
  { ...elasticsearchFields, ...buffered },
);
