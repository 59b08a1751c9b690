import { host } from '../advice/addresses.js';
import { oneOf } from '../advice/values.js';
import { boolean, harmless, integer, map, plugin, secret, secretFile, string, text } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { format } from '../shared/format.js';

export const splunkHec = plugin(
  {
    type: 'splunk_hec',
    gem: 'fluent-plugin-splunk-hec',
    description: "Sends records to Splunk's HTTP Event Collector.",
    exclusive: ['index', 'host', 'source', 'sourcetype'].map((name) => [name, `${name}_key`]),
  },
  {
    hec_host: string("The collector's name or address.", {
      required: true,
      risk: 'network',
      notEmpty: true,
      advice: host,
    }),
    hec_port: integer("The collector's port.", { risk: 'network' }),
    ca_file: secretFile('The CA certificate.'),
    ca_path: secretFile('A folder of CA certificates.'),
    client_cert: secretFile('The client certificate.'),
    client_key: secretFile("The client's private key."),
    ...buffered,
    format,
    ...harmless({
      hec_token: secret("The collector's token.", { required: true }),
      protocol: string('http or https.', oneOf('http https')),
      insecure_ssl: boolean('Skip certificate checks.'),
      ssl_ciphers: string('The allowed ciphers.'),
      open_timeout: integer('Seconds to wait for a connection.'),
      read_timeout: integer('Seconds to wait for an answer.'),
      idle_timeout: integer('Seconds to keep an idle connection.'),
      data_type: string('event or metric.', oneOf('event metric')),
      metrics_from_event: boolean('Make a metric of every field.'),
      metric_name_key: string("The field with the metric's name."),
      metric_value_key: string("The field with the metric's value."),
      index: string('The index.', { placeholders: 'tag' }),
      index_key: string('The field that names the index.'),
      host: string('The host of every event.', { placeholders: 'tag' }),
      host_key: string('The field that names the host.'),
      source: string('The source of every event.', { placeholders: 'tag' }),
      source_key: string('The field that names the source.'),
      sourcetype: string('The source type of every event.', { placeholders: 'tag' }),
      sourcetype_key: string('The field that names the source type.'),
      keep_keys: boolean('Keep those fields in the event.'),
      coerce_to_utf8: boolean('Replace bytes that are not UTF-8.'),
      non_utf8_replacement_string: string('What replaces them.'),
      fields: map('Indexed fields, each with the key that it comes from.', text, { section: 'fields' }),
    }),
  },
);
