import { type Advice, boolean, harmless, integer, plugin, string } from '../define.js';

const dotted: Advice = (given) =>
  /(?:^|,) *\$/.test(given) &&
  'This filter reads dots alone. Write kubernetes.pod_name, with no $ before it.';

export const throttle = plugin(
  {
    type: 'throttle',
    gem: 'fluent-plugin-throttle',
    description: 'Limits the rate of records in each group.',
  },
  harmless({
    group_key: string('The fields that make a group.', { advice: dotted }),
    group_bucket_period_s: integer('The period, in seconds.'),
    group_bucket_limit: integer('The most records in a period.'),
    group_drop_logs: boolean('Drop the records past the limit.'),
    group_reset_rate_s: integer('The rate below which a limited group resumes.', { keepsZero: true }),
    group_warning_delay_s: integer('Seconds between warnings.'),
  }),
);
