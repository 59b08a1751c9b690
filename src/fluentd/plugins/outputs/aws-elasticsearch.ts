import { url } from '../advice/addresses.js';
import { duration } from '../advice/values.js';
import { boolean, harmless, object, plugin, string } from '../define.js';
import { awsEndpointFields } from '../shared/aws.js';
import { buffered } from '../shared/buffer.js';
import { elasticsearchFields } from '../shared/elasticsearch-fields.js';
import { format } from '../shared/format.js';

export const awsElasticsearch = plugin(
  {
    type: 'aws-elasticsearch-service',
    gem: 'fluent-plugin-aws-elasticsearch-service',
    description: 'Sends records to Amazon Elasticsearch Service.',
    // The Elasticsearch defaults come only with one of its fields.
    writesDefaults: (spec) =>
      Object.keys(spec).some((name) => !['endpoint', 'format', 'buffer', 'flush_interval'].includes(name)),
  },
  {
    ...elasticsearchFields,
    flush_interval: string('The time between flushes.', { risk: 'buffer', ...duration }),
    ...harmless({
      data_stream_enable: boolean('Meant to write to a data stream.', {
        param: false,
        noEffect: 'The plugin cannot write to a data stream.',
      }),
    }),
    endpoint: object(
      'The domain.',
      { url: string('Its URL.', { risk: 'network', advice: url }), ...awsEndpointFields },
      { section: 'endpoint', risk: 'network' },
    ),
    ...buffered,
    format,
  },
);
