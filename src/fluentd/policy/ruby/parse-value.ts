import { type Expression, ForbiddenRuby } from './expression.js';
import { expressionReader } from './parse-expression.js';
import { Scanner } from './scanner.js';

export const longestValue = 8192;

/** How a plugin turns a key or a value into Ruby source. */
export interface Dialect {
  readonly variables: readonly string[];
  /** What it pastes text between: `%Q[` and `]`, or double quotes. */
  readonly quotes: 'brackets' | 'double';
  /** Whether a value that is one `${…}` is run by itself, and so keeps its type. */
  readonly keepsType: boolean;
}

function parseTemplate(scanner: Scanner, { variables, quotes }: Dialect): Expression {
  const parts: Expression[] = [];
  let text = '';
  let open = 0;
  const expression = expressionReader(scanner, variables);
  while (!scanner.done) {
    if (scanner.take(/#\{/y)) {
      parts.push({ kind: 'string', text }, expression());
      scanner.expect(/\}/y);
      text = '';
      continue;
    }
    const delimiter = scanner.take(quotes === 'brackets' ? /[[\]]/y : /"/y);
    if (delimiter !== undefined) open += delimiter === '[' ? 1 : -1;
    if (open < 0)
      throw new ForbiddenRuby(`a ${delimiter} in its text would end the string, and needs a backslash`);
    text += delimiter ?? scanner.character();
  }
  if (open > 0) throw new ForbiddenRuby('a [ in its text is never closed, and needs a backslash');
  return { kind: 'template', items: [...parts, { kind: 'string', text }] };
}

/** A whole key or value as the plugin would run it. The text around `${…}` is Ruby too. */
export function parseValue(value: string, dialect: Dialect): Expression {
  if (value.length > longestValue) throw new ForbiddenRuby(`it is longer than ${longestValue} characters`);
  const standsAlone = value.lastIndexOf('${') === 0 && value.endsWith('}');
  if (!standsAlone || !dialect.keepsType) {
    return parseTemplate(new Scanner(value.replaceAll('${', '#{')), dialect);
  }
  const scanner = new Scanner(value.slice(2, -1));
  const expression = expressionReader(scanner, dialect.variables)();
  scanner.expect(/$/y);
  return expression;
}
