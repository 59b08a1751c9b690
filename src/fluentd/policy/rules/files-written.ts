import { posix } from 'node:path';
import { quoted } from '../../../base/problems/problem.js';
import { type Parameter, withParameter } from '../../syntax/directive.js';
import { type PolicyReview, shown } from '../review.js';
import { changeSettings, type PolicyRule, typeOf, withText } from '../rule.js';

const writableRoots = ['/tmp', '/fluentd/log'];

/** The OSS library has one log file for the process, so no tenant may choose its place. */
const ossLogFolder = '/tmp';

function confined(parameter: Parameter, review: PolicyReview): Parameter {
  const { value, path } = parameter;
  const { namespace } = review.context;
  const file = posix.normalize(value.text);
  const root = writableRoots.find((each) => file.startsWith(`${each}/`));
  if (root === undefined || value.text.split('/').includes('..')) {
    const folders = writableRoots.map((each) => `${each}/${namespace}/`).join(' or ');
    review.violation(
      path,
      `A tenant may not write to ${shown(value)}. Use a path under ${folders}, without "..".`,
    );
    return parameter;
  }
  const folder = `${root}/${namespace}`;
  review.confinedTo = folder;
  if (file.startsWith(`${folder}/`)) return parameter;
  const moved = folder + file.slice(root.length);
  review.adjusted(path, `Files are written to ${shown(value, moved)}, inside the namespace's own folder.`);
  return withText(parameter, moved);
}

const changePaths = changeSettings((parameter, { type, within }, review) => {
  const { name, value, path, risks } = parameter;
  if (within === 'buffer') return parameter;
  if (type === 'file' && name === 'path') return confined(parameter, review);
  if (name === 'symlink_path') {
    review.adjusted(path, "No link is made, since it would lead out of the namespace's folder.");
    return undefined;
  }
  if (name === 'oss_sdk_log_dir') {
    if (value.text !== ossLogFolder)
      review.adjusted(path, `All OSS Outputs log to one file in ${quoted(ossLogFolder)}.`);
  } else if (name === 'path_suffix') {
    if (value.text.includes('/'))
      review.violation(path, 'A suffix may not have a "/" in it. Put folders in path.');
  } else if (risks.includes('pathWritten')) {
    review.violation(path, `A tenant may not write to ${shown(value)}.`);
  }
  return parameter;
});

/** A tenant writes only inside its namespace's folder. The aggregator checks again once placeholders are filled. */
export const filesWritten: PolicyRule = (directive, review) => {
  const changed = changePaths(directive, review);
  return typeOf(directive) === 'oss' ? withParameter(changed, 'oss_sdk_log_dir', ossLogFolder) : changed;
};
