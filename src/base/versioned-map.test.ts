import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VersionedMap } from './versioned-map.js';

const span = fc.record({
  from: fc.nat(600),
  length: fc.nat(400),
  value: fc.option(fc.nat(2), { nil: undefined }),
});

test('every version stays what a copied Map would be, whichever is changed next, and any two tell their differences', () => {
  const steps = fc.array(fc.record({ base: fc.nat(), spans: fc.array(span, { maxLength: 3 }) }));
  fc.assert(
    fc.property(steps, (all) => {
      const versions = [{ map: new VersionedMap<number, number>(), model: new Map<number, number>() }];
      for (const { base, spans } of all) {
        const before = versions.at(-1 - (base % Math.min(3, versions.length)))!;
        const changes = spans.flatMap(({ from, length, value }) =>
          Array.from({ length }, (_, index) => [from + index, value] as const),
        );
        const model = new Map(before.model);
        for (const [key, value] of changes) {
          if (value === undefined) model.delete(key);
          else model.set(key, value);
        }
        versions.push({ map: before.map.with(changes), model });
      }
      const last = versions.at(-1)!;
      const text = (items: Iterable<unknown>): string => [...items].map(String).toSorted().join(' ');
      for (const { map, model } of versions) {
        expect([text(map), map.size]).toEqual([text(model), model.size]);
        const keys = new Set([...model.keys(), ...last.model.keys()]);
        const differing = [...keys].filter((key) => model.get(key) !== last.model.get(key));
        expect(text(VersionedMap.changedKeys(map, last.map))).toBe(text(differing));
        expect(differing.map((key) => map.get(key))).toEqual(differing.map((key) => model.get(key)));
      }
    }),
    { numRuns: 50 },
  );
});

test('keys keep their order, and a change that changes nothing gives the same map', () => {
  const map = VersionedMap.from(new Map(Object.entries({ z: 1, a: 2, m: 3 })));
  expect([...map.with(Object.entries({ b: 4, z: 5, a: undefined })).keys()]).toEqual(['z', 'm', 'b']);
  expect(map.with(Object.entries({ z: 1, absent: undefined }))).toBe(map);
});
