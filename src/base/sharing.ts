/** Deeper parts are left as they are, so that no input can exhaust the stack. */
const deepest = 16;

function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function shareList(list: readonly unknown[], like: readonly unknown[], depth: number): readonly unknown[] {
  const shared = list.map((item, index) => share(item, like[index], depth));
  return list.length === like.length && shared.every((item, index) => item === like[index]) ? like : shared;
}

function shareRecord(record: Record<string, unknown>, like: Record<string, unknown>, depth: number): object {
  const [keys, likeKeys] = [Object.keys(record), Object.keys(like)];
  // A copy by spread keeps a key called __proto__ as data, and so do the assignments to it.
  const shared = { ...record };
  let isEqual = keys.length === likeKeys.length;
  for (const [index, key] of keys.entries()) {
    const other = Object.hasOwn(like, key) ? like[key] : undefined;
    shared[key] = share(record[key], other, depth);
    isEqual &&= key === likeKeys[index] && shared[key] === other;
  }
  return isEqual ? like : shared;
}

function share(value: unknown, like: unknown, depth: number): unknown {
  // Equal strings are `===`, and may still be two in memory.
  if (Object.is(value, like)) return like;
  if (depth === deepest) return value;
  if (Array.isArray(value) && Array.isArray(like)) return shareList(value, like, depth + 1);
  return isPlain(value) && isPlain(like) ? shareRecord(value, like, depth + 1) : value;
}

/**
 * Gives a value equal to `value`, down to the order of its keys, with every part that `like` has too taken from there.
 * Thousands of resources say mostly the same as their neighbours, and so take a fraction of the memory.
 */
export function sharing<T>(value: T, like: unknown): T {
  // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- only equal parts are exchanged
  return share(value, like, 0) as T;
}

/** A function that has each value share with the one before it. */
export function sharingInTurn(): <T>(value: T) => T {
  let last: unknown;
  return (value) => {
    const shared = sharing(value, last);
    last = shared;
    return shared;
  };
}

const empty: readonly never[] = [];

/** For a list that is kept for long. One that has grown by `push`, `filter` or a spread has room for 16 more. */
export function compact<T>(list: readonly T[]): readonly T[] {
  return list.length === 0 ? empty : list.slice();
}
