import { allParameters } from '../../syntax/directive.js';
import type { PolicyRule } from '../rule.js';

/** Where the policy is enforced, `"#{…}"` has already been turned into text. */
export const embeddedRuby: PolicyRule = (directive, review) => {
  for (const { value, path } of allParameters([directive])) {
    if (value.kind === 'embedded') review.violation(path, 'A tenant may not embed Ruby with "#{…}".');
  }
  return directive;
};
