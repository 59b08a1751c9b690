import { host } from '../advice/addresses.js';
import { oneOf, onlyIf } from '../advice/values.js';
import { boolean, harmless, integer, map, plugin, string, text } from '../define.js';
import { buffer } from '../shared/buffer.js';

export const gelf = plugin(
  { type: 'gelf', gem: 'fluent-plugin-gelf-best', description: 'Sends records to Graylog.' },
  {
    host: string("The server's name or address.", {
      required: true,
      risk: 'network',
      notEmpty: true,
      advice: host,
    }),
    port: integer("The server's port.", { required: true, risk: 'network' }),
    protocol: string('udp or tcp.', { risk: 'network', ...oneOf('udp tcp') }),
    tls_options: map('TLS settings. ca, cert and key name files.', text, { risk: 'pathRead' }),
    ...harmless({
      tls: boolean(
        'Use TLS over tcp.',
        onlyIf((spec) => spec.protocol === 'tcp', 'protocol is tcp'),
      ),
      max_bytes: integer('The size at which a field is cut.'),
      udp_transport_type: string('WAN or LAN, which sets the size of a datagram.', oneOf('WAN LAN')),
    }),
    buffer,
  },
);
