/** The chart as Flux and Argo CD use it: taken from Git, and rendered again and again. */
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { chart, helm, manifestsIn, productionValues, renderChart } from '../support/chart.js';
import { inRepository } from '../support/paths.js';

const kept = {
  'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false',
  'helm.sh/resource-policy': 'keep',
  'kustomize.toolkit.fluxcd.io/prune': 'disabled',
};

test('it has no symbolic link, which Flux would leave out, and the same CRDs as the package', () => {
  const entries = readdirSync(chart, { recursive: true, withFileTypes: true });
  expect(entries.filter((entry) => entry.isSymbolicLink())).toEqual([]);
  const [own, packaged] = [join(chart, 'crds'), inRepository('crds')].map((folder) =>
    readdirSync(folder).map((file) => readFileSync(join(folder, file), 'utf8')),
  );
  expect(own).toEqual(packaged);
  for (const { metadata } of own!.flatMap(manifestsIn)) expect(metadata['annotations']).toEqual(kept);
});

test('two renderings are equal to the byte, and so is that of an upgrade', async () => {
  const values = { ...productionValues(), createCustomResource: true };
  const [first, ...others] = await Promise.all(
    [[], [], ['--is-upgrade']].map((flags) => helm(['template', 'logs', chart, ...flags], values)),
  );
  expect(first).toContain('kind: ValidatingWebhookConfiguration');
  expect(others.map((text) => text === first)).toEqual([true, true]);
});

test('nothing that the operator writes for the webhook is rendered, and it may write only those two objects', async () => {
  const objects = (await renderChart({ webhook: { enabled: true } })).filter(
    ({ metadata }) => metadata.name === 'bulkhead-admission',
  );
  const of = (kind: string): unknown => objects.find((object) => object.kind === kind);
  expect(of('Secret')).toEqual({
    apiVersion: 'v1',
    kind: 'Secret',
    metadata: expect.anything(),
    type: 'Opaque',
  });
  expect(of('ValidatingWebhookConfiguration')).toHaveProperty('webhooks.0.clientConfig', {
    service: { name: 'bulkhead-webhook', namespace: 'logging' },
  });
  for (const kind of ['Role', 'ClusterRole'])
    expect(of(kind)).toMatchObject({
      rules: [{ resourceNames: ['bulkhead-admission'], verbs: ['get', 'patch'] }],
    });
});

test.each(['crds', 'crds/flows.yaml'])('a copy without %s is refused, with any values', async (part) => {
  const copy = mkdtempSync(join(tmpdir(), 'bulkhead-chart-'));
  onTestFinished(() => rmSync(copy, { recursive: true }));
  cpSync(chart, copy, { recursive: true, filter: (path) => path !== join(chart, part) });
  for (const values of [{}, { createCustomResource: true }, { rbac: { enabled: false } }])
    await expect(helm(['template', 'logs', copy], values)).rejects.toThrow(
      /crds: This copy of the chart has/,
    );
});

test.each(['logging-operator-crds', 'crds'])(
  'no annotation under %s takes away what keeps a CRD',
  async (key) => {
    const annotations = {
      'argocd.argoproj.io/sync-options': 'ServerSideApply=true',
      'helm.sh/resource-policy': 'delete',
      'kustomize.toolkit.fluxcd.io/prune': '',
    };
    const objects = await renderChart({ [key]: { install: true, annotations } });
    const crds = objects.filter(({ kind }) => kind === 'CustomResourceDefinition');
    expect(crds.map(({ metadata }) => metadata['annotations'])).toEqual(
      Array(16).fill({
        ...kept,
        'argocd.argoproj.io/sync-options': 'Prune=false,Delete=false,ServerSideApply=true',
      }),
    );
  },
);

test('all that collects and delivers for a kept Logging is kept with it, and otherwise nothing', async () => {
  const logging = {
    enabled: true,
    fluentdConfig: { create: true },
    clusterFlows: [{ name: 'all', spec: {} }],
    clusterOutputs: [{ name: 'all', spec: {} }],
    eventTailer: { enabled: true },
    hostTailers: { enabled: true, instances: [{ name: 'files', enabled: true }] },
  };
  const keptKinds = async (annotations: object): Promise<string[]> =>
    (await renderChart({ networkPolicy: { enabled: true }, logging: { ...logging, annotations } }))
      .filter(({ metadata }) => 'helm.sh/resource-policy' in Object(metadata['annotations']))
      .map(({ kind }) => kind)
      .toSorted();
  expect(await keptKinds({ 'helm.sh/resource-policy': 'keep' })).toEqual(
    'ClusterFlow ClusterOutput EventTailer FluentbitAgent FluentdConfig HostTailer Logging NetworkPolicy'.split(
      ' ',
    ),
  );
  expect(await keptKinds({})).toEqual([]);
});
