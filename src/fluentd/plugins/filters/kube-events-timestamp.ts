import { array, harmless, plugin, string, text } from '../define.js';

export const kubeEventsTimestamp = plugin(
  {
    type: 'kube_events_timestamp',
    gem: 'fluent-plugin-kube-events-timestamp',
    description: 'Copies the time of a Kubernetes event into one field.',
  },
  harmless({
    timestamp_fields: array('Three fields to try, in order.', text),
    mapped_time_key: string('The key for the time.'),
  }),
);
