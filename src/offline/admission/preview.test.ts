import { expect, test } from 'vitest';
import type { Kind, Logging, Resource } from '../../api/resources.js';
import { loggingFor, preview, type PreviewContext } from './preview.js';
import { warningsOf } from './review.js';

function resource<K extends Kind>(kind: K, path: string, spec: object, created = '2026'): Resource<K, never> {
  const [name = '', namespace] = path.split('/').toReversed();
  return { kind, metadata: { name, namespace, uid: `${kind} ${path}`, creationTimestamp: created }, spec };
}

function logging(name: string, spec: object = {}, created?: string): Logging {
  return resource('Logging', name, { controlNamespace: 'control', fluentd: {}, ...spec }, created);
}

const bare = new Map([['team', {}]]);

function said(subject: Resource, around: Partial<PreviewContext> = {}, before?: Resource): string[] {
  const all = {
    loggings: [logging('main')],
    labels: bare,
    resources: [],
    secrets: undefined,
    partial: false,
    ...around,
  };
  return warningsOf(subject, preview(subject, before, all));
}

const sink = resource('Output', 'team/sink', { nullout: {} });
const toSink = { localOutputRefs: ['sink'] };

function withPassword(name: string, key: string): object {
  const auth = { username: { value: 'a' }, password: { valueFrom: { secretKeyRef: { name, key } } } };
  return { http: { endpoint: 'https://logs.example.test', auth } };
}

test("a sound Flow gets no word, whatever its neighbours' problems", () => {
  const broken = resource('Flow', 'team/broken', { localOutputRefs: ['gone'] });
  expect(said(resource('Flow', 'team/app', toSink), { resources: [sink, broken] })).toEqual([]);
});

test('an edit is judged in place of what is stored', () => {
  const stored = resource('Flow', 'team/app', { ...toSink, flowLabel: '@a' });
  const edit = resource('Flow', 'team/app', { flowLabel: '@a', localOutputRefs: ['snik'] });
  expect(said(edit, { resources: [sink, stored] }, stored)).toEqual([
    'Flow team/app has a problem: spec.localOutputRefs[0]: Output "snik" does not exist in namespace team. Did you mean "sink"?',
  ]);
});

test('an older Flow cannot take the label of a younger one, and keeps its own', () => {
  const holder = resource('Flow', 'team/holder', { ...toSink, flowLabel: '@a' });
  const elder = resource('Flow', 'team/elder', { ...toSink, flowLabel: '@a' }, '2020');
  const around = { resources: [sink, holder] };
  expect(said(elder, around, resource('Flow', 'team/elder', toSink))).toEqual([
    expect.stringContaining('already has the label'),
  ]);
  expect(said(elder, around, elder)).toEqual([]);
});

test("the policy applies by the namespace's labels", () => {
  const flow = resource('Flow', 'team/app', {
    ...toSink,
    filters: [{ record_modifier: { records: [{ a: '${`id`}' }] } }],
  });
  const loggings = [logging('main', { tenancy: { trustedNamespaces: { matchLabels: { trusted: 'yes' } } } })];
  expect(said(flow, { loggings, resources: [sink] })).toEqual([
    expect.stringContaining('Ruby that a tenant may not run'),
  ]);
  expect(
    said(flow, { loggings, resources: [sink], labels: new Map([['team', { trusted: 'yes' }]]) }),
  ).toEqual([]);
});

test('a tenant learns nothing of the control namespace but whether the ClusterOutputs that it names work', () => {
  const resources = [
    resource('ClusterOutput', 'control/audit-eu', { nullout: {}, protected: true }),
    resource('ClusterOutput', 'control/broken', { http: { endpiont: 'https://private.example.test' } }),
    resource('ClusterOutput', 'control/locked', withPassword('private', 'key')),
    resource('ClusterOutput', 'control/relay', { relabel: { label: '@central' } }),
    resource('ClusterFlow', 'control/central', { flowLabel: '@central', globalOutputRefs: ['audit-eu'] }),
  ];
  const flow = resource('Flow', 'team/app', { globalOutputRefs: ['audit-e', 'broken', 'locked', 'relay'] });
  expect(said(flow, { resources, secrets: new Map() })).toEqual([
    'Flow team/app has a problem: spec.globalOutputRefs[0]: ClusterOutput "audit-e" does not exist. Create it, or correct the name.',
    'Flow team/app has a problem: spec.globalOutputRefs[1]: ClusterOutput "broken" is invalid. Its status tells an administrator why.',
  ]);
});

test('Secrets are judged when they are given, and otherwise not', () => {
  const output = resource('Output', 'team/sink', withPassword('login', 'pasword'));
  const secrets = new Map([['login', new Map([['password', Buffer.from('hunter2')]])]]);
  expect(said(output, { secrets })).toEqual([expect.stringContaining('has no key "pasword"')]);
  expect(said(output)).toEqual([]);
  expect(said(resource('Flow', 'team/app', toSink), { resources: [output] })).toEqual([]);
});

test('a Flow that no Logging takes is told so, and the oldest that takes it answers', () => {
  const flow = resource('Flow', 'team/app', toSink);
  const loggings = [
    logging('young'),
    logging('old', {}, '2021'),
    logging('elsewhere', { watchNamespaces: ['other'] }, '2020'),
    logging('apart', { loggingRef: 'apart' }, '2020'),
  ];
  expect(loggingFor(flow, loggings, bare)?.metadata.name).toBe('old');
  expect(loggingFor(flow, loggings.slice(2), bare)).toBeUndefined();
  expect(said(flow, { loggings: [] })).toEqual([
    expect.stringContaining('No Logging without a loggingRef watches'),
  ]);
});

test('a Logging is told of its own settings, and not of a freeze, which other namespaces decide', () => {
  const spec = { errorOutputRef: 'errors' };
  expect(said(logging('main', spec))).toEqual([
    expect.stringMatching(
      /^Logging main has a problem: spec\.errorOutputRef: ClusterOutput "errors" does not exist in namespace control/,
    ),
  ]);
});

test('a LoggingRoute is judged by the Loggings and namespaces that it reaches', () => {
  const route = resource('LoggingRoute', 'all', { source: '', targets: {} });
  const loggings = [logging('main', { watchNamespaceSelector: { matchLabels: { logs: 'on' } } })];
  expect(said(route, { loggings })).toEqual([expect.stringContaining('it watches no namespace')]);
  expect(said(route, { loggings, labels: new Map([['team', { logs: 'on' }]]) })).toEqual([]);
});

test('a long list of problems is cut where the API server would cut it, and says so', () => {
  const localOutputRefs = Array.from({ length: 60 }, (_, index) => `missing-${index}`);
  const lines = said(resource('Flow', 'team/app', { localOutputRefs }));
  expect(lines.join('').length).toBeLessThan(4096);
  expect(lines.at(-1)).toBe(`Flow team/app: And ${61 - lines.length} more, which its status will list.`);
});
