import { readBoolean } from '../../syntax/fluentd-types.js';
import { changeSettings } from '../rule.js';

/** No tenant changes what a library does for the whole process. */
export const sharedDefaults = changeSettings((parameter, _place, review) => {
  if (parameter.name !== 'use_bundled_cert' || !readBoolean(parameter.value.text)) return parameter;
  review.adjusted(
    parameter.path,
    "The system's CA certificates are used, since this would replace them for every AWS Output.",
  );
  return undefined;
});
