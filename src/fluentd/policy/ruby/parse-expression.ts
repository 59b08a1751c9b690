import { quoted } from '../../../base/problems/problem.js';
import { checkedCall, checkedOperation, misplacedRange, refuseName } from './checks.js';
import { type Block, type Branches, type Expression, ForbiddenRuby, nil, type Pair } from './expression.js';
import { parseLiteral } from './literals.js';
import { errorClasses, functions, libraryName, valueClasses } from './methods.js';
import type { Scanner } from './scanner.js';

/** Brackets, operators and chained calls all count, since each is a level for Ruby's compiler. */
const deepestExpression = 64;

/** From the loosest to the tightest. At the start of a line, the last two would begin a new statement. */
const operators = [
  /\|\|/y,
  /&&/y,
  /<=>|[=!][=~](?!=)/y,
  /[<>]=?(?![<>=])/y,
  /(?<!\n[ \t]*)[+-]/y,
  /(?<!\n[ \t]*)[*/%]/y,
];
const assigns = /(?:\|\||[+-])?=(?![=~>])/y;
const endsStatements = /(?=[)}]|(?:end|else|elsif|when|rescue)\b|$)/y;
const constant = /(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*/y;
const variableName = /[a-z_]\w*/y;
const requirement = new RegExp(
  String.raw`require *(?:(["'])NAME\1|\((["'])NAME\2\))`.replaceAll('NAME', libraryName.source),
  'y',
);

const not = (operand: Expression): Expression => ({ kind: 'unary', operator: '!', operand });

class Parser {
  readonly #scanner: Scanner;
  readonly #variables: readonly string[];
  #locals = new Set<string>();

  constructor(scanner: Scanner, variables: readonly string[]) {
    this.#scanner = scanner;
    this.#variables = variables;
  }

  /** Statements, and the `rescue` clauses after them. */
  body(depth: number): Expression {
    const body = this.#statements(depth);
    const branches: Branches[number][] = [];
    while (this.#scanner.token(/rescue\b/y)) {
      const tests: Expression[] = [];
      for (let error; (error = this.#class(errorClasses)); this.#scanner.token(/,/y)) tests.push(error);
      branches.push({ tests, body: this.#statements(depth + 1) });
    }
    return branches.length === 0 ? body : { kind: 'begin', body, branches };
  }

  #statements(depth: number): Expression {
    const scanner = this.#scanner;
    const items: Expression[] = [];
    scanner.take(/[;\s]*(?:then\b[;\s]*)?/y);
    while (scanner.token(endsStatements) === undefined) {
      items.push(this.#statement(depth));
      if (!scanner.take(/[ \t]*[;\n][;\s]*/y)) break;
    }
    return items.length > 1 ? { kind: 'sequence', items } : (items[0] ?? nil);
  }

  #statement(depth: number): Expression {
    let left = this.#logic(depth);
    for (let operator; (operator = this.#scanner.inline(/(?:rescue|if|unless)\b/y));) {
      left = { kind: 'binary', operator, left, right: this.#logic(++depth) };
    }
    return left;
  }

  #logic(depth: number): Expression {
    let left = this.#negation(depth);
    for (let word; (word = this.#scanner.token(/(?:or|and)\b/y));) {
      left = { kind: 'binary', operator: word === 'or' ? '||' : '&&', left, right: this.#negation(++depth) };
    }
    return left;
  }

  #negation(depth: number): Expression {
    return this.#scanner.token(/not\b/y) ? not(this.#choice(depth + 1)) : this.#choice(depth);
  }

  #choice(depth: number): Expression {
    const test = this.#binary(0, depth);
    if (!this.#scanner.token(/\?/y)) return test;
    const yes = this.#choice(depth + 1);
    this.#scanner.expect(/:(?!:)/y);
    return { kind: 'choice', test, yes, no: this.#choice(depth + 1) };
  }

  #binary(level: number, depth: number): Expression {
    const pattern = operators[level];
    if (pattern === undefined) return this.#unary(depth);
    let left = this.#binary(level + 1, depth);
    for (let operator; (operator = this.#scanner.token(pattern));) {
      left = checkedOperation({ kind: 'binary', operator, left, right: this.#binary(level + 1, ++depth) });
    }
    if (level === 0 && this.#scanner.token(/<</y))
      throw new ForbiddenRuby('<< is not allowed: use + or push');
    return left;
  }

  #unary(depth: number): Expression {
    checkDepth(depth);
    if (this.#scanner.token(/!/y)) return not(this.#unary(depth + 1));
    // Ruby reads `-2 ** 2` as `-(2 ** 2)`.
    if (this.#scanner.token(/-(?:(?!\d)|(?=[\d._]+ *\*\*))/y)) {
      return { kind: 'unary', operator: '-', operand: this.#unary(depth + 1) };
    }
    let left = this.#primary(depth + 1);
    for (let call; (call = this.#call(left, ++depth)); checkDepth(depth)) left = call;
    if (left.kind === 'range') throw new ForbiddenRuby(misplacedRange);
    if (!this.#scanner.inline(/\*\*/y)) return left;
    return checkedOperation({ kind: 'binary', operator: '**', left, right: this.#unary(depth + 1) });
  }

  /** A bracket counts only without space before it: with space, Ruby reads it as an argument. */
  #call(receiver: Expression, depth: number): Expression | undefined {
    if (this.#scanner.take(/\[/y)) {
      const call = checkedCall({ kind: 'call', receiver, name: '[]', args: this.#list(/\]/y, depth) });
      const operator =
        call.args.length === 1 && call.args[0]?.kind !== 'range' && this.#scanner.inline(assigns);
      return operator ? this.#assignment(call, operator, depth) : call;
    }
    const dot = this.#scanner.token(/&?\.(?!\.)/y);
    if (dot === undefined) return undefined;
    const name = this.#methodName();
    return checkedCall({ kind: 'call', receiver, name, skipsNil: dot === '&.', ...this.#arguments(depth) });
  }

  #methodName(): string {
    return this.#scanner.expect(/[A-Za-z_]\w*(?:[?!](?!=))?/y);
  }

  #assignment(left: Expression, operator: string, depth: number): Expression {
    let right = this.#choice(depth + 1);
    if (this.#scanner.inline(/rescue\b/y)) {
      right = { kind: 'binary', operator: 'rescue', left: right, right: this.#choice(depth + 1) };
    }
    return { kind: 'assignment', operator, left, right };
  }

  #arguments(depth: number): { args: Expression[]; block: Block | undefined } {
    const scanner = this.#scanner;
    if (scanner.take(/\( *&:/y)) {
      const name = this.#methodName();
      scanner.expect(/\)/y);
      const body = checkedCall({ kind: 'call', receiver: { kind: 'local', name: 'it' }, name, args: [] });
      return { args: [], block: { parameters: ['it'], body } };
    }
    if (scanner.take(/ +(?=["'A-Z]|record\b)/y))
      return { args: this.#list(undefined, depth), block: undefined };
    return { args: scanner.take(/\(/y) ? this.#list(/\)/y, depth) : [], block: this.#block(depth + 1) };
  }

  #block(depth: number): Block | undefined {
    const scanner = this.#scanner;
    const opening = scanner.inline(/\{|do\b/y);
    if (opening === undefined) return undefined;
    const parameters: Block['parameters'][number][] = [];
    for (let more = scanner.token(/\|(?!\|)/y); more; more = scanner.expect(/[,|]/y).replace('|', '')) {
      const parameter = scanner.expect(/[a-z_]\w*|\( *[a-z_]\w*(?: *, *[a-z_]\w*)+ *\)/y);
      parameters.push(parameter.startsWith('(') ? (parameter.match(/\w+/g) ?? []) : parameter);
    }
    const names = parameters.flat();
    if (names.some((name, index) => name !== '_' && names.indexOf(name) < index)) {
      throw new ForbiddenRuby('a block has two parameters of one name');
    }
    const outer = this.#locals;
    this.#locals = new Set([...outer, ...names]);
    const body = this.body(depth);
    this.#locals = outer;
    scanner.expect(opening === '{' ? /\}/y : /end\b/y);
    return { parameters, body };
  }

  /** Values up to `end`, or as far as commas go. Pairs among them come last, as one hash. */
  #list(end: RegExp | undefined, depth: number): Expression[] {
    const scanner = this.#scanner;
    const items: Expression[] = [];
    const pairs: Pair[] = [];
    while (end === undefined || !scanner.token(end)) {
      const label = scanner.token(/(?:[A-Za-z_]\w*|"[\w.@-]+"|'[\w.@-]+'):(?!:)/y)?.replace(/["':]/g, '');
      const item: Expression = label === undefined ? this.#item(depth) : { kind: 'symbol', text: label };
      const isKey =
        label !== undefined || (item.kind !== 'range' && item.kind !== 'class' && scanner.token(/=>/y));
      if (isKey) pairs.push([item, this.#choice(depth)]);
      else items.push(item);
      if (scanner.token(/,/y)) continue;
      if (end !== undefined) scanner.expect(end);
      break;
    }
    return pairs.length === 0 ? items : [...items, { kind: 'hash', pairs, hasBraces: false }];
  }

  /** A value, or what cannot be kept in a variable: a class or a range. */
  #item(depth: number): Expression {
    return this.#class(valueClasses) ?? this.#range(this.#choice(depth), depth);
  }

  #range(left: Expression, depth: number): Expression {
    const operator = this.#scanner.inline(/\.\.\.?/y);
    if (operator === undefined) return left;
    const right = this.#scanner.token(/(?=[\]),])/y) === undefined ? this.#binary(0, depth + 1) : nil;
    return { kind: 'range', operator, left, right };
  }

  #class(names: readonly string[]): Expression | undefined {
    const name = this.#scanner.inline(new RegExp(String.raw`(?:${names.join('|')})(?![\w.([]|::)`, 'y'));
    return name === undefined ? undefined : { kind: 'class', name };
  }

  #primary(depth: number): Expression {
    const scanner = this.#scanner;
    const opening = scanner.token(/[[{(]|(?:if|unless|case|begin)\b/y);
    if (opening === undefined)
      return parseLiteral(scanner, () => this.#statements(depth)) ?? this.#name(depth);
    if (opening === '[' || opening === '{') return this.#collection(opening, depth);
    const inner = this.#enclosed(opening, depth);
    scanner.expect(opening === '(' ? /\)/y : /end\b/y);
    return inner;
  }

  #collection(opening: string, depth: number): Expression {
    const items = this.#list(opening === '[' ? /\]/y : /\}/y, depth);
    if (items.some(({ kind }) => kind === 'range' || kind === 'class')) {
      throw new ForbiddenRuby('a list holds values, and no range or class');
    }
    if (opening === '[') return { kind: 'array', items };
    const [hash = { kind: 'hash', pairs: [], hasBraces: false }, ...rest] = items;
    if (hash.kind !== 'hash' || hash.hasBraces || rest.length > 0)
      throw new ForbiddenRuby('a hash has a key without a value');
    return { ...hash, hasBraces: true };
  }

  #enclosed(opening: string, depth: number): Expression {
    if (opening === '(') return this.#range(this.#statements(depth), depth);
    if (opening === 'begin') return this.body(depth);
    return opening === 'case' ? this.#case(depth) : this.#conditional(opening === 'unless', depth);
  }

  #conditional(isNegated: boolean, depth: number): Expression {
    const test = this.#logic(depth + 1);
    const yes = this.#statements(depth);
    const no = this.#scanner.token(/elsif\b/y) ? this.#conditional(false, depth + 1) : this.#otherwise(depth);
    return { kind: 'choice', test: isNegated ? not(test) : test, yes, no };
  }

  #otherwise(depth: number): Expression {
    return this.#scanner.token(/else\b/y) ? this.#statements(depth) : nil;
  }

  #case(depth: number): Expression {
    const scanner = this.#scanner;
    const subject = scanner.take(/[;\s]*(?=when\b)/y) === undefined ? { subject: this.#logic(depth) } : {};
    const branches: Branches[number][] = [];
    while (scanner.take(/[;\s]*when\b/y)) {
      branches.push({ tests: this.#list(undefined, depth), body: this.#statements(depth) });
    }
    if (branches.length === 0) scanner.refuse();
    return { kind: 'case', ...subject, branches, no: this.#otherwise(depth) };
  }

  #name(depth: number): Expression {
    const scanner = this.#scanner;
    if (scanner.token(requirement)) return nil;
    if (scanner.token(/@/y))
      throw new ForbiddenRuby('@ keeps state between records: assign a plain variable');
    const module = scanner.token(constant)?.replace(/^::/, '');
    if (module !== undefined) return this.#function(module, depth);
    const name = scanner.expect(variableName);
    if (this.#variables.includes(name) && !this.#locals.has(name)) return { kind: 'variable', name };
    const operator = scanner.inline(assigns);
    if (operator !== undefined) {
      this.#locals.add(name);
      return this.#assignment({ kind: 'local', name }, operator, depth);
    }
    if (this.#locals.has(name)) return { kind: 'local', name };
    if (functions.has(name)) return checkedCall({ kind: 'call', name, ...this.#arguments(depth) });
    const why = `${quoted(name)} is none of the variables ${this.#variables.join(', ')}`;
    return refuseName(name, why, `a key of the record is read with record[${quoted(name)}]`);
  }

  #function(module: string, depth: number): Expression {
    if (module === 'Hash' && this.#scanner.take(/\[/y)) {
      return checkedCall({ kind: 'call', name: 'Hash.[]', args: this.#list(/\]/y, depth) });
    }
    const name = this.#scanner.take(/\.(?=[a-z])/y) ? `${module}.${this.#methodName()}` : module;
    if (module === 'ENV') refuseName(module, '"ENV" is not allowed');
    return checkedCall({ kind: 'call', name, ...this.#arguments(depth) });
  }
}

function checkDepth(depth: number): void {
  if (depth > deepestExpression)
    throw new ForbiddenRuby(`it nests or chains more than ${deepestExpression} steps`);
}

/** Each call reads statements, and leaves the scanner after them. It sees what the earlier ones assigned. */
export function expressionReader(scanner: Scanner, variables: readonly string[]): () => Expression {
  const parser = new Parser(scanner, variables);
  return () => parser.body(0);
}
