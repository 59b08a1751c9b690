import type { Call, Expression } from './expression.js';
import { flat, type Size, textSize } from './size.js';
import { looksAround, substitutionGrowth } from './substitution.js';

interface Method {
  /** Which arguments it takes, as the end of a sentence. */
  readonly takes: string;
  readonly accepts: (call: Call) => boolean;
  readonly size: (receiver: Size, call: Call, args: readonly Size[]) => Size;
}

type Arguments = Pick<Method, 'takes' | 'accepts'>;
type ArgumentTest = (argument: Expression) => boolean;

const isString: ArgumentTest = ({ kind }) => kind === 'string';
const isPattern: ArgumentTest = ({ kind }) => kind === 'string' || kind === 'regexp';
const isValue: ArgumentTest = ({ kind }) => kind !== 'regexp' && kind !== 'range';
// `Integer#[]` and `round` build a number with as many digits as their argument says.
const isCount: ArgumentTest = (argument) => argument.kind === 'number' && /^-?\d{1,6}$/.test(argument.text);
const isDigit: ArgumentTest = (argument) => argument.kind === 'number' && /^\d$/.test(argument.text);
const isTimeFormat: ArgumentTest = (argument) =>
  argument.kind === 'string' && !/%[-0^#_:]*\d{3}/.test(argument.text);

function positional(takes: string, required: number, ...tests: readonly ArgumentTest[]): Arguments {
  return {
    takes,
    accepts: ({ args }) => args.length >= required && args.every((arg, index) => tests[index]?.(arg)),
  };
}

function several(takes: string, test: ArgumentTest): Arguments {
  return { takes, accepts: ({ args }) => args.length > 0 && args.every(test) };
}

const nothing = positional('no arguments', 0);
const oneString = positional('one literal string', 1, isString);
const replacement = positional('a literal pattern and a literal string', 2, isPattern, isString);
const slice = positional('', 2, isCount, isCount);

/** On a string an index is a search, and one for a needle out of the record cannot be interrupted. */
const index: Arguments = {
  takes: 'a literal, a range or two small numbers; only record and the tag lists take a computed index',
  accepts: (call) => {
    const [only, second] = call.args;
    if (only === undefined || second !== undefined) return slice.accepts(call);
    const onCollection = call.receiver.kind === 'variable' && /^record$|^tag_/.test(call.receiver.name);
    return onCollection || isPattern(only) || isCount(only) || only.kind === 'range';
  },
};

const member: Arguments = {
  takes: 'one literal, or any one value when it is called on an array literal',
  accepts: ({ receiver, args }) =>
    args.length === 1 &&
    args.every((arg) => (receiver.kind === 'array' ? isValue(arg) : isString(arg) || arg.kind === 'number')),
};

function textOf(argument: Expression | undefined): string {
  if (argument?.kind === 'regexp') return argument.source;
  return argument?.kind === 'string' ? argument.text : '';
}

const same: Method['size'] = ({ whole }) => flat(whole);
const element: Method['size'] = ({ part }) => flat(part);
const small: Method['size'] = () => flat(0.05);
const elementOrSlice: Method['size'] = (receiver, { name, args }) => {
  const isSlice = name === '[]' ? args.length > 1 || args[0]?.kind === 'range' : args.length > 0;
  return isSlice ? receiver : flat(receiver.part);
};
const substituted: Method['size'] = ({ whole }, { args: [pattern, text] }) => {
  // With the x flag, white space and comments in the pattern match nothing.
  const source =
    pattern?.kind === 'regexp' && pattern.flags.includes('x') ? `(?x)${pattern.source}` : textOf(pattern);
  const growth = substitutionGrowth({ text: source, isRegexp: pattern?.kind === 'regexp' }, textOf(text));
  return flat((whole + textSize(' ')) * growth);
};

function define(names: string, args: Arguments, size: Method['size']): [string, Method][] {
  return names.split(' ').map((name) => [name, { ...args, size }]);
}

/** Every method that a tenant may call. One belongs here when it is pure on any value that a record can hold. */
export const methods: ReadonlyMap<string, Method> = new Map([
  ...define('[]', index, elementOrSlice),
  ...define('dig', several('one or more keys', isValue), element),
  ...define('fetch', positional('a key and a default', 1, isValue, isValue), ({ part }, _call, args) =>
    flat(Math.max(part, args[1]?.whole ?? 0)),
  ),
  ...define('first last', positional('at most one small number', 0, isCount), elementOrSlice),
  ...define('flatten compact uniq keys values', nothing, (receiver) => receiver),
  ...define('to_s to_i to_f abs strip lstrip rstrip chomp downcase upcase capitalize utc', nothing, same),
  ...define('delete_prefix delete_suffix', oneString, same),
  ...define('round', positional('at most one digit', 0, isDigit), same),
  ...define('to_json', nothing, ({ whole }) => flat(2 * whole + textSize('""'))),
  ...define('nil? empty? length size', nothing, small),
  ...define('key? has_key?', positional('one key', 1, isValue), small),
  ...define('include?', member, small),
  ...define('start_with? end_with?', several('literal strings', isPattern), small),
  ...define('match?', positional('one literal pattern', 1, isPattern), small),
  ...define('sub gsub', replacement, substituted),
  ...define(
    'split',
    positional('a literal pattern and a small number', 0, isPattern, isCount),
    ({ whole }, { args }) => {
      // Each group of the pattern is added to the result, and one that looks around can hold the whole string.
      const source = args[0]?.kind === 'regexp' ? args[0].source : '';
      const groups = source.match(/\((?!\?[:=!]|\?<[=!])/g)?.length ?? 0;
      const copies = groups > 0 && looksAround(source) ? Infinity : 1 + groups;
      return { whole: 6 * copies * whole, part: whole };
    },
  ),
  ...define(
    'join',
    positional('at most one literal string', 0, isString),
    ({ whole }, { receiver, args }) => {
      const separator = textOf(args[0]);
      // The items of a literal are mostly strings, yet each can be a list whose own items get the separator too.
      return flat(whole * (1 + separator.length / (receiver.kind === 'array' ? 2 : 1)) + textSize(separator));
    },
  ),
  ...define('iso8601', positional('at most one digit', 0, isDigit), small),
  ...define(
    'strftime',
    positional('one literal format with widths below 100', 1, isTimeFormat),
    (_receiver, { args }) => flat(25 * textSize(textOf(args[0]))),
  ),
]);
