import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { bulkhead, flow, folderWith, logging, login, manifest, output, validated, yaml } from './run-cli.js';

const typo = yaml(
  flow('a/app', { localOutputRefs: ['snik'] }),
  output('a/sink'),
  flow('b/app'),
  output('b/sink'),
);
const message = 'Output "snik" does not exist in namespace a. Did you mean "sink"?';

describe('output', () => {
  test('as JSON has a verdict for each resource, and blames only the guilty one', async () => {
    const clean = { problems: [], warnings: [] };
    const guilty = { kind: 'Flow', namespace: 'a', name: 'app' };
    const field = 'spec.localOutputRefs[0]';
    expect(await validated(typo)).toEqual({
      status: 1,
      resources: [
        { ...guilty, active: false, problems: [`${field}: ${message}`], warnings: [] },
        { kind: 'Output', namespace: 'a', name: 'sink', active: false, ...clean },
        { kind: 'Flow', namespace: 'b', name: 'app', active: true, ...clean },
        { kind: 'Output', namespace: 'b', name: 'sink', active: true, ...clean },
      ],
      diagnostics: [
        {
          severity: 'error',
          reason: 'MissingOutput',
          file: '<stdin>',
          line: 8,
          column: 7,
          resource: guilty,
          field,
          message,
        },
      ],
    });
  });

  test('as text has colour only where the terminal shows it', async () => {
    const { out } = await bulkhead(['validate', '-'], typo);
    expect(out.split('\n').slice(0, 2)).toEqual([
      `<stdin>:8:7: error: Flow a/app: spec.localOutputRefs[0]: ${message}`,
      '4 logging resources: 1 problem.',
    ]);
    expect((await bulkhead(['validate', '-'], typo, { colour: true })).out).toContain(
      '\u001B[31merror\u001B[0m',
    );
  });

  test('for GitHub is one escaped annotation a finding', async () => {
    const folder = folderWith({
      'a,b.yaml': yaml(flow('a/app', { localOutputRefs: ['50%\n::error::x'], selectors: {} })),
    });
    const { status, out } = await bulkhead(['validate', '-o=github', folder]);
    const file = join(folder, 'a%2Cb.yaml');
    expect(out.split('\n')).toEqual([
      expect.stringContaining(
        `::error file=${file},line=8,col=7,title=MissingOutput::Flow a/app: spec.localOutputRefs[0]: Output "50%25\\n`,
      ),
      expect.stringContaining(`::warning file=${file},line=11,col=3,title=Deprecated::`),
      '1 logging resource: 1 problem, 1 warning.',
      '',
    ]);
    expect(status).toBe(1);
  });
});

test('--partial makes what is missing a warning, and leaves other problems as they are', async () => {
  const text = yaml(flow('a/app', { globalOutputRefs: ['central'] }), output('a/sink', login));
  expect((await validated(text)).status).toBe(1);
  const { status, diagnostics } = await validated(text, '--partial');
  expect([status, ...diagnostics.map(({ reason }) => reason)]).toEqual([0, 'Unverified', 'Unverified']);
  expect((await validated(yaml(flow('a/app', { filters: [{}] })), '--partial')).status).toBe(1);
});

describe('the assumed Logging', () => {
  const activeOnes = async (...objects: object[]): Promise<string[]> =>
    (await validated(yaml(...objects))).resources.filter(({ active }) => active).map(({ name }) => name);
  const nullout = { nullout: {} };

  test('is there for each loggingRef', async () => {
    const other = { loggingRef: 'Other_Ref' };
    const active = await activeOnes(
      flow('a/one'),
      output('a/sink'),
      flow('a/two', { ...other, localOutputRefs: ['drain'] }),
      manifest('Output', 'a/drain', { ...other, ...nullout }),
    );
    expect(active).toEqual(['one', 'sink', 'two', 'drain']);
  });

  test('has its control namespace where the ClusterOutputs are', async () => {
    const app = manifest('Flow', 'a/app', { globalOutputRefs: ['central'] });
    expect(await activeOnes(app, manifest('ClusterOutput', 'ops/central', nullout))).toEqual([
      'app',
      'central',
    ]);
  });

  test.each(['default', 'logging'])('holds a lone Flow in %s to the tenant policy', async (namespace) => {
    const filters = [{ record_transformer: { enable_ruby: true, records: [{ home: '${ENV["HOME"]}' }] } }];
    const { diagnostics } = await validated(
      yaml(flow(`${namespace}/app`, { filters }), output(`${namespace}/sink`)),
    );
    expect(diagnostics.map(({ reason }) => reason)).toEqual(['PolicyViolation']);
  });
});

