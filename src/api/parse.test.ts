import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseCount } from '../../test/support/long.js';
import { formatFinding } from '../base/problems/problem.js';
import { tenancyAnnotation } from './definitions/tenancy.js';
import { parseSpec, withoutFollowUps } from './parse.js';
import type { Kind, Resource } from './resources.js';

function resource<K extends Kind>(kind: K, spec: unknown, more: object = {}): Resource<K> {
  return { kind, metadata: { name: 'app', namespace: 'team-a' }, spec, ...more };
}

const problemsOf = (given: Resource): string[] => parseSpec(given).problems.map(formatFinding);
const http = (fields: object): object => ({ http: { endpoint: 'https://example.com', ...fields } });
const logging = (fields: object): object => ({ controlNamespace: 'logging', ...fields });

describe('the spec', () => {
  test('gets the defaults of the CRD, also inside an open type, and the input stays as it was', () => {
    const spec = { sidecarContainers: [{ name: 'a', ports: [{ containerPort: 1 }], tty: true }] };
    const before = structuredClone(spec);
    expect(parseSpec(resource('FluentdConfig', spec))).toEqual({
      spec: { sidecarContainers: [{ name: 'a', ports: [{ containerPort: 1, protocol: 'TCP' }], tty: true }] },
      problems: [],
      warnings: [],
    });
    expect(spec).toEqual(before);
  });

  test('takes null for absent, in objects and in maps', () => {
    const parsed = parseSpec(
      resource('Flow', { filters: null, match: [{ select: { labels: { a: null, b: 'c' } } }] }),
    );
    expect(parsed).toEqual({
      spec: { match: [{ select: { labels: { b: 'c' } } }] },
      problems: [],
      warnings: [],
    });
  });

  test('loses what is wrong, keeps the places in its lists, and has every problem reported', () => {
    const parsed = parseSpec(
      resource('Flow', {
        flowLabel: 1,
        localOutputRefs: [null, 'sink'],
        filters: ['x', { stdout: {} }],
        extra: 1,
      }),
    );
    expect(parsed.spec).toEqual({ localOutputRefs: ['', 'sink'], filters: [{}, { stdout: {} }] });
    expect(parsed.problems.map(({ reason, path }) => [reason, ...path].join(' '))).toEqual([
      'InvalidField spec flowLabel',
      'InvalidField spec localOutputRefs 0',
      'InvalidField spec filters 0',
      'UnknownField spec extra',
    ]);
    const later = [
      { path: ['spec', 'filters', 0, 'grep'] },
      { path: ['spec', 'filters', 1] },
      { path: ['spec'] },
    ];
    expect(withoutFollowUps(later, parsed.problems)).toEqual(later.slice(1));
  });

  test("treats the names of JavaScript's own properties as text", () => {
    const spec: unknown = JSON.parse(
      '{"selectors": {"__proto__": "a", "constructor": "b"}, "toString": {}, "__proto__": {"flowLabel": "x"}}',
    );
    const parsed = parseSpec(resource('Flow', spec));
    expect(Object.entries(parsed.spec.selectors ?? {})).toEqual([
      ['__proto__', 'a'],
      ['constructor', 'b'],
    ]);
    expect(parsed.spec.flowLabel).toBeUndefined();
    expect(parsed.problems.map(({ path }) => path[1])).toEqual(['toString', '__proto__']);
  });

  test('is clean on a second pass, whatever came in', () => {
    const key = fc.constantFrom(
      'match',
      'select',
      'labels',
      'filters',
      'parser',
      'parse',
      'record_transformer',
      'records',
      'a/b~',
      '__proto__',
    );
    fc.assert(
      fc.property(fc.anything({ key, maxDepth: 6 }), (spec) => {
        expect(parseSpec(resource('Flow', parseSpec(resource('Flow', spec)).spec)).problems).toEqual([]);
      }),
      { seed: 1, numRuns: caseCount(500, 10_000) },
    );
  });

  test('gives at most 100 problems', () => {
    const spec = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => [`field${index}`, 1]));
    expect(parseSpec(resource('Output', spec))).toMatchObject({ spec: {}, problems: { length: 100 } });
  });
});

