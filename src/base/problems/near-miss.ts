import { distance } from 'fastest-levenshtein';
import { quoted } from './problem.js';

const longestName = 253;

/** The candidate that `name` is most likely a misspelling of. */
export function nearMiss(name: string, candidates: Iterable<string>): string | undefined {
  if (name.length > longestName) return undefined;
  const plain = (text: string): string => text.toLowerCase().replace(/[-_.]/g, '');
  const allowed = name.length < 4 ? 1 : Math.max(2, Math.floor(name.length / 4));
  const wanted = plain(name);
  const ranked = [...candidates]
    .toSorted()
    .map((candidate) => ({ candidate, edits: distance(wanted, plain(candidate)) }))
    .filter(({ edits }) => edits <= allowed)
    .toSorted((a, b) => a.edits - b.edits);
  return ranked[0]?.candidate;
}

/** A closing sentence for a message, with its leading space, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const match = nearMiss(name, candidates);
  return match === undefined ? '' : ` Did you mean ${quoted(match)}?`;
}

const mostComparisons = 2000;

/** `didYouMean` within an allowance, since comparing every wrong name with every right one is work that can be piled up. */
export class Suggestions {
  #left = mostComparisons;

  for(name: string, candidates: ReadonlyMap<string, unknown>): string {
    if (candidates.size > this.#left) return '';
    this.#left -= candidates.size;
    return didYouMean(name, candidates.keys());
  }
}
