import { boolean, harmless, plugin, string } from '../define.js';

export const dedot = plugin(
  { type: 'dedot', gem: 'fluent-plugin-dedot_filter', description: 'Replaces the dots in keys.' },
  harmless({
    de_dot_nested: boolean('Also change nested keys.'),
    de_dot_separator: string('What replaces a dot.'),
  }),
);
