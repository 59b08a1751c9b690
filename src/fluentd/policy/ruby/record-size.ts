import type { Call, Expression } from './expression.js';
import { methods } from './methods.js';
import { container, flat, type Size, sum, textSize } from './size.js';

/** How many times its size a Flow's filters may make a record, in the worst case. */
export const greatestGrowth = 4096;

/**
 * Follows the worst-case size of a record through a Flow's filters. Each can read what the one before wrote,
 * so a bound on one expression would still leave growth exponential.
 */
export class RecordSize {
  readonly #written = new Map<string, number>();
  /** The bound for a key that is not in `#written`. */
  #other = 1;
  #largest = 1;
  #total = 1;
  #isExcessive = false;

  /** Without a key, the bound for any of them. */
  read(key: string | undefined): number {
    if (key === undefined) return this.#largest;
    return Math.max(this.#other, this.#written.get(key) ?? 0);
  }

  /** Says whether this is the write that passes the limit. The old value still counts, since a write can fail. */
  write(key: string | undefined, size: number): boolean {
    if (this.#isExcessive) return false;
    const before = key === undefined ? 0 : (this.#written.get(key) ?? 0);
    this.#total += Math.max(0, size - before);
    this.#largest = Math.max(this.#largest, size);
    if (key === undefined) this.#other = Math.max(this.#other, size);
    else this.#written.set(key, Math.max(before, size));
    this.#isExcessive = !(this.#total <= greatestGrowth);
    return this.#isExcessive;
  }

  /** After a filter that can move any value to any key. */
  shuffle(): void {
    this.#other = this.#largest;
  }

  /** A step on the way that is past the limit makes the result so, however small that is. */
  measure(node: Expression): Size {
    const steps: number[] = [];
    const result = this.#sizeOf(node, steps);
    return steps.every((size) => size <= greatestGrowth) ? result : flat(Infinity);
  }

  #sizeOf(node: Expression, steps: number[]): Size {
    const step = (child: Expression): Size => {
      const size = this.#sizeOf(child, steps);
      steps.push(size.whole);
      return size;
    };
    const wholes = (...nodes: readonly Expression[]): number[] => nodes.map((each) => step(each).whole);
    switch (node.kind) {
      case 'string':
      case 'number':
        return flat(textSize(node.text));
      case 'regexp':
      case 'range':
      case 'keyword':
        return flat(textSize('false'));
      case 'variable':
        return node.name === 'record' ? container([this.#total]) : flat(this.#other);
      case 'array':
        return container(wholes(...node.items));
      case 'template':
        return flat(sum(wholes(...node.parts)));
      case 'not':
      case 'uriHost':
        return step(node.operand);
      case 'binary': {
        const sides = wholes(node.left, node.right);
        return flat(node.operator === '+' ? sum(sides) : Math.max(...sides));
      }
      case 'choice':
        return flat(Math.max(...wholes(node.test, node.yes, node.no).slice(1)));
      case 'call':
        return this.#callSize(node, step);
    }
  }

  #callSize(call: Call, step: (child: Expression) => Size): Size {
    const { receiver, args } = call;
    const isRecord = receiver.kind === 'variable' && receiver.name === 'record';
    const key = args[0]?.kind === 'string' ? args[0].text : undefined;
    const size = isRecord ? { whole: 2 * this.#total, part: this.read(key) } : step(receiver);
    return methods.get(call.name)?.size(size, call, args.map(step)) ?? flat(Infinity);
  }
}
