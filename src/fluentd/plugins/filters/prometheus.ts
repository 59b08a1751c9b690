import { keyPaths } from '../advice/keys.js';
import { oneOf, onlyIf } from '../advice/values.js';
import { array, harmless, map, object, plugin, string, text } from '../define.js';

const labels = map('Label values by name.', text, { section: 'labels' });

const metric = object(
  'One metric.',
  harmless({
    name: string('Its name, which all Flows share.', { required: true }),
    type: string('counter, gauge, summary or histogram.', {
      required: true,
      ...oneOf('counter gauge summary histogram'),
    }),
    desc: string('Its help text.', { required: true }),
    key: string('The field that holds the value.', { advice: keyPaths }),
    buckets: string(
      'The bounds of a histogram, with commas between.',
      onlyIf((metric) => metric.type === 'histogram', 'type is histogram'),
    ),
    labels,
  }),
);

export const prometheus = plugin(
  { type: 'prometheus', gem: 'fluent-plugin-prometheus', description: 'Makes metrics from records.' },
  { metrics: array('The metrics to export.', metric, { section: 'metric' }), ...harmless({ labels }) },
);
