/** Unquoted YAML values as kubectl reads them: YAML 1.1, but with Go's numbers and with dates left as text. */
import { FAILSAFE_SCHEMA, Type } from 'js-yaml';

const spellings = (...words: string[]): string[] =>
  words.flatMap((word) => [word, word.toUpperCase(), word.charAt(0).toUpperCase() + word.slice(1)]);

const nulls = new Set(['~', ...spellings('null')]);
const truths = new Set(spellings('y', 'yes', 'true', 'on'));
const falsehoods = new Set(spellings('n', 'no', 'false', 'off'));

function readNumber(source: string): number | undefined {
  if (!/^([-+\d]|\.\d)/.test(source)) return undefined;
  const sign = source.startsWith('-') ? -1 : 1;
  const digits = source.replaceAll('_', '').replace(/^[-+]/, '');
  if (/^0[0-7]+$/.test(digits)) return sign * Number.parseInt(digits, 8);
  const value = /^\.?\d/.test(digits) ? sign * Number(digits) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

function scalar(name: string, fits: (source: string) => boolean, read: (source: string) => unknown): Type {
  return new Type(`tag:yaml.org,2002:${name}`, {
    kind: 'scalar',
    resolve: (source: string | null) => fits(source ?? ''),
    construct: (source: string | null) => read(source ?? ''),
  });
}

const isNumber = (source: string): boolean => readNumber(source) !== undefined;

export const kubectlSchema = FAILSAFE_SCHEMA.extend({
  implicit: [
    scalar(
      'null',
      (source) => source === '' || nulls.has(source),
      () => null,
    ),
    scalar(
      'bool',
      (source) => truths.has(source) || falsehoods.has(source),
      (source) => truths.has(source),
    ),
    scalar('float', isNumber, readNumber),
    scalar('merge', (source) => source === '<<', String),
  ],
  explicit: [
    scalar('int', isNumber, readNumber),
    scalar(
      'binary',
      () => true,
      (source) => Buffer.from(source, 'base64').toString(),
    ),
  ],
});
