import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sharing } from './sharing.js';

const { json } = fc.letrec((tie) => ({
  json: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom('1', '"1"', 'null'),
    fc.array(tie('json'), { maxLength: 2 }).map((items) => `[${items.join()}]`),
    fc
      .array(fc.tuple(fc.constantFrom('a', 'b', '__proto__', 'constructor'), tie('json')), { maxLength: 3 })
      .map((entries) => `{${entries.map(([key, value]) => `"${key}":${String(value)}`).join()}}`),
  ),
}));

test('the result reads as the value did, neither argument changes, and equal values become one', () => {
  fc.assert(
    fc.property(json, json, (text, likeText) => {
      const [value, like]: unknown[] = [JSON.parse(text), JSON.parse(likeText)];
      const before = JSON.stringify([value, value, like]);
      expect(JSON.stringify([sharing(value, like), value, like])).toBe(before);
      expect(sharing(JSON.parse(text), value)).toBe(value);
    }),
    { numRuns: 2000 },
  );
});

test('the equal parts of different values are kept once', () => {
  const output = (endpoint: string) => ({ http: { endpoint, buffer: { tags: ['a'] } } });
  const like = output('one');
  expect(sharing(output('two'), like).http.buffer).toBe(like.http.buffer);
});

test('a value of any depth is taken', () => {
  const deep = (): unknown => Array.from({ length: 100_000 }).reduce((inner) => [inner], []);
  expect(sharing(deep(), deep())).toHaveLength(1);
});
