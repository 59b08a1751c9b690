import { expect, test } from 'vitest';
import type { PieceToCheck } from '../../core/plan/judge.js';
import { EditDebounce } from './edit-debounce.js';

/** A piece is named `namespace/version`. */
function wanting(...hashes: string[]): Map<string, PieceToCheck> {
  return new Map(hashes.map((hash) => [hash, { namespace: hash.split('/')[0] } as PieceToCheck]));
}

test("a piece that replaces an unchecked one waits, and neither a neighbour's nor one that lasts does", () => {
  const settling = new EditDebounce();
  settling.note(wanting('loop/1'), () => false, 0);
  expect(settling.delays('loop/1', 0)).toBe(false);
  for (let now = 100; now <= 3000; now += 100) {
    settling.note(
      wanting(`loop/at-${now}`, 'loop/lasting', `quiet/${now > 1000}`),
      (hash) => hash.startsWith('quiet'),
      now,
    );
    expect(settling.delays(`loop/at-${now}`, now)).toBe(true);
    expect(settling.delays(`quiet/${now > 1000}`, now)).toBe(false);
  }
  expect(settling.delays('loop/lasting', 3000)).toBe(false);
  expect(settling.delays('loop/at-3000', 5000)).toBe(false);

  settling.note(wanting('loop/later'), () => true, 6000);
  expect(settling.delays('loop/later', 6000)).toBe(false);
});
