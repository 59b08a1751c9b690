import { url } from '../advice/addresses.js';
import { type Advice, boolean, harmless, plugin, secret, string } from '../define.js';
import { buffer } from '../shared/buffer.js';
import { unusedFormat } from '../shared/format.js';

const accountOnly: Advice = (given) =>
  /\/|\.logicmonitor\./.test(given) &&
  'This takes only the first part of the host name. Put the rest in company_domain.';

export const lmLogs = plugin(
  { type: 'lm', gem: 'fluent-plugin-lm-logs', description: 'Sends records to LogicMonitor.' },
  {
    company_name: string('The account, which starts the host name.', {
      required: true,
      notEmpty: true,
      risk: 'network',
      advice: accountOnly,
    }),
    company_domain: string('The rest of the host name.', { unset: 'logicmonitor.com', risk: 'network' }),
    http_proxy: string('The URL of a proxy.', { risk: 'network', advice: url }),
    flush_interval: string('Meant as the time between flushes.', {
      unset: '60s',
      risk: 'buffer',
      noEffect: 'Use buffer.flush_interval.',
    }),
    ...harmless({
      access_id: secret('The id of an API token.'),
      access_key: secret('Its key.'),
      bearer_token: secret('A bearer token, in place of those two.'),
      resource_mapping: string('A JSON object that maps fields to resource properties.'),
      device_less_logs: boolean('Tie records to no resource.'),
      include_metadata: boolean('Send the other fields too.'),
      force_encoding: string('The encoding to read messages in.'),
      debug: boolean('Log each request.'),
    }),
    buffer,
    format: unusedFormat,
  },
);
