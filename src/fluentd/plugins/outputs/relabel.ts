import { plugin, string } from '../define.js';

export const relabel = plugin(
  { type: 'relabel', gem: 'fluentd', description: 'Hands records to another Flow.' },
  {
    label: string('The flowLabel of that Flow.', {
      param: '@label',
      required: true,
      notEmpty: true,
      risk: 'label',
    }),
  },
);
