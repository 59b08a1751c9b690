import type { Parameter } from '../../syntax/directive.js';
import { checkSettings, type ParameterPlace } from '../rule.js';

const longestPattern = 8192;
const mostGrokReferences = 64;
const largestPatternFile = 65_536;

const searchedFor = /pattern$|expression$|regexp$|^format|delimiter$|separator$|^replace$/;
const multilinePart = /^format\d+$/;

/** The multiline parser compiles its numbered formats as one. */
function patternLength({ name, value }: Parameter, { section }: ParameterPlace): number {
  if (name !== 'format1') return value.text.length;
  const parts = section.parameters.filter((each) => multilinePart.test(each.name));
  return parts.reduce((total, part) => total + part.value.text.length, 0);
}

function isPrintFormat({ name }: Parameter, { type }: ParameterPlace): boolean {
  return name === 'index_format' || (type === 'mattermost' && name === 'message');
}

/** Ruby cannot interrupt compiling a pattern, searching for a long text, or padding to a great width. */
export const uninterruptible = checkSettings((parameter, place, review) => {
  const { name, value, path } = parameter;
  if (isPrintFormat(parameter, place)) {
    if (/%[ #+.$\d-]{0,16}(?:\*|\d{4}|[ #+.$\d-]{16})/.test(value.text.replaceAll('%%', ''))) {
      review.violation(path, 'A width in this format must be a number of at most three digits.');
    }
  } else if (name === 'custom_pattern_path' && value.kind === 'file') {
    if (Buffer.byteLength(value.file.base64, 'base64') > largestPatternFile) {
      review.violation(path, `A tenant's file of patterns can have at most ${largestPatternFile} bytes.`);
    }
  } else if (searchedFor.test(name)) {
    if (patternLength(parameter, place) > longestPattern) {
      review.violation(
        path,
        `A tenant's pattern can have at most ${longestPattern} characters. Split it up.`,
      );
    } else if (value.text.split('%{').length - 1 > mostGrokReferences) {
      review.violation(
        path,
        `A tenant's pattern can refer to at most ${mostGrokReferences} others. Split it up.`,
      );
    }
  }
});
