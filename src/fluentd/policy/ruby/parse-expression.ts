import { quoted } from '../../../base/problems/problem.js';
import { type Call, type Expression, ForbiddenRuby } from './expression.js';
import { parseArgumentLiteral, parseLiteral } from './literals.js';
import { methods } from './methods.js';
import type { Scanner } from './scanner.js';

/** Brackets, operators and chained calls all count, since each is a level for Ruby's compiler. */
const deepestExpression = 64;

/** From the loosest to the tightest. At the start of a line, `+` would begin a new statement. */
const operators = [/\|\|/y, /&&/y, /[=!]=(?![=~])/y, /[<>]=?(?![<>=])/y, /(?<!\n[ \t]*)\+/y];

class Parser {
  readonly #scanner: Scanner;
  readonly #variables: readonly string[];

  constructor(scanner: Scanner, variables: readonly string[]) {
    this.#scanner = scanner;
    this.#variables = variables;
  }

  statement(depth: number): Expression {
    let left = this.#logic(depth);
    while (this.#scanner.token(/rescue\b/y)) {
      left = { kind: 'binary', operator: 'rescue', left, right: this.#logic(++depth) };
    }
    return left;
  }

  #logic(depth: number): Expression {
    let left = this.#choice(depth);
    for (let word; (word = this.#scanner.token(/(?:or|and)\b/y));) {
      left = { kind: 'binary', operator: word === 'or' ? '||' : '&&', left, right: this.#choice(++depth) };
    }
    return left;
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
      left = { kind: 'binary', operator, left, right: this.#binary(level + 1, ++depth) };
    }
    return left;
  }

  #unary(depth: number): Expression {
    checkDepth(depth);
    if (this.#scanner.token(/!/y)) return { kind: 'not', operand: this.#unary(depth + 1) };
    let receiver = this.#primary(depth + 1);
    for (let call; (call = this.#call(receiver, ++depth));) receiver = checked(call, depth);
    return receiver;
  }

  /** A bracket counts only without space before it: with space, Ruby reads it as an argument. */
  #call(receiver: Expression, depth: number): Call | undefined {
    if (this.#scanner.take(/\[/y)) {
      return { kind: 'call', receiver, name: '[]', args: this.#arguments(/\]/y, depth), skipsNil: false };
    }
    const dot = this.#scanner.token(/&?\.(?!\.)/y);
    if (dot === undefined) return undefined;
    const name = this.#scanner.expect(/[A-Za-z_]\w*(?:[?!](?!=))?/y);
    if (!methods.has(name)) throw new ForbiddenRuby(`the method ${quoted(name)} is not allowed`);
    const args = this.#scanner.take(/\(/y) ? this.#arguments(/\)/y, depth) : [];
    return { kind: 'call', receiver, name, args, skipsNil: dot === '&.' };
  }

  #arguments(end: RegExp, depth: number): Expression[] {
    return this.#list(end, () => parseArgumentLiteral(this.#scanner) ?? this.#choice(depth));
  }

  #list(end: RegExp, item: () => Expression): Expression[] {
    const items: Expression[] = [];
    while (!this.#scanner.token(end)) {
      items.push(item());
      if (this.#scanner.token(/,/y)) continue;
      this.#scanner.expect(end);
      break;
    }
    return items;
  }

  #primary(depth: number): Expression {
    const scanner = this.#scanner;
    if (scanner.token(/\[/y)) return { kind: 'array', items: this.#list(/\]/y, () => this.#choice(depth)) };
    if (scanner.token(/\(/y)) {
      const inner = this.statement(depth);
      scanner.expect(/\)/y);
      return inner;
    }
    if (scanner.token(/URI\(/y)) {
      const operand = this.#choice(depth);
      scanner.expect(/\)\.host(?![\w?!])/y);
      return { kind: 'uriHost', operand };
    }
    return parseLiteral(scanner) ?? this.#name(scanner.expect(/[A-Za-z_]\w*/y));
  }

  #name(name: string): Expression {
    if (name === 'nil' || name === 'true' || name === 'false') return { kind: 'keyword', name };
    if (this.#variables.includes(name)) return { kind: 'variable', name };
    throw new ForbiddenRuby(`${quoted(name)} is none of the variables ${this.#variables.join(', ')}`);
  }
}

function checkDepth(depth: number): void {
  if (depth > deepestExpression)
    throw new ForbiddenRuby(`it nests or chains more than ${deepestExpression} steps`);
}

function checked(call: Call, depth: number): Call {
  checkDepth(depth);
  const method = methods.get(call.name);
  if (method?.accepts(call)) return call;
  throw new ForbiddenRuby(`${call.name} takes ${method?.takes}`);
}

/** Reads one expression, and leaves the scanner after it. */
export function parseExpression(scanner: Scanner, variables: readonly string[]): Expression {
  return new Parser(scanner, variables).statement(0);
}