describe('a problem says what to do', () => {
  test.each<[Kind, unknown, string]>([
    [
      'Flow',
      { localOutputRef: [] },
      'spec.localOutputRef: There is no such field. Did you mean "localOutputRefs"?',
    ],
    ['Flow', { filters: [{ recordTransformer: {} }] }, 'Did you mean "record_transformer"?'],
    ['Flow', { match: [{ select: { pods: [] } }] }, 'The fields here are labels, hosts, container_names.'],
    [
      'Flow',
      { match: [{ select: { namespaces: [] } }] },
      'select.namespaces: This field is ClusterFlow only.',
    ],
    [
      'Flow',
      { match: [{ select: null, labels: {} }] },
      'belongs under spec.match[0].select or spec.match[0].exclude.',
    ],
    ['Flow', { filters: [{ parser: { types: 'a:integer' } }] }, 'belongs under spec.filters[0].parser.parse'],
    [
      'Flow',
      { match: [{ localOutputRefs: [] }] },
      'spec.match[0].localOutputRefs: This field belongs under spec.',
    ],
    ['Flow', { filters: [{ enhanceK8s: {} }] }, 'spec.filters[0].enhanceK8s: This field was removed'],
    [
      'Flow',
      { localOutputRefs: 'sink' },
      'This must be a list, but it is a string. Start each entry with "- ".',
    ],
    ['Flow', { selectors: { canary: true } }, 'This must be a string, but it is a boolean. Quote it'],
    ['Flow', [], 'spec: This must be an object with fields, but it is a list.'],
    ['ClusterFlow', { localOutputRefs: [] }, 'This field is Flow only.'],
    ['Output', { ...http({}), protected: true }, 'This field is ClusterOutput only.'],
    ['Output', { ...http({}), buffer: {} }, 'spec.buffer: This field belongs under spec.http.'],
    ['Output', http({ flush_interval: '1s' }), 'belongs under spec.http.buffer.'],
    [
      'Output',
      http({ buffer: { timekey: 60 } }),
      'timekey: This must be a string, but it is a number. Quote it.',
    ],
    [
      'Output',
      http({ open_timeout: '30' }),
      'This must be a whole number, but it is a string. Remove the quotes.',
    ],
    ['Output', http({ open_timeout: 0.5 }), 'This must be a whole number, but it is a fraction.'],
    ['Output', { http: {} }, 'spec.http.endpoint: This field is required.'],
    ['Logging', undefined, 'spec.controlNamespace: This field is required.'],
    ['Logging', logging({ nodeAgents: [] }), 'spec.nodeAgents: This field was removed'],
    ['Logging', logging({ tenancy: { tolerate: ['MisingOutput'] } }), 'Did you mean "MissingOutput"?'],
    [
      'Logging',
      logging({ tenancy: { limits: { disk: '2GB' } } }),
      'a number of bytes, such as 500Mi or 2Gi.',
    ],
    [
      'Logging',
      logging({ tenancy: { limits: { overrides: { a: { flows: -1 } } } } }),
      'This must be 0 or more.',
    ],
    ['Logging', logging({ tenancy: { trustedNamespaces: 'a' } }), 'must be a list or an object with fields'],
    [
      'Logging',
      logging({ tenancy: { trustedNamespaces: { matchLabel: {} } } }),
      'Did you mean "matchLabels"?',
    ],
    ['FluentbitAgent', { inputTail: { storage_type: 'memory' } }, 'Did you mean "storage.type"?'],
  ])('%s %j', (kind, spec, expected) => {
    expect(problemsOf(resource(kind, spec))).toEqual([expect.stringContaining(expected)]);
  });

  test('about a field that slipped out of spec', () => {
    const advice = 'This field belongs under spec. Move it there, and check the indentation.';
    expect(problemsOf(resource('Flow', {}, { metadata: { name: 'a', filters: [] } }))).toEqual([
      `metadata.filters: ${advice}`,
    ]);
    expect(problemsOf(resource('Logging', logging({}), { fluentd: {} }))).toEqual([`fluentd: ${advice}`]);
  });

  test('without repeating a password that stands where a Secret reference belongs', () => {
    const problems = problemsOf(
      resource('Output', http({ auth: { username: { value: 424242 }, password: 'hunter2' } })),
    );
    expect(problems).toEqual([
      expect.stringContaining('username.value: This must be a string'),
      expect.stringContaining('password: This must be a Secret reference, but it is a string.'),
    ]);
    expect(problems.join()).not.toMatch(/hunter2|424242/);
  });
});

test('a deprecated field is kept, with a warning', () => {
  const { spec, problems, warnings } = parseSpec(resource('Flow', { selectors: { app: 'web' } }));
  expect({ spec, problems }).toEqual({ spec: { selectors: { app: 'web' } }, problems: [] });
  expect(warnings.map(formatFinding)).toEqual([
    'spec.selectors: This field is deprecated. Use match with select.labels.',
  ]);
});

describe('the tenancy annotation', () => {
  const annotated = (text: string, fields: object = {}): Resource<'Logging'> =>
    resource('Logging', logging(fields), {
      metadata: { name: 'main', annotations: { [tenancyAnnotation]: text } },
    });

  test.each(['{"policy": "warn", "trustedNamespaces": ["a"]}', 'policy: warn\ntrustedNamespaces: [a]'])(
    'is read from %j',
    (text) => {
      expect(parseSpec(annotated(text))).toMatchObject({
        spec: { tenancy: { policy: 'warn', trustedNamespaces: ['a'] } },
        problems: [],
      });
    },
  );

  test('gives way to the spec, key by key', () => {
    const { spec } = parseSpec(
      annotated('{policy: warn, lastKnownGood: false}', { tenancy: { policy: 'enforce' } }),
    );
    expect(spec.tenancy).toEqual({ policy: 'enforce', lastKnownGood: false });
  });

  test.each([
    ['{"polcy": "warn"}', '.polcy: There is no such field. Did you mean "policy"?'],
    [
      '{"policy": ',
      ': This must hold the fields of spec.tenancy as JSON or YAML, such as {"policy": "warn"}.',
    ],
  ])('has its problem at its own path: %s', (text, rest) => {
    expect(problemsOf(annotated(text))).toEqual([`metadata.annotations["${tenancyAnnotation}"]${rest}`]);
  });
});
