import type { FieldPath } from '../../../base/problems/problem.js';
import type { Value } from '../../syntax/directive.js';
import { readHash } from '../../syntax/fluentd-types.js';
import { checkReadable } from '../readable-path.js';
import type { PolicyReview } from '../review.js';
import { checkSettings } from '../rule.js';

const nativeCode =
  /^(?:plugin\.library\.paths|ssl\.engine\.location|ssl\.providers|sasl\.kerberos\.kinit\.cmd)$/;
const file = /\.(?:location|keytab)$/;

/** librdkafka pastes these into the shell command that runs kinit. */
function checkKerberosName(text: string, path: FieldPath, review: PolicyReview): void {
  if (/^(?:\w[\w./@-]*)?$/.test(text)) return;
  review.violation(
    path,
    'This becomes part of a shell command, so it may only have letters, digits and . _ - / @.',
  );
}

function checkOption(key: string, text: string, value: Value, path: FieldPath, review: PolicyReview): void {
  if (nativeCode.test(key)) {
    review.violation(path, 'This runs a command or loads a library, which a tenant may not do.');
  } else if (key === 'internal.termination.signal') {
    review.violation(path, 'This sends a signal to the aggregator, which a tenant may not do.');
  } else if (file.test(key)) {
    if (key !== 'ssl.ca.location' || text !== 'probe') checkReadable(text, value, path, review);
  } else if (key === 'sasl.kerberos.principal' || key === 'sasl.kerberos.service.name') {
    checkKerberosName(text, path, review);
  } else if (key.endsWith('.url') && !/^https?:\/\//.test(text)) {
    review.violation(
      path,
      "This must be an http or https URL, since others can read the aggregator's files.",
    );
  }
}

/** librdkafka takes commands, libraries and paths among its options. */
export const kafkaOptions = checkSettings(({ name, value, path }, { type }, review) => {
  if (name === 'principal' && type.startsWith('rdkafka')) checkKerberosName(value.text, path, review);
  if (name !== 'rdkafka_options') return;
  const options = readHash(value.text);
  if (options === undefined) review.violation(path, 'These options are not valid JSON.');
  for (const [key, text] of options ?? []) checkOption(key, text, value, [...path, key], review);
});
