/** Advice on how a record's keys are named. */

import { quoted } from '../../../base/problems/problem.js';
import { readArray } from '../../syntax/fluentd-types.js';
import type { Advice } from '../define.js';

const isPattern = (key: string): boolean => key.includes('*') || /^\/.*\/$/.test(key);
const namesOnly = 'Keys are matched by their whole names, and not by patterns. List each one.';

/** For a field that names keys, and reaches nested ones by `$.`. */
export const keyPaths: Advice = (given) => {
  const keys = readArray(given) ?? [];
  if (keys.some(isPattern)) return namesOnly;
  const dotted = keys.find((key) => key.startsWith('kubernetes.'));
  return (
    dotted !== undefined &&
    `This names a key with dots in it. For the nested key, write ${quoted(`$.${dotted}`)}.`
  );
};

/** For a field that reaches only the top of a record. */
export const topKeys: Advice = (given) => {
  const keys = readArray(given) ?? [];
  if (keys.some(isPattern)) return namesOnly;
  return (
    keys.some((key) => /^(?:\$[.[]|kubernetes\.)/.test(key)) &&
    'This reaches only keys at the top of a record. Copy a nested one there, or remove it, with a record_modifier filter.'
  );
};
