import { expect, test } from 'vitest';
import type { FlowMatch } from '../../src/offline/explain/flows.js';
import { bulkhead, flow, logging, manifest, output, yaml } from './run-cli.js';

interface Explained {
  readonly explanations: readonly { readonly containers: string[]; readonly flows: FlowMatch[] }[];
}

const central = manifest('ClusterOutput', 'logging/central', { nullout: {} });
const clusterFlow = (name: string, spec: object): object =>
  manifest('ClusterFlow', `logging/${name}`, { globalOutputRefs: ['central'], ...spec });
const namespaceA = { apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'a', labels: { tier: 'gold' } } };

async function explained(objects: readonly object[], ...flags: string[]): Promise<Explained['explanations']> {
  const { out } = await bulkhead(['explain', '-n', 'a', '-o', 'json', ...flags, '-'], yaml(...objects));
  return (JSON.parse(out) as Explained).explanations;
}

async function answers(objects: readonly object[], ...flags: string[]): Promise<Record<string, string>> {
  const [first] = await explained(objects, ...flags);
  return Object.fromEntries(
    first?.flows.map(({ name, takes, reason }) => [name, `${takes}: ${reason}`]) ?? [],
  );
}

test('the text says which Flows take the logs, where they go, and why the others do not', async () => {
  const text = yaml(
    flow('a/web', { match: [{ select: { labels: { app: 'web' } } }], globalOutputRefs: ['elsewhere'] }),
    flow('a/db', { match: [{ select: { labels: { app: 'db' } } }] }),
    flow('b/all'),
    output('a/sink'),
  );
  expect((await bulkhead(['explain', '-n', 'a', '-l', 'app=web', '-'], text)).out).toBe(`Logs from namespace a
Taken by:
  Flow a/web: match[0] selects these logs.
    -> Output sink (http)
    -> ClusterOutput elsewhere (not found)
Not taken by:
  Flow a/db: match[0] wants the pod label "app=db", and the pod has "app=web".
  Flow b/all: A Flow takes logs only from its own namespace.
`);
});

test.each<[object[], string]>([
  [[{ exclude: { labels: { app: 'web' } } }, { select: {} }], 'no: match[0] excludes these logs.'],
  [[{ select: {} }, { exclude: {} }], 'yes: match[0] selects these logs.'],
  [
    [{}, { exclude: { namespaces: ['b'] } }, { select: { namespaces: ['a'] } }],
    'yes: match[2] selects these logs.',
  ],
  [[{ exclude: { namespaces: ['b'] } }], 'no: It has no select rule, so it takes nothing.'],
  [
    [{ select: { labels: { constructor: 'x' } } }],
    'no: match[0] wants the pod label "constructor=x", and the pod has no "constructor".',
  ],
  [
    [{ select: { container_names: ['x', 'y'] } }],
    'no: match[0] wants container "x" or "y", and this is "nginx".',
  ],
  [[{ select: { namespace_labels: { tier: 'gold' } } }], 'yes: match[0] selects these logs.'],
  [
    [{ select: { namespace_labels: { tier: 'tin' } } }],
    'no: match[0] wants the namespace label "tier=tin", and the namespace has "tier=gold".',
  ],
  [[{ select: { namespaces_regex: [String.raw`\Aa\-?\z`] } }], 'yes: match[0] selects these logs.'],
  [
    [{ select: { namespaces_regex: ['^b'] } }],
    'no: match[0] wants a namespace that matches "^b", and this is "a".',
  ],
  [
    [{ select: { namespaces_regex: ['[[:alpha:]]'] } }],
    'unknown: match[0] wants a namespace that matches "[[:alpha:]]", and only Ruby can tell whether this one does.',
  ],
  [
    [{ exclude: { hosts: ['n1'] } }, { select: {} }],
    'unknown: match[0] excludes node "n1", and the node is not known.',
  ],
  [[{ select: { hosts: ['n1'] } }, { select: {} }], 'yes: match[1] selects these logs.'],
])('%j', async (match, expected) => {
  expect(
    await answers([namespaceA, central, clusterFlow('it', { match })], '-l', 'app=web', '-c', 'nginx'),
  ).toEqual({ it: expected });
});

test("a workload's containers are explained apart where their answers differ", async () => {
  const containers = ['app', 'proxy', 'cache'].map((name) => ({ name }));
  const template = { metadata: { labels: { app: 'web' } }, spec: { containers } };
  const deployment = {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name: 'web' },
    spec: { template },
  };
  const match = [{ exclude: { container_names: ['proxy'] } }, { select: { labels: { app: 'web' } } }];
  const explanations = await explained([deployment, flow('a/app', { match })], '--pod', 'web');
  expect(explanations.map(({ containers, flows }) => [containers, flows[0]?.takes])).toEqual([
    [['app', 'cache'], 'yes'],
    [['proxy'], 'no'],
  ]);
  expect(await bulkhead(['explain', '-n', 'a', '--pod', 'wbe', '-'], yaml(deployment))).toMatchObject({
    status: 2,
    err: expect.stringContaining('no pod or workload "wbe"'),
  });
});

test('logs are followed through a relabel Output', async () => {
  const relabel = manifest('ClusterOutput', 'logging/to-audit', { relabel: { label: '@audit' } });
  const sender = manifest('Flow', 'a/sender', { globalOutputRefs: ['to-audit'] });
  expect(
    await answers([
      central,
      relabel,
      sender,
      clusterFlow('audit', { flowLabel: '@audit' }),
      clusterFlow('idle', { flowLabel: '@idle' }),
    ]),
  ).toEqual({
    sender: 'yes: With no match rules, it selects these logs.',
    audit: 'yes: Flow a/sender sends them to its label "@audit".',
    idle: 'no: It gets only what is sent to its label "@idle".',
  });
});

test('the default Flow takes what is left, and a Flow that no Logging takes says why', async () => {
  const objects = [
    logging({ defaultFlow: { globalOutputRefs: ['central'] } }),
    central,
    flow('a/web', { match: [{ select: { labels: { app: 'web' } } }] }),
    flow('a/stray', { loggingRef: 'other' }),
    manifest('ClusterFlow', 'a/misplaced', {}),
  ];
  expect(await answers(objects, '-l', 'app=db')).toMatchObject({
    main: 'yes: The default Flow takes what no other Flow does.',
    stray: 'no: No Logging has its loggingRef "other".',
    misplaced: 'no: It is outside the control namespace.',
  });
  expect((await answers(objects, '-l', 'app=web'))['main']).toMatch(/^no: /);
});

test('a Flow that takes the logs shows the problems of its Outputs', async () => {
  const { out } = await bulkhead(
    ['explain', '-n', 'a', '-'],
    yaml(flow('a/app'), output('a/sink', { endpont: 'x' })),
  );
  expect(out).toContain('problem: spec.localOutputRefs[0]: sink: spec.http.endpont: ');
});
