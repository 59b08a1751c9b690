import { quoted } from '../../../base/problems/problem.js';
import { ForbiddenRuby } from './expression.js';

const namedEscapes = new Map(
  Object.entries({
    n: '\n',
    t: '\t',
    r: '\r',
    s: ' ',
    f: '\f',
    v: '\v',
    a: '\x07',
    b: '\b',
    e: '\x1B',
    '\n': '',
  }),
);

/** A cursor over Ruby source. Every pattern passed to it must be sticky. */
export class Scanner {
  readonly #source: string;
  #position = 0;

  constructor(source: string) {
    this.#source = source;
  }

  get done(): boolean {
    return this.#position >= this.#source.length;
  }

  /** Consumes `pattern` if it is next. */
  take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.#position;
    const text = pattern.exec(this.#source)?.[0];
    this.#position += text?.length ?? 0;
    return text;
  }

  /** The same, after white space, which stays unread when `pattern` does not follow it. */
  token(pattern: RegExp): string | undefined {
    const start = this.#position;
    this.skipSpace();
    const text = this.take(pattern);
    if (text === undefined) this.#position = start;
    return text;
  }

  /** The same, on the present line. */
  inline(pattern: RegExp): string | undefined {
    const start = this.#position;
    this.take(/[ \t]*/y);
    const text = this.take(pattern);
    if (text === undefined) this.#position = start;
    return text;
  }

  expect(pattern: RegExp): string {
    return this.token(pattern) ?? this.refuse();
  }

  skipSpace(): void {
    this.take(/[ \t\n]*/y);
  }

  refuse(): never {
    this.skipSpace();
    if (this.done) throw new ForbiddenRuby('it ends in the middle of an expression');
    throw new ForbiddenRuby(
      `the syntax at ${quoted(this.#source.slice(this.#position).slice(0, 20))} is not allowed`,
    );
  }

  /** One character of a double-quoted string, which may be written as an escape. */
  character(): string {
    if (this.take(/#[$@]/y)) throw new ForbiddenRuby('interpolation without braces is not allowed');
    if (!this.take(/\\/y)) return this.take(/[^]/uy) ?? this.refuse();
    const code = this.#characterCode();
    if (code !== undefined) return String.fromCodePoint(code);
    const letter = this.take(/[^xucCM0-7]/uy) ?? this.refuse();
    return namedEscapes.get(letter) ?? letter;
  }

  /** Bytes past ASCII are left out, since they make a string that is not text. */
  #characterCode(): number | undefined {
    const octal = this.take(/(?:[01][0-7]{2}|[0-7]{1,2}(?![0-7]))/y);
    if (octal !== undefined) return Number.parseInt(octal, 8);
    const hex = this.take(/x[0-7][\da-fA-F]|u(?![dD][89a-fA-F])[\da-fA-F]{4}/y);
    return hex === undefined ? undefined : Number.parseInt(hex.slice(1), 16);
  }
}
