import fc from 'fast-check';
import { expect, test } from 'vitest';
import { components } from './components.js';

test('two nodes have one number exactly when each reaches the other', () => {
  const node = fc.constantFrom('a', 'b', 'c', 'd', 'e', 'f');
  const property = fc.property(fc.dictionary(node, fc.array(node, { maxLength: 3 })), (graph) => {
    const reaches = (from: string, to: string): boolean => {
      const reached = new Set([from]);
      for (const each of reached) for (const next of graph[each] ?? []) reached.add(next);
      return reached.has(to);
    };
    const numbers = components(new Map(Object.entries(graph)));
    for (const [from, targets] of Object.entries(graph))
      for (const to of targets) expect(numbers.get(from) === numbers.get(to)).toBe(reaches(to, from));
  });
  fc.assert(property, { seed: 3, numRuns: 300 });
});

test('a ring of 50,000 is one component', () => {
  const ring = new Map(
    Array.from({ length: 50_000 }, (_, index) => [`${index}`, [`${(index + 1) % 50_000}`]]),
  );
  expect(new Set(components(ring).values()).size).toBe(1);
});
