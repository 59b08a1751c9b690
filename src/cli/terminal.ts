import type { Readable } from 'node:stream';
import { printable } from '../base/printable.js';

/** What a command has of the process that it runs in. */
export interface Terminal {
  readonly stdin: () => Readable;
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
  /** Standard output is a terminal that shows colours, and NO_COLOR is not set. */
  readonly colour: boolean;
  /** Aborted when nobody reads standard output any more. */
  readonly closed?: AbortSignal;
  readonly env: Readonly<Record<string, string | undefined>>;
}

const styleCodes = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33 } as const;

export type Style = keyof typeof styleCodes;
export type Paint = (style: Style, text: string) => string;

export function painter(colour: boolean): Paint {
  return (style, text) => (colour ? `\u001B[${styleCodes[style]}m${text}\u001B[0m` : text);
}

const paintCode = new RegExp(`(\u001B\\[(?:0|${Object.values(styleCodes).join('|')})m)`);

/**
 * Lets nothing unprintable through but line breaks, tabs and the painter's own codes. Those are for the
 * commands to keep out of others' text, with `printableLine`.
 */
export function guarded(terminal: Terminal): Terminal {
  const plain = (text: string): string => printable(text, '\n\t');
  const painted = (text: string): string =>
    text
      .split(paintCode)
      .map((part, index) => (index % 2 === 0 ? plain(part) : part))
      .join('');
  return {
    ...terminal,
    out: (text) => terminal.out(terminal.colour ? painted(text) : plain(text)),
    err: (text) => terminal.err(plain(text)),
  };
}

export function lines(all: readonly string[]): string {
  return all.map((line) => `${line}\n`).join('');
}

export function json(value: unknown): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

export function qualified({
  kind,
  namespace,
  name,
}: {
  kind: string;
  namespace: string;
  name: string;
}): string {
  return `${kind} ${namespace ? `${namespace}/` : ''}${name}`;
}
