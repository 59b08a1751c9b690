import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { endpoint, filters, lines, output, pem, problems, warned } from '../../../test/support/compiling.js';
import { mountFrom, pieceContext, valueFrom } from '../../../test/support/piece-context.js';
import { formatPath } from '../../base/problems/problem.js';
import type { PluginField } from '../plugins/define.js';
import { filterFields, type FilterPlugins, outputFields, type OutputPlugins } from '../plugins/registry.js';
import { compileOutput } from './compile.js';

describe('a piece', () => {
  test('has no id and no default buffer path', () => {
    expect(output({ redis: { port: 6379 } }).piece?.config).toBe(
      [
        '<match **>',
        '  @type redis',
        '  port 6379',
        '  <buffer tag,time>',
        '    @type file',
        '    retry_forever true',
        '    timekey 10m',
        '    timekey_wait 1m',
        '  </buffer>',
        '</match>',
        '',
      ].join('\n'),
    );
  });

  test('of no filters is empty', () => {
    expect(filters([]).piece).toMatchObject({ kind: 'filters', config: '' });
  });

  test("has a hash that follows its content, a mounted file's too, and not the order of keys", () => {
    const hashOf = (headers: Record<string, string>, ca: string): string | undefined =>
      compileOutput(
        { http: { endpoint, headers, tls_ca_cert_path: mountFrom('tls', 'ca') } },
        pieceContext({}, { tls: { ca } }),
      ).piece?.hash;
    expect(hashOf({ a: '1', b: '2' }, 'one')).toBe(hashOf({ b: '2', a: '1' }, 'one'));
    expect(hashOf({ a: '1' }, 'one')).not.toBe(hashOf({ a: '1' }, 'two'));
  });

  test('runs what the policy made of it, and keeps the directives as written', () => {
    const compiled = output({ http: { endpoint, buffer: { path: '/buffers/mine' } } }, { trust: 'enforce' });
    expect(compiled.piece).toMatchObject({
      trusted: false,
      config: expect.not.stringContaining('/buffers/mine'),
    });
    expect(JSON.stringify(compiled.directives())).toContain('/buffers/mine');
  });

  test('leaves out the buffer path with several workers', () => {
    const compiled = output({ http: { endpoint, buffer: { path: '/buffers/mine' } } }, { workers: 2 });
    expect(compiled.piece?.config).not.toContain('/buffers/mine');
    expect(warned(compiled)).toEqual(['NoEffect spec.http.buffer.path']);
  });

  test('parses the key that holds the log line', () => {
    expect(lines(filters([{ parser: { parse: { type: 'json' } } }], { logKey: 'log' }))).toContain(
      'key_name log',
    );
  });
});

describe('problems', () => {
  test('are all reported at once, and leave no piece', () => {
    const compiled = output({
      nullout: {},
      splunkHec: {
        hec_host: 'a',
        hec_token: valueFrom('login', 'pasword'),
        index: 'a',
        index_key: 'b',
        ca_file: { value: pem },
        fields: { 'a\nb': '' },
        buffer: { tags: 'tag>' },
      },
    });
    expect(compiled.piece).toBeUndefined();
    expect(problems(compiled)).toEqual([
      'spec: Several plugins are set: nullout, splunkHec. Give each an Output of its own.',
      'spec.splunkHec.index_key: Set either index or index_key, not both.',
      'spec.splunkHec.ca_file: This takes the path of a file, not its content. Put the content in a Secret and refer to it with mountFrom.',
      'spec.splunkHec.buffer.tags: "tag>" cannot be used here, because it has an angle bracket.',
      'spec.splunkHec.hec_token.valueFrom.secretKeyRef.key: Secret "login" has no key "pasword". Did you mean "password"?',
      'spec.splunkHec.fields["a\\nb"]: The key "a\\nb" cannot be used, because it has a line break or another control character.',
    ]);
  });

  test.each<[FilterPlugins, string]>([
    [{}, 'PluginCount spec.filters[0]'],
    [{ stdout: {}, dedot: {} }, 'PluginCount spec.filters[0]'],
    [
      { record_modifier: { records: [{ '@include': '/etc/hosts' }] } },
      'UnsafeText spec.filters[0].record_modifier.records[0]["@include"]',
    ],
    [
      { geoip: { records: [{ '"@include"': '/etc/hosts' }] } },
      'UnsafeText spec.filters[0].geoip.records[0]["\\"@include\\""]',
    ],
    [{ prometheus: { labels: { '': 'a' } } }, 'UnsafeText spec.filters[0].prometheus.labels[""]'],
    [
      { tag_normaliser: { match_tag: '**\n@type exec' } },
      'UnsafeText spec.filters[0].tag_normaliser.match_tag',
    ],
    [{ parser: { parsers: [{}] } }, 'InvalidField spec.filters[0].parser.parsers'],
    [
      { parser: { parse: { type: 'json', patterns: [{ format: 'json' }] } } },
      'InvalidField spec.filters[0].parser.parse.patterns[0].format',
    ],
    [
      { parser: { parse: { grok_patterns: [{ pattern: '' }] } } },
      'InvalidField spec.filters[0].parser.parse.grok_patterns[0].pattern',
    ],
  ])('%j', (filter, expected) => {
    expect(filters([filter]).problems.map(({ reason, path }) => `${reason} ${formatPath(path)}`)).toEqual([
      expected,
    ]);
  });

  /** Specs of the right types, in which any field may be missing. */
  function specs(field: PluginField): fc.Arbitrary<unknown> {
    const texts = fc.constantFrom(
      '',
      ' ',
      'login',
      'password',
      '"',
      '[1',
      '"#{1}"',
      'a\nb',
      '</match>',
      '@include',
      '__proto__',
    );
    const items = field.items;
    if (field.type === 'array' && items) return fc.array(specs(items), { maxLength: 2 });
    if (field.type === 'map') return fc.dictionary(texts, texts, { maxKeys: 2 });
    if (field.type !== 'object')
      return (
        { integer: fc.integer({ min: -1, max: 2 }), boolean: fc.boolean() }[field.type as string] ?? texts
      );
    const children = Object.entries(field.fields ?? {}).map(([name, child]) =>
      specs(child).map((value) => [name, value] as const),
    );
    return fc.array(fc.oneof(...children), { maxLength: 4 }).map((entries) => Object.fromEntries(entries));
  }

  test.each(['trusted', 'enforce'] as const)('never become exceptions, with trust %s', (trust) => {
    const sample = (fields: object): unknown[] =>
      Object.entries(fields).flatMap(([key, field]) =>
        fc.sample(specs(field as PluginField), { seed: 7, numRuns: 25 }).map((spec) => ({ [key]: spec })),
      );
    const compiled = [
      ...sample(outputFields).map((spec) => output(spec as OutputPlugins, { trust })),
      ...sample(filterFields).map((spec) => filters([spec as FilterPlugins], { trust })),
    ];
    expect(
      compiled.filter(({ piece, problems: found }) => (piece === undefined) !== found.length > 0),
    ).toEqual([]);
    expect(compiled.filter(({ piece }) => piece).length).toBeGreaterThan(300);
  });
});

