import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compileFilters, compileOutput } from '../../../src/fluentd/compile/compile.js';
import type { Compiled, Trust } from '../../../src/fluentd/plugins/writing/compiled.js';
import { mapParameters, plainDirective } from '../../../src/fluentd/syntax/directive.js';
import { printableSpelling } from '../../../src/fluentd/syntax/printable-spelling.js';
import { compactJson, unquote, whyUnsafeArgument, whyUnsafeKey } from '../../../src/fluentd/syntax/quote.js';
import { renderDirectives } from '../../../src/fluentd/syntax/render-directives.js';
import { rawCharactersIn } from '../../support/echo.js';
import { pieceContext, valueFrom } from '../../support/piece-context.js';
import { trickyText } from '../../support/tricky-text.js';
import { type Element, parseWithFluentd } from './fluentd-parser.js';

const syntax = fc.constantFrom(
  ...String.raw`" ' \ \\ \" \n \u00e9 \0 # #{ #{6*7} "#{6*7}" } { [ ] , : < > </match> <match @include @type a 1 1.50 1e3 null`.split(
    ' ',
  ),
  ...' | #|\t|\n|\r|\r\n|\0|\b|\f|\v|\u0085|\u00a0|\u2028|\ufeff|😀'.split('|'),
);
const soup = fc.array(
  fc.oneof({ arbitrary: syntax, weight: 5 }, fc.string({ unit: 'binary', maxLength: 3 })),
  { maxLength: 8 },
);
const strings = fc.oneof(
  { arbitrary: soup.map((parts) => parts.join('')), weight: 5 },
  soup.map((parts) => JSON.stringify(parts)),
  soup.map((parts) => `"${parts.join('')}"`),
  soup.map((parts) => `'${parts.join('')}'`),
  fc.json({ maxDepth: 2 }),
  fc.string({ unit: 'binary' }),
);
const deepJson = '['.repeat(120) + ']'.repeat(120);
const samples = [
  ...fc.sample(strings, { seed: 20_240, numRuns: 2500 }),
  '',
  deepJson,
  '[-0]',
  '[12345678901234567890]',
];

function configOf({ piece, problems }: Compiled): string {
  expect(problems).toEqual([]);
  return piece?.config ?? '';
}

function parameters(element: Element | undefined): Record<string, string> {
  return Object.fromEntries(element?.parameters ?? []);
}

describe.each([false, true])('with embedded Ruby evaluated: %s', (evaluate) => {
  test('any value arrives unchanged, and leaves the next line alone', () => {
    const texts = samples.map((value) =>
      renderDirectives([plainDirective('match', '**', { a: value, b: '#{6*7}' })]),
    );
    const arrived = parseWithFluentd(texts, { evaluate }).map(
      ({ error, sections }) => error ?? parameters(sections[0]),
    );
    expect(arrived).toEqual(samples.map((a) => ({ a, b: '#{6*7}' })));
  });

  test('any key or argument that is not refused arrives unchanged', () => {
    const safe = samples.filter(
      (text) => whyUnsafeKey(text) === undefined && whyUnsafeArgument(text) === undefined,
    );
    const keys = samples.filter((text) => whyUnsafeKey(text) === undefined);
    const texts = keys.map((key, index) =>
      renderDirectives([plainDirective('record', safe[index % safe.length] ?? '', { [key]: 'v' })]),
    );
    expect(safe.length).toBeGreaterThan(500);
    expect(parseWithFluentd(texts, { evaluate })).toEqual(
      keys.map((key, index) => ({
        sections: [
          { name: 'record', argument: safe[index % safe.length], parameters: [[key, 'v']], sections: [] },
        ],
      })),
    );
  });

  test("a Secret's value is literal, less its trailing line breaks", () => {
    const values = samples.slice(0, 600);
    const texts = values.map((password) =>
      configOf(
        compileOutput(
          { redis: { password: valueFrom('db', 'password') } },
          pieceContext({}, { db: { password } }),
        ),
      ),
    );
    const arrived = parseWithFluentd(texts, { evaluate }).map(
      ({ sections }) => parameters(sections[0]).password,
    );
    expect(arrived).toEqual(values.map((value) => value.replace(/[\r\n]+$/, '')));
  });
});

