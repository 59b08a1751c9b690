import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import {
  readBoolean,
  readFloat,
  readInteger,
  readSize,
  readTime,
} from '../../../src/fluentd/syntax/fluentd-types.js';
import { methods } from '../../../src/fluentd/policy/ruby/methods.js';
import { tenantFilters } from '../../support/policy.js';
import { askRuby, runFilters } from './real-ruby.js';

const seed = 20_260_101;

function joined(words: string, maxLength: number): fc.Arbitrary<string> {
  return fc.array(fc.constantFrom(...words.split(' ')), { maxLength }).map((parts) => parts.join(''));
}

test('numbers, sizes, times and booleans are read as Fluentd reads them', async () => {
  const texts = fc.sample(joined('0 1 25 0.5 _ - + e-9 e3 0d k M g T B s m h d x # true yes', 4), {
    seed,
    numRuns: 2000,
  });
  const answers = await askRuby<Record<string, string | boolean>[]>('evaluate.rb', { texts });

  const readers = Object.entries({ integer: readInteger, float: readFloat, size: readSize, time: readTime });
  const misread = texts.filter(
    (text, index) =>
      readBoolean(text) !== answers[index]?.['boolean'] ||
      readers.some(([type, read]) => read(text) !== Number(answers[index]?.[type])),
  );
  expect(misread).toEqual([]);
});

test('no allowed method is a private one of Kernel, which a call on `time` would reach', async () => {
  const names = [...methods.keys(), 'system'];
  const answers = await askRuby<boolean[]>('evaluate.rb', { names });

  // The policy gives select no arguments, without which Kernel's fails at once.
  expect(names.filter((_, index) => answers[index])).toEqual(['select', 'system']);
});

test('a plugin name with ../ in it loads a Ruby file, and is refused wherever it can stand', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'bulkhead-policy-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const named = (file: string): string => `${'/..'.repeat(30)}${folder}/${file}`;
  const filters = [
    { parser: { parse: { type: named('a') } } },
    { parser: { parse: { type: 'multi_format', patterns: [{ format: named('b') }] } } },
    { stdout: { output_type: named('c') } },
  ];
  for (const file of ['a', 'b', 'c']) await writeFile(join(folder, `${file}.rb`), 'Canary.ring');

  const configs = filters.map((filter) => tenantFilters([filter], { trust: 'trusted' }).piece?.config ?? '');
  expect((await runFilters(configs, [])).map(({ rung }) => rung)).toEqual([true, true, true]);
  for (const filter of filters)
    expect(tenantFilters([filter]).problems).toMatchObject([{ reason: 'PolicyViolation' }]);
});