describe('warnings', () => {
  test('say that a blank separator is empty', () => {
    const compiled = filters([' ', '\n', '', '" "'].map((separator) => ({ concat: { separator } })));
    expect(lines(compiled).filter((line) => line.startsWith('separator'))).toEqual([
      'separator ""',
      'separator ""',
      'separator ""',
      'separator " "',
    ]);
    expect(warned(compiled)).toEqual([
      'Adjusted spec.filters[0].concat.separator',
      'Adjusted spec.filters[1].concat.separator',
    ]);
  });

  test('name what has no effect', () => {
    const compiled = filters([
      { parser: { reserve_data: true, parse: { type: 'json', local_time: true, multiline: ['/a/'] } } },
      { concat: { n_lines: 0 } },
    ]);
    expect(warned(compiled)).toEqual([
      'NoEffect spec.filters[0].parser.parse.multiline',
      'NoEffect spec.filters[0].parser.parse.local_time',
      'NoEffect spec.filters[1].concat.n_lines',
    ]);
  });

  test("say that a tenant's embedded Ruby stays text", () => {
    const compiled = output({ http: { endpoint, content_type: `"#{ENV['X']}"` } }, { trust: 'enforce' });
    expect(lines(compiled)).toContain(`content_type "\\#{ENV['X']}"`);
    expect(warned(compiled)).toEqual(['Adjusted spec.http.content_type']);
  });
});

describe('what a piece shares with other Flows', () => {
  test('labels, also in a raw filter, and not record keys of that name', () => {
    const { labels } = filters([
      { concat: { timeout_label: '@late' } },
      { raw: { config: '@type concat\ntimeout_label "@later" # why' } },
      { record_modifier: { records: [{ timeout_label: '@no', '@label': '@no' }] } },
    ]);
    expect(labels).toEqual([
      { label: '@late', path: ['spec', 'filters', 0, 'concat', 'timeout_label'] },
      { label: '@later', path: ['spec', 'filters', 1, 'raw', 'config'] },
    ]);
    expect(output({ relabel: { label: '@a' } }).labels).toEqual([
      { label: '@a', path: ['spec', 'relabel', 'label'] },
    ]);
  });

  test('metrics, whose signature follows the label keys and not their values or place', () => {
    const metric = { name: 'lines', type: 'counter', desc: 'Lines' };
    const { metrics } = filters([
      { prometheus: { labels: { a: '1' }, metrics: [{ ...metric, labels: { b: '2' } }] } },
      {
        raw: {
          config:
            '@type prometheus\n<metric>\nname lines\ntype counter\n<labels>\nb x\na y\n</labels>\n</metric>',
        },
      },
      { prometheus: { metrics: [{ ...metric, labels: { a: '1' } }] } },
    ]);
    expect(metrics.map(({ name }) => name)).toEqual(['lines', 'lines', 'lines']);
    expect(metrics.map(({ signature }) => signature === metrics[0]?.signature)).toEqual([true, true, false]);
  });
});

test.each([
  [undefined, 'spec.filters'],
  ['7', 'spec.filters'],
  ['0/key_name', 'spec.filters[0].parser.key_name'],
  ['0/parse:0/format2', 'spec.filters[0].parser.parse.multiline[1]'],
  ['0/parse:0/unheard_of', 'spec.filters[0].parser.parse'],
  ['1/record:1/a/b', 'spec.filters[1].record_modifier.records[1]["a/b"]'],
  ['1/record:5/a', 'spec.filters[1].record_modifier'],
])('a failure at %s is traced to %s', (at, path) => {
  const compiled = filters([
    { parser: { parse: { type: 'multiline', multiline: ['/a/', '/b/'] } } },
    { record_modifier: { records: [{ a: '1' }, { 'a/b': '2' }] } },
  ]);
  expect(formatPath(compiled.fieldAt(at))).toBe(path);
});
