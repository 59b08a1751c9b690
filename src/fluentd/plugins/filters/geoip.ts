import { oneOf } from '../advice/values.js';
import { array, boolean, harmless, map, plugin, string, text } from '../define.js';

export const geoip = plugin(
  { type: 'geoip', gem: 'fluent-plugin-geoip', description: 'Adds the location of an IP address.' },
  {
    geoip_database: string('A GeoIP database file.', { risk: 'pathRead' }),
    geoip2_database: string('A GeoIP2 database file.', { risk: 'pathRead' }),
    ...harmless({
      geoip_lookup_keys: string('The fields that hold addresses.'),
      backend_library: string('geoip, geoip2_compat or geoip2_c.', oneOf('geoip geoip2_compat geoip2_c')),
      skip_adding_null_record: boolean('Add nothing for an unknown address.', { unset: 'true' }),
      records: array('The fields to set.', map('Values by key.', text), { section: 'record' }),
    }),
  },
);
