import type { Call, Expression } from './expression.js';

/**
 * How often the plugin compiles the source. With `once`, a pattern is a literal, so a faulty one fails the
 * check. With `each` that would be a SyntaxError for every record, which no filter rescues.
 */
export type Compilation = 'once' | 'each';

const regexpOptions = { i: 1, x: 2, m: 4 };

/** No ASCII that means anything to Ruby, to JSON or to a Fluentd key is left as it is. */
function escaped(text: string): string {
  return text.replace(
    /[^\w.,:/@=+*?!|^~()\u0080-\uFFFF-]/g,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

function writeRegexp(source: string, flags: string, compilation: Compilation): string {
  if (compilation === 'once') return `/#{"${escaped(source)}"}/${flags}`;
  const options = Object.entries(regexpOptions).filter(([flag]) => flags.includes(flag));
  return `::Regexp.new("${escaped(source)}",${options.reduce((total, [, bit]) => total + bit, 0)})`;
}

function writeCall({ receiver, name, args, skipsNil }: Call, compilation: Compilation): string {
  // Brackets around a call would end the reach of an earlier `&.`.
  const isBare = receiver.kind === 'call' || receiver.kind === 'variable';
  const target = isBare ? write(receiver, compilation) : `(${write(receiver, compilation)})`;
  const list = args.map((argument) => write(argument, compilation)).join(',');
  return name === '[]' ? `${target}[${list}]` : `${target}${skipsNil ? '&.' : '.'}${name}(${list})`;
}

function write(node: Expression, compilation: Compilation): string {
  const inner = (child: Expression): string => write(child, compilation);
  switch (node.kind) {
    case 'string':
      return `"${escaped(node.text)}"`;
    case 'regexp':
      return writeRegexp(node.source, node.flags, compilation);
    case 'number':
      return node.text;
    case 'keyword':
    case 'variable':
      return node.name;
    case 'range':
      return `(${node.from}${node.operator}${node.to})`;
    case 'array':
      return `[${node.items.map(inner).join(',')}]`;
    case 'template':
      return `"${node.parts.map((part) => (part.kind === 'string' ? escaped(part.text) : `#{${inner(part)}}`)).join('')}"`;
    case 'not':
      return `(!(${inner(node.operand)}))`;
    case 'uriHost':
      return `URI(${inner(node.operand)}).host`;
    case 'binary':
      return `((${inner(node.left)})${node.operator}(${inner(node.right)}))`;
    case 'choice':
      return `((${inner(node.test)})?(${inner(node.yes)}):(${inner(node.no)}))`;
    case 'call':
      return writeCall(node, compilation);
  }
}

/** New source for a key or a value: one `${…}` with no text around it, and no white space in it. */
export function writeValue(expression: Expression, compilation: Compilation): string {
  return `\${${write(expression, compilation)}}`;
}
