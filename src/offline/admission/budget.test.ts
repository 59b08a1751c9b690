import { expect, test } from 'vitest';
import { Budget } from './budget.js';

test('a namespace that has used its time waits until that is repaid, and others do not', () => {
  const budget = new Budget();
  budget.open('busy', 0)!(6000);
  expect(budget.open('busy', 10_000)).toBeUndefined();
  expect(budget.open('quiet', 10_000)).toBeDefined();
  expect(budget.open('busy', 20_000)).toBeDefined();
});

test('many namespaces together get no more than half of the time', () => {
  const budget = new Budget();
  for (const namespace of ['a', 'b', 'c', 'd', 'e']) budget.open(namespace, 0)!(1000);
  expect(budget.open('f', 9999)).toBeUndefined();
  expect(budget.open('f', 10_000)).toBeDefined();
});

test('a namespace has only so many reviews open at once', () => {
  const budget = new Budget();
  const open = Array.from({ length: 20 }, () => budget.open('busy', 0)).filter(Boolean);
  expect(open).toHaveLength(8);
  expect(budget.open('quiet', 0)).toBeDefined();
  open[0]!(0);
  expect(budget.open('busy', 0)).toBeDefined();
});
