import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import type { RecordSet, TriedFlow, TryResult } from '../../../src/offline/try/result.js';
import {
  bulkhead,
  flow,
  folderWith,
  logging,
  login,
  manifest,
  output,
  secret,
  yaml,
} from '../../cli/run-cli.js';
import { typescript } from '../../support/command.js';
import { echoOf, leaksIn, rawCharactersIn, terminalTricks } from '../../support/echo.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { HttpSink } from '../../support/http-sink.js';
import { inRepository, repository } from '../../support/paths.js';
import { waitFor } from '../../support/wait-for.js';

const { env } = fluentdInstall();

async function tried(manifests: readonly object[], lines: readonly string[], ...flags: string[]) {
  const args = ['try', '-o', 'json', ...flags, folderWith({ 'all.yaml': yaml(...manifests) })];
  const { status, out, err } = await bulkhead(args, lines.join('\n'), { env });
  expect(err).toBe('');
  const outcome = JSON.parse(out) as TryResult;
  const of = (namespace: string, name = 'app'): TriedFlow =>
    outcome.flows.find((each) => each.namespace === namespace && each.name === name)!;
  return { status, out, of, ...outcome };
}

const from = (namespace: string, message: string): string =>
  JSON.stringify({ message, kubernetes: { namespace_name: namespace } });
const fields = (lot: Pick<RecordSet, 'records'> | undefined, key = 'message'): unknown[] | undefined =>
  lot?.records.map(({ record }) => (record as unknown as Record<string, unknown>)[key]);
const set = (record: object, more = {}): object => ({ record_transformer: { records: [record], ...more } });

test("a Secret's value that is also the namespace's name does not hide why no Flow took a record", async () => {
  const manifests = [
    flow('a/app', { match: [{ select: { labels: { app: 'web' } } }] }),
    output('a/sink', login),
    secret({ stringData: { password: 'storefront' } }),
  ].map(
    (object) =>
      JSON.parse(JSON.stringify(object).replace('"namespace":"a"', '"namespace":"storefront"')) as object,
  );
  const { unmatched } = await tried(manifests, ['line'], '-l', 'app=db');
  expect(unmatched).toMatchObject([
    { flows: [{ namespace: 'storefront', reason: expect.stringMatching(/app=web.*app=db/) }] },
  ]);
});

