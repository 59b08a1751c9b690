import { boolean, harmless, plugin } from '../define.js';

export const nullout = plugin(
  { type: 'null', gem: 'fluentd', description: 'Discards records.' },
  harmless({ never_flush: boolean('Fail every write, for testing.') }),
);
