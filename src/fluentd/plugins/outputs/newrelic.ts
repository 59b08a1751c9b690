import { url } from '../advice/addresses.js';
import { harmless, plugin, secret, string } from '../define.js';
import { buffer } from '../shared/buffer.js';
import { unusedFormat } from '../shared/format.js';

export const newrelic = plugin(
  {
    type: 'newrelic',
    gem: 'fluent-plugin-newrelic',
    description: 'Sends records to New Relic.',
    exclusive: [['api_key', 'license_key']],
    prepare: (spec, path, writer) => {
      if (!spec.api_key && !spec.license_key)
        writer.refuse('InvalidField', path, 'Set api_key or license_key.');
      return spec;
    },
  },
  {
    base_uri: string('The URL of the Log API.', {
      unset: 'https://log-api.newrelic.com/log/v1',
      risk: 'network',
      advice: url,
    }),
    ...harmless({ api_key: secret('An insert key.'), license_key: secret('A licence key.') }),
    buffer,
    format: unusedFormat,
  },
);
