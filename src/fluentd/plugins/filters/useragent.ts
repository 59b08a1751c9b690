import { topKeys } from '../advice/keys.js';
import { boolean, harmless, plugin, string } from '../define.js';

export const useragent = plugin(
  { type: 'ua_parser', gem: 'fluent-plugin-ua-parser', description: 'Parses a User-Agent header.' },
  harmless({
    key_name: string('The field that holds the header.', { advice: topKeys }),
    out_key: string('The key for the result.'),
    delete_key: boolean('Remove the header afterwards.'),
    flatten: boolean('Write flat keys instead of an object.'),
  }),
);
