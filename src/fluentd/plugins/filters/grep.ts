import { keyPaths } from '../advice/keys.js';
import { array, harmless, object, plugin, string } from '../define.js';

const condition = object(
  'A test of one field.',
  harmless({
    key: string('The field to test.', { required: true, advice: keyPaths }),
    pattern: string('The regular expression.', { required: true }),
  }),
);

const conditions = {
  regexp: array('Keep the records that fit.', condition, { section: 'regexp' }),
  exclude: array('Drop the records that fit.', condition, { section: 'exclude' }),
};

const group = object('Conditions of one kind.', conditions);

export const grep = plugin(
  { type: 'grep', gem: 'fluentd', description: 'Keeps or drops records by the values of their fields.' },
  {
    ...conditions,
    or: array('Groups in which one condition is enough.', group, { section: 'or' }),
    and: array('Groups in which every condition must hold.', group, { section: 'and' }),
  },
);
