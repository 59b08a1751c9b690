import { url } from '../advice/addresses.js';
import { harmless, plugin, string } from '../define.js';
import { buffered } from '../shared/buffer.js';

export const logdna = plugin(
  {
    type: 'logdna',
    gem: 'fluent-plugin-logdna',
    description: 'Sends records to Mezmo (LogDNA).',
    idSuffix: '_logdna',
  },
  {
    ingester_domain: string('The URL of the service.', { risk: 'network', advice: url }),
    ingester_endpoint: string('The path under it.', { risk: 'network' }),
    ...harmless({
      api_key: string('The ingestion key.', { required: true, credential: true, notEmpty: true }),
      hostname: string('The host of every record.', { required: true }),
      app: string('The application of every record.'),
      tags: string('Tags, with commas between.'),
      request_timeout: string('How long to wait for an answer.'),
    }),
    ...buffered,
  },
);