test('a given Logging counts: what it does not watch is inactive, and without the flag it is frozen', async () => {
  const unwatched = await validated(
    yaml(logging({ watchNamespaces: ['b'] }), flow('a/app'), output('a/sink')),
  );
  expect(unwatched.resources[1]).toMatchObject({
    active: false,
    warnings: [expect.stringContaining('No Logging')],
  });
  const frozen = await validated(`${yaml(logging({ skipInvalidResources: false }))}---\n${typo}`);
  expect(frozen.resources[0]).toMatchObject({
    kind: 'Logging',
    active: false,
    problems: [expect.stringContaining('Flow a/app')],
  });
});

test('the other kinds are checked against their schemas, and syslog-ng is named as unsupported', async () => {
  const { diagnostics } = await validated(
    yaml(
      manifest('FluentbitAgent', 'agent', { flush: 'often' }),
      manifest('LoggingRoute', 'route', { targets: {} }),
      manifest('SyslogNGFlow', 'a/app', {}),
    ),
  );
  expect(diagnostics.map(({ reason, field }) => `${reason} ${field}`)).toEqual([
    'InvalidField spec.flush',
    'InvalidField spec.source',
    'Unsupported kind',
  ]);
});

test('--check says so when there is no Fluentd to run it', async () => {
  const { status, err } = await bulkhead(
    ['validate', '--check', '-'],
    yaml(flow('a/app'), output('a/sink')),
    { env: { PATH: folderWith({}) } },
  );
  expect([status, err]).toEqual([
    0,
    expect.stringContaining('no fluentd on PATH, so the Fluentd check did not run'),
  ]);
});

describe('past a limit', () => {
  const neighbour = yaml(flow('b/app'), output('b/sink'));
  const withFilters = (count: number): string =>
    yaml(flow('a/app', { filters: 'FILTERS' })).replace('FILTERS', `[${'{},'.repeat(count)}]`);

  test('200,000 filters are refused at their list, and the neighbour is judged', async () => {
    const { status, resources, diagnostics } = await validated(`${withFilters(200_000)}\n---\n${neighbour}`);
    expect([status, resources.map(({ active }) => active)]).toEqual([1, [false, true, true]]);
    expect(diagnostics).toMatchObject([
      { reason: 'TooLarge', field: 'spec.filters', message: expect.stringContaining('limit of 1000') },
    ]);
  });

  test('five million filters are refused without being parsed', async () => {
    const { status, diagnostics } = await validated(withFilters(5_000_000));
    expect([status, diagnostics]).toMatchObject([
      1,
      [{ message: expect.stringContaining('limit of 300000 keys and values') }],
    ]);
  });

  test('a namespace of many large Flows ends the reading', async () => {
    const { status, diagnostics } = await validated(
      Array.from({ length: 30 }, () => withFilters(100_000)).join('---\n'),
    );
    expect([status, diagnostics]).toMatchObject([
      1,
      [{ message: expect.stringMatching(/limit of 700000 keys.*Nothing was judged/) }],
    ]);
  });

  test('a large file that is none of ours is passed over', async () => {
    const folder = folderWith({
      'data.json': JSON.stringify(Array.from({ length: 400_000 }, () => 0)),
      'b.yaml': neighbour,
    });
    expect((await bulkhead(['validate', folder])).status).toBe(0);
  });

  test("an administrator's list has a limit too", async () => {
    const watchNamespaces = Array.from({ length: 20_001 }, (_, index) => `n${index}`);
    const { diagnostics } = await validated(yaml(logging({ watchNamespaces })));
    expect(diagnostics).toMatchObject([
      { reason: 'TooLarge', message: expect.stringContaining('watchNamespaces: This has 20001 entries') },
    ]);
  });
});
