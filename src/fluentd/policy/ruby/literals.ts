import { type Expression, ForbiddenRuby } from './expression.js';
import type { Scanner } from './scanner.js';

/** Ruby cannot interrupt a search for a long needle, and `enable_ruby` compiles patterns for each record. */
const longestLiteral = 1024;

function capped(text: string): string {
  if (text.length <= longestLiteral) return text;
  throw new ForbiddenRuby(`a string or pattern in it is longer than ${longestLiteral} characters`);
}

function doubleQuoted(scanner: Scanner): string {
  let text = '';
  while (!scanner.take(/"/y)) text += scanner.character();
  return text;
}

function singleQuoted(scanner: Scanner): string {
  const body = scanner.take(/(?:[^'\\]|\\[^])*'/y) ?? scanner.refuse();
  return body.slice(0, -1).replace(/\\(['\\])/g, '$1');
}

/** A string or a number, if one is next. */
export function parseLiteral(scanner: Scanner): Expression | undefined {
  if (scanner.token(/"/y)) return { kind: 'string', text: capped(doubleQuoted(scanner)) };
  if (scanner.token(/'/y)) return { kind: 'string', text: capped(singleQuoted(scanner)) };
  const text = scanner.token(/-?(?:0|[1-9]\d{0,17})(?:\.\d{1,17})?(?!\w)/y);
  return text === undefined ? undefined : { kind: 'number', text };
}

/** A regular expression or a range, if one is next. These are arguments only: in a condition they mean more. */
export function parseArgumentLiteral(scanner: Scanner): Expression | undefined {
  if (scanner.token(/\//y)) {
    const source = scanner.take(/(?:[^/\\#]|#(?![{$@])|\\[^cCM\n])*/y) ?? '';
    const end = scanner.take(/\/[imx]*(?!\w)/y) ?? scanner.refuse();
    return { kind: 'regexp', source: capped(source), flags: end.slice(1) };
  }
  const from = scanner.token(/-?(?:0|[1-9]\d{0,5})(?= *\.\.)/y);
  if (from === undefined) return undefined;
  const operator = scanner.expect(/\.\.\.?/y);
  return { kind: 'range', from, operator, to: scanner.token(/-?(?:0|[1-9]\d{0,5})(?!\w)/y) ?? '' };
}
