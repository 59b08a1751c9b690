import { plugin, string } from '../define.js';

export const stdout = plugin(
  { type: 'stdout', gem: 'fluentd', description: "Prints each record to the aggregator's log." },
  { output_type: string('The formatter, such as json or hash.', { risk: 'exec' }) },
);
