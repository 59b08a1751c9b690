import { expect, test } from 'vitest';
import { isMarkedWith, lapsedMarks, markFor, markKey, marksIn } from './marks.js';

const now = Date.parse('2031-01-01T00:00:00Z');
const minutes = (count: number): number => now + count * 60_000;
const annotations = { [markKey('token')]: markFor('token', now), other: markFor('other', now) };

test.each([
  ['its token', 'token', now, true],
  ['its token, by a clock that is behind', 'token', minutes(-5), true],
  ['its token after ten minutes', 'token', minutes(10), false],
  ['a token that was made to last', 'token', minutes(-11), false],
  ['what a viewer can read of it', markFor('token', now).slice(0, 64), now, false],
  ['the token of another annotation', 'other', now, false],
  ['no token', '', now, false],
])('a mark lets in %s: %s', (_, token, time, expected) => {
  expect(isMarkedWith(marksIn(annotations), token, time)).toBe(expected);
});

test('only marks lapse, and only a few well-formed ones are kept', () => {
  expect([lapsedMarks(annotations, now), lapsedMarks(annotations, minutes(11))]).toEqual([
    [],
    [markKey('token')],
  ]);
  const many = Array.from({ length: 50 }, (_, at) => [
    markKey(`${at}`),
    at % 2 ? 'x'.repeat(5000) : markFor(`${at}`, now),
  ]);
  expect(marksIn(Object.fromEntries(many)).map(({ length }) => length)).toEqual(Array(8).fill(89));
});
