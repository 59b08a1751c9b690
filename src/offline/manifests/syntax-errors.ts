import type { YAMLException } from 'js-yaml';
import { quoted } from '../../base/problems/problem.js';
import { deepestNesting } from './limits.js';

interface SyntaxMistake {
  readonly offset: number;
  readonly message: string;
}

const templateAdvice =
  'This looks like a template. Render it first, as in "helm template . | bulkhead validate -", or quote the value.';

export const repeatedKeyReason = 'duplicated mapping key';

const quoteIt = 'If it is part of a value, put the value in single quotes.';

/** The parser's own words for some of these quote the input, which may be a password. */
const causes: readonly (readonly [RegExp, string])[] = [
  [/^nesting exceeded/, `This is nested deeper than the limit of ${deepestNesting} levels.`],
  [
    /^merge keys exceeded|^abnormal merge/,
    'The merge keys here are past the alias limit. Write the values out.',
  ],
  [/alias/, `A "*" starts an alias, and no anchor of this name comes before it in this document. ${quoteIt}`],
  [/\btag\b/, `A "!" starts a tag, and this one is unknown or does not fit its value. ${quoteIt}`],
  [/^unknown escape/, 'In double quotes a backslash starts an escape, and this is none. Use single quotes.'],
  [
    /^null byte|non-printable/,
    'This is not text. Save the file as UTF-8, or as UTF-16 with a byte-order mark.',
  ],
  [/^unexpected end .* quoted scalar/, 'A quote in this document is never closed.'],
  [/^unexpected end .* flow collection/, 'A bracket in this document is never closed.'],
  [
    /^bad indentation of a/,
    'This does not fit the lines above it. Check the indentation, and quote a value that has ": " in it or starts with @, % or `.',
  ],
];

/** What comes along when a manifest is copied from a page or a chat. */
const copyMarks: readonly (readonly [RegExp, string])[] = [
  [/^```/m, 'This is the fence of a Markdown code block. Remove it.'],
  [/\u00A0(?<=^ {0,200}(?:[\w./-]{1,200}:|-)?.)/m, 'This is a no-break space. Replace it with a plain one.'],
  [/^\/\//m, 'Neither YAML nor JSON has comments that start with //. Remove it.'],
];

function copyMarkIn(text: string): SyntaxMistake | undefined {
  return copyMarks
    .map(([pattern, message]) => ({ offset: text.search(pattern), message }))
    .find(({ offset }) => offset >= 0);
}

/** YAML reads `{{ name }}` as a map whose key is a map, which the parser turns into this text. */
function hasPlaceholder(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return Object.hasOwn(value, '[object Object]') || Object.values(value).some(hasPlaceholder);
}

/** What YAML reads without complaint, and not as it was meant. */
export function findSlip(value: unknown, text: string): SyntaxMistake | undefined {
  if (text.includes('{{') && hasPlaceholder(value))
    return { offset: text.search(/(?<!["'])\{\{/), message: templateAdvice };
  const indentedWrongly =
    text.includes('\u00A0') && Object.keys(value ?? {}).some((key) => key.startsWith('\u00A0'));
  return indentedWrongly ? copyMarkIn(text) : undefined;
}

export function explainSyntaxError({ reason, mark }: YAMLException, text: string): SyntaxMistake {
  const offset = Math.min(mark?.position ?? 0, text.trimEnd().length);
  const lineStart = text.slice(0, offset).lastIndexOf('\n') + 1;
  const [line = ''] = text.slice(lineStart).split('\n', 1);
  if (reason === repeatedKeyReason) {
    const [key = ''] = text.slice(offset).split(/:(?:\s|$)|(?<=")\s*:/, 1);
    const name = quoted(key.trim().replace(/^["']|["']$/g, ''));
    return {
      offset,
      message: `Duplicate key ${name}: only its last value counts. Merge the two, or put "---" between two resources.`,
    };
  }
  const tab = /^ *\t/.exec(line);
  if (tab && (reason.startsWith('tab ') || !text.trimStart().startsWith('{'))) {
    return {
      offset: lineStart + tab[0].length - 1,
      message: 'This line is indented with a tab. YAML takes only spaces.',
    };
  }
  if (line.includes('{{')) return { offset, message: templateAdvice };
  const copied = copyMarkIn(text);
  if (copied) return copied;
  const cause = causes.find(([pattern]) => pattern.test(reason));
  return { offset, message: cause?.[1] ?? `This is not valid YAML or JSON: ${reason}.` };
}