describe('what Fluentd reads out of an unquoted value today', () => {
  const asWritten = (texts: readonly string[]): (string | undefined)[] =>
    parseWithFluentd(texts.map((text) => `<a>\nkey ${text}\n</a>\n`)).map(
      ({ sections }) => parameters(sections[0]).key,
    );
  const oneLine = samples.filter((text) => !/[\r\n]|#\{/.test(text));

  test('a quoted literal has the same content for us', () => {
    const literals = oneLine.filter((text) => unquote(text) !== undefined);
    expect(literals.length).toBeGreaterThan(100);
    expect(literals.map(unquote)).toEqual(asWritten(literals));
  });

  test('a quoted literal that Fluentd reads whole is one for us too', () => {
    const candidates = oneLine.filter((text) => /^(["']).*\1$/s.test(text) && !text.includes('#'));
    expect(candidates.map(unquote)).toEqual(asWritten(candidates));
  });

  test('JSON has the same form for us', () => {
    const json = ['{ "a": [1, 2], "b": "\\u00fc \\/ # x" }', '[ "a b",  {"10": true, "9": null} ]'];
    expect(json.map(compactJson)).toEqual(asWritten(json));
  });
});

describe('a value in a spec', () => {
  function arriving(values: readonly string[], trust: Trust): (string | undefined)[] {
    const texts = values.map((value) =>
      configOf(
        compileFilters([{ record_transformer: { records: [{ value }] } }], [], pieceContext({ trust })),
      ),
    );
    return parseWithFluentd(texts, { evaluate: true }).map(
      ({ sections }) => parameters(sections[0]?.sections[0]).value,
    );
  }

  test('keeps its meaning', () => {
    const cases = [
      ['a #b', 'a #b'],
      ['[x] y', '[x] y'],
      ['  padded ', '  padded '],
      ['"a" and "b"', '"a" and "b"'],
      ['"tab\\there"', 'tab\there'],
      ["'it\\'s \\d'", "it's \\d"],
      ['block scalar\n', 'block scalar'],
      ['two\nlines\n', 'two\nlines\n'],
      ['{"a": "b"}', '{"a":"b"}'],
      ['x\n</match>\n<match **>', 'x\n</match>\n<match **>'],
    ] as const;
    expect(
      arriving(
        cases.map(([given]) => given),
        'trusted',
      ),
    ).toEqual(cases.map(([, arrives]) => arrives));
  });

  const embedded = [
    `"#{ENV['GREETING']}"`,
    `"a #{ENV["GREETING"]}"`,
    '["#{6*7}", "# b"]',
    '#{6*7}',
    '"\\#{6*7}"',
  ];

  test.each(['trusted', 'warn'] as const)('runs as Ruby in double quotes, with trust %s', (trust) => {
    expect(arriving(embedded, trust)).toEqual([
      'from the environment',
      'a from the environment',
      '["42","# b"]',
      '#{6*7}',
      '#{6*7}',
    ]);
  });

  test("stays text in a tenant's", () => {
    expect(arriving(embedded, 'enforce')).toEqual([
      "#{ENV['GREETING']}",
      '"a #{ENV["GREETING"]}"',
      '["#{6*7}","# b"]',
      '#{6*7}',
      '#{6*7}',
    ]);
  });
});

test('the printable spelling of a config means the same', () => {
  const tricky = fc.sample(trickyText, { seed: 13, numRuns: 400 }).map((text) => text.toWellFormed());
  const plain = [...tricky, ...tricky.map((text) => JSON.stringify([text])), ...samples.slice(0, 500)].map(
    (text) => {
      const name = (whyUnsafeKey(text) ?? whyUnsafeArgument(text)) === undefined ? text : 'a';
      return plainDirective('record', name, { [name]: text });
    },
  );
  const embedded = ['"é😀\u202E\u001B#{6*7}"', `"#{'\u001B' + "\u007F\\t"}"`, '["#{6*7}\u2028"]'].map(
    (text) =>
      mapParameters(plainDirective('record', '', { a: '' }), (one) => ({
        ...one,
        value: { kind: 'embedded', text },
      })),
  );
  const [raw = [], shown = []] = [undefined, printableSpelling].map((respell) =>
    [...plain, ...embedded].map((directive) => renderDirectives([directive], respell)),
  );
  expect(rawCharactersIn(shown.join(''))).toEqual([]);
  const meant = parseWithFluentd(raw, { evaluate: true });
  expect(meant.filter(({ error }) => error)).toEqual([]);
  expect(parseWithFluentd(shown, { evaluate: true })).toEqual(meant);
});
