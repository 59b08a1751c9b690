import { sortedBy } from '../../base/order.js';

/** The order in which rivals get their way: whoever has it now, then the oldest, then by name. */
export function bySeniority<T extends { readonly created: string; readonly id: string }>(
  rivals: Iterable<T>,
  isIncumbent: (rival: T) => boolean,
): T[] {
  return sortedBy(rivals, (rival) => `${isIncumbent(rival) ? 0 : 1} ${rival.created} ${rival.id}`);
}
