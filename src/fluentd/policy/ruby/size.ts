/** Upper bounds on how much text a value holds, counted in values as they reach the Flow. */
export interface Size {
  readonly whole: number;
  /** The largest element, or the whole again. */
  readonly part: number;
}

/** What a value is taken to weigh when it is compared with text from the config. */
const charactersPerValue = 1024;

export function flat(whole: number): Size {
  return { whole, part: whole };
}

export function textSize(text: string): number {
  return text.length / charactersPerValue;
}

export function sum(sizes: readonly number[]): number {
  return sizes.reduce((total, size) => total + size, 0);
}

/** Twice its elements, since writing it as text escapes their quotes and backslashes. */
export function container(elements: readonly number[]): Size {
  return { whole: 2 * sum(elements), part: elements.reduce((a, b) => Math.max(a, b), 0) };
}
