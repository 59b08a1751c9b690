import { readHash } from '../../syntax/fluentd-types.js';
import { checkSettings } from '../rule.js';

const selfContained = new Set([undefined, 'service_account', 'authorized_user']);

/** Credentials of other types name a file, a command or a URL to take a token from, and where to send it. */
export const googleCredentials = checkSettings(({ name, value, path }, _place, review) => {
  if (name !== 'credentials_json') return;
  const members = readHash(value.text);
  if (members !== undefined && selfContained.has(members.get('type'))) return;
  review.violation(
    path,
    "A tenant's Google credentials must be valid JSON of type service_account or authorized_user, " +
      "since other types can read the aggregator's files.",
  );
});
