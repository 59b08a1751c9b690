import { string } from '../define.js';

export const matchTag = string('The tags of the records to take.', {
  argument: true,
  unset: 'kubernetes.**',
  risk: 'label',
});
