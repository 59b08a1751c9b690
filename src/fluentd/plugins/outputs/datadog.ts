import { host } from '../advice/addresses.js';
import { onlyIf, seconds } from '../advice/values.js';
import { boolean, harmless, plugin, secret, string } from '../define.js';
import { buffered } from '../shared/buffer.js';

export const datadog = plugin(
  { type: 'datadog', gem: 'fluent-plugin-datadog', description: 'Sends records to Datadog.' },
  {
    host: string('The intake to send to.', { risk: 'network', advice: host }),
    port: string('Its port without TLS.', {
      risk: 'network',
      ...onlyIf((spec) => spec.use_ssl === false, 'use_ssl is false. With TLS, ssl_port is the port'),
    }),
    ssl_port: string('Its port with TLS.', { risk: 'network' }),
    ...harmless({
      api_key: secret('The API key.', { required: true }),
      use_http: boolean('Send over HTTP instead of TCP.'),
      use_ssl: boolean('Use TLS.'),
      no_ssl_validation: boolean('Skip certificate checks.'),
      use_json: boolean('Send whole records as JSON.'),
      use_compression: boolean('Compress requests.'),
      compression_level: string('From 1 to 9.'),
      max_retries: string('The retries for a request. -1 has no limit.'),
      max_backoff: string('The most seconds between retries.', seconds),
      service: string('The service of every record.'),
      dd_source: string('The source of every record.'),
      dd_sourcecategory: string('The category of that source.'),
      dd_hostname: string('The host of every record.'),
      dd_tags: string('Tags, as in "env:prod,team:web".'),
      include_tag_key: boolean("Add Fluentd's tag."),
      tag_key: string('The key for that tag.'),
      timestamp_key: string('The key for the time.'),
    }),
    ...buffered,
  },
);
