import { type Expression, ForbiddenRuby } from './expression.js';
import type { Scanner } from './scanner.js';

/** `enable_ruby` compiles a pattern for each record. */
const longestLiteral = 1024;

function capped(text: string): string {
  if (text.length <= longestLiteral) return text;
  throw new ForbiddenRuby(`a string or pattern in it is longer than ${longestLiteral} characters`);
}

function string(text: string): Expression {
  return { kind: 'string', text: capped(text) };
}

function doubleQuoted(scanner: Scanner, embedded: () => Expression): Expression {
  const items: Expression[] = [];
  let text = '';
  while (!scanner.take(/"/y)) {
    if (scanner.take(/#\{/y)) {
      items.push(string(text), embedded());
      scanner.expect(/\}/y);
      text = '';
    } else {
      text += scanner.character();
    }
  }
  return items.length === 0 ? string(text) : { kind: 'template', items: [...items, string(text)] };
}

function singleQuoted(scanner: Scanner): Expression {
  const body = scanner.take(/(?:[^'\\]|\\[^])*'/y) ?? scanner.refuse();
  return string(body.slice(0, -1).replace(/\\(['\\])/g, '$1'));
}

function regexp(scanner: Scanner): Expression {
  const source = scanner.take(/(?:[^/\\#]|#(?![{$@])|\\[^cCM\n])*/y) ?? '';
  const end = scanner.take(/\/[imx]*(?!\w)/y) ?? scanner.refuse();
  return { kind: 'regexp', source: capped(source), flags: end.slice(1) };
}

const number = /-?(?:0|[1-9](?:_?\d){0,17})(?:\.\d{1,17})?(?:[eE]-?\d\d?)?(?!\w)/y;

/** The literal that is next, if one is. `embedded` reads what stands in a string's `#{…}`. */
export function parseLiteral(scanner: Scanner, embedded: () => Expression): Expression | undefined {
  if (scanner.token(/"/y)) return doubleQuoted(scanner, embedded);
  if (scanner.token(/'/y)) return singleQuoted(scanner);
  if (scanner.token(/\//y)) return regexp(scanner);
  const words = scanner.token(/%w(?:\[[^[\]\\]*\]|\([^()\\]*\))/y);
  if (words !== undefined)
    return { kind: 'array', items: (words.slice(3, -1).match(/\S+/g) ?? []).map(string) };
  const symbol = scanner.token(/:[A-Za-z_]\w*/y);
  if (symbol !== undefined) return { kind: 'symbol', text: symbol.slice(1) };
  // The groups of the last match belong to the running expression alone.
  const keyword = scanner.token(/(?:nil|true|false|\$[1-9])(?![\w?])/y);
  if (keyword !== undefined) return { kind: 'keyword', name: keyword };
  const text = scanner.token(number);
  return text === undefined ? undefined : { kind: 'number', text: text.replaceAll('_', '') };
}
