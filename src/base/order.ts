/** By code unit, so that the same input gives the same bytes in every locale. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function sortedBy<T>(items: Iterable<T>, key: (item: T) => string): T[] {
  return Array.from(items, (item) => ({ item, key: key(item) }))
    .toSorted((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}
