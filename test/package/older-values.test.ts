/** Values that were written for earlier releases of kube-logging's chart. */
import { existsSync, readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { idleValues } from '../../scripts/generate/values/older.js';
import { dryInstall } from '../support/chart.js';
import type { Json } from '../support/cluster/kube.js';
import { inRepository } from '../support/paths.js';

const inUse = inRepository('../shared/inputs/helm-values-of-older-charts.values.yaml');

test.skipIf(!existsSync(inUse))(
  'those that are in use render, with a note for each that does nothing',
  async () => {
    const { notes } = await dryInstall(load(readFileSync(inUse, 'utf8')) as Json);
    expect(notes).toEqual(['logging.nodeAgents', 'rbac.psp', 'priorityClassName', 'logging.hostTailer']);
  },
);

test('each idle one gets its note, and changes no object', async () => {
  const given = { enabled: true };
  const [plain, older] = await Promise.all([
    dryInstall({ logging: given }),
    dryInstall({
      clusterDomain: 'cluster.local',
      grafana: { dashboard: given },
      monitoring: { serviceMonitor: { metricsRelabelings: [] } },
      priorityClassName: {},
      rbac: { psp: given },
      watchNamespace: '',
      'logging-operator-crds': { global: {} },
      logging: {
        ...given,
        eventTailer: { create: true, name: 'events' },
        hostTailer: { name: 'files', fileTailers: [] },
        nodeAgentNamespace: 'agents',
        nodeAgents: [{ name: 'windows' }],
        scc: given,
        tls: given,
      },
    }),
  ]);
  expect(older.objects).toEqual(plain.objects);
  expect(plain.notes).toEqual([]);
  expect(older.notes).toEqual([
    ...Object.keys(idleValues),
    'priorityClassName',
    'logging.hostTailer',
    'logging.eventTailer',
  ]);
});

test('tailers are made as they were there', async () => {
  const fileTailers = [{ name: 'audit', path: '/var/log/audit.log' }];
  const image = { repository: null, tag: null, pullPolicy: null, imagePullSecrets: [] };
  const { objects, notes } = await dryInstall({
    logging: {
      enabled: true,
      eventTailer: { enabled: true, image, pvc: { storageClassName: null }, workloadOverrides: null },
      hostTailer: { enabled: true, image, fileTailers, workloadOverrides: null },
      hostTailers: {
        enabled: true,
        instances: [{ name: 'far', namespace: 'hosts', enabled: true, image: { tag: '1' }, fileTailers }],
      },
    },
  });
  const tailers = objects.filter(({ kind }) => kind.endsWith('Tailer'));
  expect(tailers.map(({ metadata: { namespace, name }, spec }) => [namespace, name, spec])).toEqual([
    [undefined, 'event-tailer', { controlNamespace: 'ops', positionVolume: expect.anything() }],
    ['hosts', 'far', { fileTailers }],
    ['ops', 'hosttailer', { fileTailers }],
  ]);
  expect(notes).toEqual(['logging.hostTailers']);
});

test.each([
  [{ priorityClassName: { name: 'high' } }, /priorityClassName/],
  [{ logging: { hostTailer: { fileTailer: [] } } }, /'fileTailer' not allowed/],
])('%j is still refused', (values, message) => expect(dryInstall(values)).rejects.toThrow(message));
