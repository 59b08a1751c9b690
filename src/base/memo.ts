import { compact } from './sharing.js';
import type { Steps } from './steps.js';

/**
 * Remembers one result for each immutable subject, for as long as the subject lives and the other inputs
 * stay identical. It never changes a result: a new memo gives the same, more slowly.
 */
export class Memo<Value> {
  readonly #last = new WeakMap<object, { readonly inputs: readonly unknown[]; readonly value: Value }>();

  get(subject: object, inputs: readonly unknown[], compute: () => Value): Value {
    const last = this.#last.get(subject);
    return last && areSame(last.inputs, inputs) ? last.value : this.#keep(subject, inputs, compute());
  }

  *getInSteps(subject: object, inputs: readonly unknown[], compute: () => Steps<Value>): Steps<Value> {
    const last = this.#last.get(subject);
    return last && areSame(last.inputs, inputs) ? last.value : this.#keep(subject, inputs, yield* compute());
  }

  #keep(subject: object, inputs: readonly unknown[], value: Value): Value {
    this.#last.set(subject, { inputs: compact(inputs), value });
    return value;
  }
}

export function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
