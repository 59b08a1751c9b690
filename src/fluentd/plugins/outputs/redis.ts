import { fallsBackTo, host, thePod } from '../advice/addresses.js';
import { filled } from '../advice/placeholders.js';
import { boolean, harmless, integer, plugin, secret, string } from '../define.js';
import { buffered } from '../shared/buffer.js';
import { unusedFormat } from '../shared/format.js';

export const redis = plugin(
  { type: 'redis', gem: 'fluent-plugin-redis', description: 'Stores each record as a hash in Redis.' },
  {
    host: string("The server's name or address.", {
      risk: 'network',
      advice: host,
      adviceIfUnset: fallsBackTo(thePod),
    }),
    port: integer("The server's port.", { risk: 'network' }),
    ...harmless({
      db_number: integer('The database.', { keepsZero: true }),
      password: secret('The password.'),
      insert_key_prefix: string('The start of each key.', filled),
      strftime_format: string('The format of the time in each key.', filled),
      allow_duplicate_key: boolean('Use the prefix alone as the key.'),
      ttl: integer('Seconds until a key expires.', { keepsZero: true }),
    }),
    ...buffered,
    format: unusedFormat,
  },
);
