import { url } from '../advice/addresses.js';
import { boolean, harmless, object, plugin, secret, string } from '../define.js';
import { buffer } from '../shared/buffer.js';
import { unusedFormat } from '../shared/format.js';

const headerFields = harmless({
  authorization: secret('The Authorization header.', { param: 'Authorization', required: true }),
  content_type: string('The Content-Type header.', {
    param: 'Content-Type',
    unset: 'application/json',
    required: true,
  }),
  structure: string('The structure header.', { unset: 'simple', required: true }),
});

export const vmwareLogIntelligence = plugin(
  {
    type: 'vmware_log_intelligence',
    gem: 'fluent-plugin-vmware-log-intelligence',
    description: 'Sends records to VMware Log Intelligence.',
  },
  {
    endpoint_url: string('The URL to send to.', {
      required: true,
      risk: 'network',
      notEmpty: true,
      advice: url,
    }),
    ...harmless({
      verify_ssl: boolean("Check the server's certificate.", { required: true }),
      http_compress: boolean('Compress requests.'),
    }),
    headers: object('The headers of each request.', headerFields, { section: 'headers', required: true }),
    buffer,
    format: unusedFormat,
  },
);