test("the tenant guide's example prints what the guide shows", async () => {
  const guide = readFileSync(inRepository('docs/tenants.md'), 'utf8');
  const [, manifests = ''] = /```yaml\n([^]*?)```/.exec(guide) ?? [];
  const [, command = '', shown] = /^\$ bulkhead (try .*)\n([^]*?)```/m.exec(guide) ?? [];
  const args = (command.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replaceAll("'", ''));
  expect(await bulkhead(args.with(-1, '-'), manifests, { env })).toEqual({ status: 0, out: shown, err: '' });
});

test('what filters keep back comes out, through labels and in order, with no wait for their timers', async () => {
  const concat = { multiline_start_regexp: '/^\\S/', flush_interval: 3600 };
  const trace = ['java.lang.IllegalStateException: no', '\tat a.B.c(B.java:1)'];
  const { status, of } = await tried(
    [
      flow('a/app', {
        filters: [{ concat: { ...concat, timeout_label: '@rest' } }],
        localOutputRefs: ['onward'],
      }),
      manifest('Output', 'a/onward', { relabel: { label: '@rest' } }),
      flow('a/rest', {
        flowLabel: '@rest',
        includeLabelInRouter: false,
        filters: [{ detectExceptions: { multiline_flush_interval: '3600' } }, set({ via: 'rest' })],
      }),
      flow('b/app', { filters: [{ concat }] }),
      flow('c/app', { filters: [{ concat: { n_lines: 2 } }, { detectExceptions: {} }] }),
      ...['a/sink', 'b/sink', 'c/sink'].map((id) => output(id)),
    ],
    ['one', ' more', ...trace, from('b', 'alone'), ...trace.map((line) => from('c', line))],
    '--namespace=a',
  );
  expect(fields(of('a').outputs[0])).toEqual(['one\n more']);
  const [sink] = of('a', 'rest').outputs;
  expect([fields(sink), fields(sink, 'via')]).toEqual([
    ['one\n more', trace.join('\n')],
    ['rest', 'rest'],
  ]);
  expect(fields(of('c').outputs[0])).toEqual([trace.join('\n')]);
  expect(sink?.records.map(({ late }) => late)).toEqual([false, true]);
  expect([fields(of('b').outputs[0]), of('b').rejected, status]).toEqual([['alone'], [], 0]);
});

test('each record is accounted for: received, rejected, held or unmatched, with the reason', async () => {
  const { status, out, of, flows, unmatched } = await tried(
    [
      logging({ globalFilters: [set({ cluster: 'one' })], errorOutputRef: 'errors' }),
      manifest('ClusterOutput', 'logging/errors', { nullout: {} }),
      flow('a/app', { filters: [{ parser: { parse: { type: 'json' } } }] }),
      flow('b/app', { localOutputRefs: ['snik'] }),
      flow('c/app', { filters: [{ grep: { regexp: [{ key: 'message', pattern: '/(?<=a.*)b/' }] } }] }),
      flow('d/app', { match: [{ select: { labels: { app: 'web' } } }] }),
      flow('e/app', { match: [{ select: { labels: 'web' } }] }),
      flow('f/app', { filters: [{ grep: { regexp: [{ key: 'message', pattern: '/^(a|a?)+\\1$/' }] } }] }),
      ...['a', 'b', 'c', 'd', 'e', 'f'].map((namespace) => output(`${namespace}/sink`)),
    ],
    [
      '{"id":9007199254740993}',
      'no JSON',
      ...['b', 'c', 'd', 'e'].map((namespace) => from(namespace, namespace)),
      from('f', `${'a'.repeat(60)}!`),
    ],
    '--namespace=a',
  );
  expect(out).toContain('"record": {"id":9007199254740993}');
  expect([fields(of('a').rejected[0]), fields(of('a').rejected[0], 'cluster')]).toEqual([
    ['no JSON'],
    ['one'],
  ]);
  expect(fields(flows.find(({ role }) => role === 'errors')?.outputs[0])).toEqual(['no JSON']);
  expect(['b', 'c', 'e', 'f'].map((namespace) => of(namespace).held)).toMatchObject(
    [
      /Did you mean "sink"/,
      /grep.regexp\[0\].pattern: .*look-behind/,
      /^spec.match/,
      /paused: .* on one record/,
    ].map((cause) => [{ reason: expect.stringMatching(cause), records: [{}] }]),
  );
  expect(unmatched).toMatchObject([
    { flows: [{ namespace: 'd', reason: expect.stringContaining('app=web') }], records: [{}] },
  ]);
  expect(status).toBe(1);
});

test('with --partial, Outputs and labels outside the files still show what they would get', async () => {
  const { status, of, unmatched } = await tried(
    [
      flow('a/app', { localOutputRefs: ['onward'], globalOutputRefs: ['central'] }),
      manifest('Output', 'a/onward', { relabel: { label: '@elsewhere' } }),
    ],
    ['hello'],
    '--partial',
  );
  expect(of('a').outputs.map((each) => [each.name, each.plugin, fields(each)])).toEqual([
    ['onward', 'relabel', ['hello']],
    ['central', null, ['hello']],
  ]);
  expect([status, unmatched]).toMatchObject([0, [{ reason: expect.stringContaining('"@elsewhere"') }]]);
});

test("no destination, file or Secret value is touched, and an administrator's Ruby needs --trust", async () => {
  const sink = await HttpSink.start();
  onTestFinished(() => sink.down());
  const outside = folderWith({});
  const write = (name: string): string => `File.write('${join(outside, name)}', '')`;
  const admin = (name: string, filter: object): object =>
    manifest('ClusterFlow', `logging/${name}`, { filters: [filter], globalOutputRefs: ['file'] });
  const manifests = [
    logging({ enableRawFluentdFilter: true }),
    flow('a/app'),
    output('a/sink', { endpoint: sink.url('/a'), ...login }),
    secret({ stringData: { password: 'hunter"2' } }),
    manifest('ClusterOutput', 'logging/file', {
      file: { path: `"${outside}/#{${write('output')}}"`, buffer: { path: join(outside, 'buffer') } },
    }),
    admin('everyday', set({ loud: '${record["message"].upcase[0, 3]}' }, { enable_ruby: true })),
    admin('code', set({ x: `\${${write('code')}}` }, { enable_ruby: true })),
    admin('embedded', set({ x: `"#{${write('embedded')}}"` })),
    admin('prepare', { record_modifier: { prepare_value: write('prepare'), records: [{ x: 'y' }] } }),
    admin('socket', set({ x: `\${TCPSocket.new('${sink.host}', ${sink.port})}` }, { enable_ruby: true })),
    admin('geo', { geoip: { records: [{ city: 'x' }] } }),
  ];
  const { status, out, of } = await tried(manifests, ['key hunter"2']);
  expect([fields(of('a').outputs[0]), out.includes('hunter')]).toEqual([['key [secret]'], false]);
  expect(fields(of('logging', 'everyday').outputs[0], 'loud')).toEqual(['KEY']);
  for (const name of ['code', 'embedded', 'prepare', 'socket'])
    expect(of('logging', name).untried[0]?.reason).toContain('--trust');
  expect(of('logging', 'geo').untried[0]?.reason).toContain('fluent-gem install fluent-plugin-geoip');
  expect([status, readdirSync(outside)]).toEqual([2, []]);

  const trusted = await tried(manifests, ['x'], '--trust');
  expect(trusted.of('logging', 'socket').rejected[0]?.reason).toContain('opens no network connection');
  expect([readdirSync(outside).toSorted(), sink.requests('/a')]).toEqual([
    ['code', 'embedded', 'prepare'],
    [],
  ]);
});

test('Ctrl-C ends Fluentd and removes the temporary folder', async () => {
  const scratch = folderWith({});
  const pidFile = join(folderWith({}), 'pid');
  const stall = `File.write('${pidFile}', Process.pid); Bulkhead.unkillable { loop { sleep 1 } }`;
  const manifests = yaml(
    logging({ tenancy: { policy: 'warn' } }),
    flow('a/app', { filters: [set({ x: `\${${stall}}` }, { enable_ruby: true })] }),
    output('a/sink'),
  );
  const args = [...typescript('src/main.ts').slice(1), 'try', '--trust', '--line=x', '-'];
  const command = spawn(process.execPath, args, { cwd: repository, env: { ...env, TMPDIR: scratch } });
  onTestFinished(() => void command.kill());
  command.stdin.end(manifests);
  const pid = await waitFor('the filter to run', () => Number(readFileSync(pidFile, 'utf8')));
  const ours = (): string[] => readdirSync(scratch).filter((name) => !name.startsWith('tsx-'));
  expect(ours()).toHaveLength(1);
  expect(readdirSync('/tmp').filter((name) => name.endsWith(`Z_${pid}`))).toEqual([]);
  command.kill('SIGINT');
  expect(await once(command, 'exit')).toEqual([130, null]);
  expect([ours(), existsSync(`/proc/${pid}`)]).toEqual([[], false]);
});

test('an encoded Secret value is cut out of a record, and neither format prints its control characters', async () => {
  const password = 'Zq8v-Lw3_Tn6y/ä "?>~';
  const manifests = [flow('a/app'), output('a/sink', login), secret({ stringData: { password } })];
  const line = from('a', echoOf(`Basic ${Buffer.from(`bob:${password}`).toString('base64')}`));
  const { out, of } = await tried(manifests, [line]);
  expect(fields(of('a').outputs[0])).toEqual([expect.stringContaining(`${terminalTricks} Basic [secret] |`)]);
  const text = await bulkhead(['try', folderWith({ 'all.yaml': yaml(...manifests) })], line, { env });
  expect(text.out).toContain('Basic [secret] |');
  expect([...leaksIn(out + text.out, 'bob', password), ...rawCharactersIn(out + text.out)]).toEqual([]);
});
