const nothing: readonly never[] = [];

/**
 * For a list that is kept for every Flow. One that was built by `push`, `filter`, `flatMap` or a spread has room for
 * 17 items, and all empty ones can be one.
 */
export function compact<T>(items: readonly T[]): readonly T[] {
  return items.length === 0 ? nothing : items.slice();
}

const noEntries: ReadonlyMap<never, never> = new Map<never, never>();
const noFields = {};

export function compactMap<Key, Value>(map: ReadonlyMap<Key, Value>): ReadonlyMap<Key, Value> {
  return map.size === 0 ? noEntries : map;
}

export function compactRecord<Value>(
  record: Readonly<Record<string, Value>>,
): Readonly<Record<string, Value>> {
  return Object.keys(record).length === 0 ? noFields : record;
}
