/**
 * Remembers one result for each immutable subject, for as long as the subject lives and the other inputs
 * stay identical. It never changes a result: a new memo gives the same, more slowly.
 */
export class Memo<Value> {
  readonly #last = new WeakMap<object, { readonly inputs: readonly unknown[]; readonly value: Value }>();

  get(subject: object, inputs: readonly unknown[], compute: () => Value): Value {
    const last = this.#last.get(subject);
    if (
      last?.inputs.length === inputs.length &&
      last.inputs.every((input, index) => input === inputs[index])
    ) {
      return last.value;
    }
    const value = compute();
    this.#last.set(subject, { inputs, value });
    return value;
  }
}
