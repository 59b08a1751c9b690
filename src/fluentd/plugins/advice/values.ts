/** Options for fields whose value Fluentd takes without complaint, and reads otherwise than it was meant. */

import { didYouMean } from '../../../base/problems/near-miss.js';
import { formatBytes } from '../../../base/problems/problem.js';
import { readFloat, readSize, readTime } from '../../syntax/fluentd-types.js';
import type { Advice, Spec } from '../define.js';

type Advised = Readonly<Record<'advice', Advice>>;

/** `words` has spaces between them. */
export function oneOf(words: string): Advised {
  const known = words.split(' ');
  return {
    advice: (given) => !known.includes(given) && `Use one of ${known.join(', ')}.${didYouMean(given, known)}`,
  };
}

/** For a string that the plugin reads as a boolean. Any other word counts as neither. */
export const trueOrFalse: Advised = {
  advice: (given) => !/^(?:true|false|yes|no)$/.test(given) && 'Use true or false, in lower case.',
};

export const tlsVersion = oneOf('TLSv1_2 TLSv1_3 TLSv1_1 TLS1_2 TLS1_3 TLS1_1');

type UnitNames = readonly (readonly [pattern: RegExp, factor: number])[];

const timeUnits: UnitNames = [
  [/^(?:|s|secs?|seconds?)$/i, 1],
  [/^(?:m|mins?|minutes?)$/i, 60],
  [/^(?:h|hrs?|hours?)$/i, 3600],
  [/^(?:d|days?)$/i, 86_400],
];
const sizeUnits: UnitNames = ['b?', 'ki?b?', 'mi?b?', 'gi?b?', 'ti?b?'].map((unit, power) => [
  new RegExp(`^${unit}$`, 'i'),
  1024 ** power,
]);

/** As a person reads it. */
function meant(text: string, units: UnitNames): number {
  const [, amount = 'NaN', unit = ''] = /^(\d[\d_]*(?:\.\d+)?|\.\d+) *([a-z]*)$/i.exec(text) ?? [];
  return (
    Number(amount.replaceAll('_', '')) * (units.find(([pattern]) => pattern.test(unit))?.[1] ?? Number.NaN)
  );
}

export const duration: Advised = {
  advice: (given) =>
    meant(given, timeUnits) !== readTime(given) &&
    `Fluentd reads this as ${readTime(given)} seconds. Write seconds with no unit, as in 0.5, or a whole number and one of s, m, h and d.`,
};

export const seconds: Advised = {
  advice: (given) =>
    meant(given, timeUnits) !== readFloat(given) &&
    `Fluentd reads this as ${readFloat(given)} seconds. Write seconds with no unit, as in 0.5.`,
};

export const size: Advised = {
  advice: (given) =>
    given !== '-1' &&
    meant(given, sizeUnits) !== readSize(given) &&
    `Fluentd reads this as ${formatBytes(readSize(given))}. Write a whole number and one of k, m and g, with no space, as in 1536m.`,
};

/** For a setting that its neighbours can disable. `condition` completes "…unless". */
export function onlyIf(holds: (neighbours: Spec) => unknown, condition: string): Advised {
  return {
    advice: (_given, { neighbours }) => !holds(neighbours) && `This has no effect unless ${condition}.`,
  };
}
