import { expect, test } from 'vitest';
import { amountOf } from './quantity.js';

test.each([
  ['250m', 0.25],
  ['.5', 0.5],
  [2, 2],
  ['3k', 3000],
  ['400M', 4e8],
  ['1Ki', 1024],
  ['1.5Gi', 1.5 * 2 ** 30],
  ['1E', 1e18],
  ['12e3', 12000],
  ['1GB', NaN],
])('the quantity %s is %d', (quantity, amount) => {
  expect(amountOf(quantity)).toBe(amount);
});
