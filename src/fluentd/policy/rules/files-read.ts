import { type Parameter, sectionsOf } from '../../syntax/directive.js';
import { readArray, readHash } from '../../syntax/fluentd-types.js';
import { checkReadable } from '../readable-path.js';
import { checkSettings, type PolicyRule } from '../rule.js';

/** Text that cannot be taken apart is judged as one path, and so refused. */
function filesIn({ name, value: { text } }: Parameter): readonly string[] {
  if (name !== 'templates' && name !== 'tls_options') return readArray(text) ?? [text];
  const members = readHash(text);
  if (members === undefined) return [text];
  if (name === 'templates') return [...members.values()];
  return ['ca', 'cert', 'key'].flatMap((key) => members.get(key) ?? []);
}

/** These hold more than paths, and have rules of their own. */
const judgedElsewhere = new Set(['rdkafka_options', 'credentials_json']);

const checkPaths = checkSettings((parameter, { within }, review) => {
  const { name, value, path, risks } = parameter;
  if (!risks.includes('pathRead') || judgedElsewhere.has(name)) return;
  if (within === 'shared_credentials') return;
  for (const file of filesIn(parameter)) checkReadable(file, value, path, review);
});

/** A tenant reads the files that it mounts from its own Secrets, and the system's CA certificates. */
export const filesRead: PolicyRule = (directive, review) => {
  for (const { path } of sectionsOf(directive, 'shared_credentials')) {
    review.violation(
      path,
      "This reads the aggregator's AWS credentials file. Use aws_key_id and aws_sec_key.",
    );
  }
  return checkPaths(directive, review);
};
