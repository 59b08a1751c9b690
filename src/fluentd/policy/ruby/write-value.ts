import {
  type Block,
  type Branches,
  type Call,
  type Expression,
  nil,
  type Operation,
  type Pair,
} from './expression.js';
import { isCount, libraryOf } from './methods.js';

type Compound = Exclude<Expression, { text: string } | { name: string } | { source: string }>;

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

/** A prefix keeps a tenant's names apart from the plugin's, and from Ruby's keywords. */
function localName(name: string): string {
  return name === '_' ? name : `v_${name}`;
}

function isFixedIndex(node: Expression): boolean {
  return node.kind === 'range'
    ? isCount(node.left) && (node.right === nil || isCount(node.right))
    : isCount(node);
}

class SourceWriter {
  constructor(private readonly compilation: Compilation) {}

  write(node: Expression): string {
    switch (node.kind) {
      case 'string':
        return `"${escaped(node.text)}"`;
      case 'symbol':
        return `:"${escaped(node.text)}"`;
      case 'regexp':
        return writeRegexp(node.source, node.flags, this.compilation);
      case 'number':
        return node.text;
      case 'keyword':
      case 'variable':
        return node.name;
      case 'local':
        return localName(node.name);
      case 'class':
        return `::${node.name}`;
      case 'call':
        return this.call(node);
      default:
        return this.compound(node);
    }
  }

  private compound(node: Compound): string {
    switch (node.kind) {
      case 'array':
        return `[${this.list(node.items)}]`;
      case 'sequence':
        return `(${node.items.map((item) => this.write(item)).join(';')})`;
      case 'template':
        return `"${node.items.map((item) => (item.kind === 'string' ? escaped(item.text) : `#{${this.write(item)}}`)).join('')}"`;
      case 'hash':
        return `({${this.pairs(node.pairs)}})`;
      case 'unary':
        return `(${node.operator}${this.group(node.operand)})`;
      case 'range':
        return `::Range.new(${this.list([node.left, node.right])},${node.operator === '...'})`;
      case 'binary':
        return this.binary(node);
      case 'assignment':
        return `(${this.target(node.left)}${node.operator}${this.group(node.right)})`;
      case 'choice':
        return `(${this.group(node.test)}?${this.group(node.yes)}:${this.group(node.no)})`;
      case 'case':
        return `(case${node.subject ? this.group(node.subject) : ''};${this.branches('when', node.branches)}else${this.group(node.no)};end)`;
      case 'begin':
        return `(begin;${this.group(node.body)};${this.branches('rescue', node.branches)}end)`;
    }
  }

  private group(node: Expression): string {
    return `(${this.write(node)})`;
  }

  private list(nodes: readonly Expression[]): string {
    return nodes.map((node) => this.write(node)).join(',');
  }

  private pairs(pairs: readonly Pair[]): string {
    return pairs.map(([key, value]) => `${this.group(key)}=>${this.group(value)}`).join(',');
  }

  private branches(keyword: string, branches: Branches): string {
    return branches
      .map(
        ({ tests, body }) =>
          `${keyword}${tests.map((test) => this.group(test)).join(',')};${this.group(body)};`,
      )
      .join('');
  }

  /** Only a number has `real`. On a string or a list, `*` and `%` would make a result of any size. */
  private binary({ operator, left, right }: Operation<'binary'>): string {
    const numbersOnly = (operator === '*' || operator === '%') && left.kind !== 'string';
    return `(${this.group(left)}${numbersOnly ? '.real()' : ''}${operator}${this.group(right)})`;
  }

  /** Only a hash has `to_hash`. A list would grow to the index that is assigned. */
  private target(node: Expression): string {
    if (node.kind !== 'call' || !node.receiver) return this.write(node);
    return `${this.group(node.receiver)}.to_hash[${this.list(node.args)}]`;
  }

  private call({ receiver, name, args, block, skipsNil }: Call): string {
    const list = args
      .map((arg) => (arg.kind === 'hash' && !arg.hasBraces ? this.pairs(arg.pairs) : this.write(arg)))
      .join(',');
    if (!receiver) return `${functionName(name)}(${list})`;
    // Brackets around a call would end the reach of an earlier `&.`.
    const target =
      receiver.kind === 'call' || receiver.kind === 'variable' ? this.write(receiver) : this.group(receiver);
    if (name !== '[]')
      return `${target}${skipsNil ? '&.' : '.'}${name}(${list})${block ? this.block(block) : ''}`;
    // A number has `[]` too, and builds as many digits as a length says. It has no `slice`.
    const hasLength = args.length > 1 || args[0]?.kind === 'range';
    return hasLength && !args.every(isFixedIndex) ? `${target}.slice(${list})` : `${target}[${list}]`;
  }

  private block({ parameters, body }: Block): string {
    const names = parameters.map((each) =>
      typeof each === 'string' ? localName(each) : `(${each.map(localName).join(',')})`,
    );
    return `{|${names.join(',')}|${this.group(body)}}`;
  }
}

function functionName(name: string): string {
  if (!name.includes('.')) return `::Kernel.${name}`;
  const [module = '', ...rest] = name.split(/(?=\.|::)/);
  const library = libraryOf[module];
  if (library === undefined) return `::${name}`;
  return `(defined?(::${module})||::Kernel.require("${library}");::${module})${rest.join('')}`;
}

/** New source for a key or a value: one `${…}` with no text around it, and no white space in it. */
export function writeValue(expression: Expression, compilation: Compilation): string {
  return `\${${new SourceWriter(compilation).write(expression)}}`;
}
