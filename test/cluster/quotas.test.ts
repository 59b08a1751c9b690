/** A control namespace with a ResourceQuota, a LimitRange, and volumes that are no larger than their claims. */
import { afterAll, beforeAll, expect, test } from 'vitest';
import type { Pod } from '../support/cluster/aggregator.js';
import type { Json } from '../support/cluster/kube.js';
import { apiPace } from '../support/cluster/resource.js';
import { Stack, uniqueName } from '../support/cluster/stack.js';
import { expandVolume, makeStorageClass } from '../support/cluster/storage-class.js';
import { intact } from '../support/cluster/tenant.js';
import { explainFailures, testEnvironment } from '../support/cluster/use-stack.js';
import { collectorObjects, manifest, type Sent, snapshotFrom } from '../support/collectors.js';
import { isLongRun } from '../support/long.js';
import { waitFor } from '../support/wait-for.js';

const namespace = uniqueName('quota');
const resources = { requests: { cpu: '100m', memory: '200M' }, limits: { cpu: '1', memory: '400M' } };
const sized = (storage: string, more: Json = {}): Json => ({
  fluentd: {
    resources,
    volumeMountChmod: true,
    volumeModImage: { repository: 'rig.test/busybox', tag: '1' },
    bufferStorageVolume: {
      pvc: { spec: { storageClassName: namespace, resources: { requests: { storage } } } },
    },
    ...more,
  },
});
const stack = new Stack(testEnvironment(), namespace, sized('1Gi'));
const { kube, logging, aggregator } = stack;
const checked: Json[] = [];
let stopWatching = (): void => undefined;

const claimOf = (ordinal: number): Promise<Sent> =>
  kube.get({
    kind: 'PersistentVolumeClaim',
    namespace,
    name: `${aggregator.name}-buffer-${aggregator.name}-${ordinal}`,
  });

beforeAll(async () => {
  await Promise.all([stack.create(), makeStorageClass(kube, namespace, '1Gi', 3)]);
  const quota = { kind: 'ResourceQuota', namespace, name: 'compute' } as const;
  const hard = { 'requests.cpu': '1', 'requests.memory': '1Gi', 'limits.cpu': '4', 'limits.memory': '2Gi' };
  await kube.apply(quota, { spec: { hard } });
  await waitFor('the quota to count', async () => (await kube.get<Sent>(quota)).status?.used, apiPace);
  stopWatching = await kube.watch<Pod>({ kind: 'Pod', namespace }, ({ metadata, spec }) => {
    if (metadata.name.includes('configcheck')) checked.push(spec.containers[0]!);
  });
  await stack.operator.start();
  await stack.connect();
});
explainFailures(() => [stack]);
afterAll(async () => {
  stopWatching();
  await stack.remove();
});

test("the quota admits the collectors' and tailers' pods", async () => {
  const fluentbit = { bufferVolumeMetrics: { enabled: true }, configHotReload: {} };
  const objects = collectorObjects(
    snapshotFrom([
      manifest('Logging', 'main', { controlNamespace: namespace, fluentd: {}, fluentbit }),
      manifest('EventTailer', 'events', { controlNamespace: namespace }),
      manifest('HostTailer', 'node', { systemdTailers: [{ name: 'all' }] }, { namespace }),
    ]),
  );
  const pods = objects.flatMap(({ spec }) => spec?.template?.spec ?? []);
  expect(pods).toHaveLength(3);
  for (const pod of pods) {
    const spec = { ...pod, serviceAccountName: aggregator.name, nodeSelector: { never: 'scheduled' } };
    const { metadata } = await kube.create(
      { kind: 'Pod', namespace },
      { metadata: { generateName: 'p' }, spec },
    );
    await kube.delete({ kind: 'Pod', namespace, name: metadata.name });
  }
});

test('a Flow is checked under the quota, and under a LimitRange that only a replica fits', async () => {
  const tenant = await (await stack.tenant('team')).deploy();
  expect(checked.at(-1)).toMatchObject({ resources: { requests: { cpu: '50m' }, limits: resources.limits } });

  const range = { type: 'Container', min: { cpu: '100m' }, maxLimitRequestRatio: { memory: '2' } };
  await kube.apply({ kind: 'LimitRange', namespace, name: 'range' }, { spec: { limits: [range] } });
  await aggregator.deleteCheckPods();
  await tenant.applyFlow('v2');
  await tenant.flow().untilReady();
  expect(checked.at(-1)).toMatchObject({ resources });
  expect(await tenant.roundTrip()).toMatchObject({ version: 'v2' });
  expect(stack.operator.log).not.toContain('check inconclusive');
});

test('the claim grows with an edit of the Logging, where it can, and no pod restarts', async () => {
  const tenant = await (await stack.tenant('team')).deploy();
  const before = await aggregator.incarnation();
  stack.sink.answer(tenant.path(), 503);
  const source = tenant.source().start();
  const field = 'spec.fluentd.bufferStorageVolume.pvc.spec.resources.requests.storage';

  await logging.apply(sized('2Gi'));
  expect((await logging.untilProblem(/cannot grow/)).problems).toEqual([
    expect.stringMatching(`^${field}: Claim .* stays at 1Gi, .* Set allowVolumeExpansion`),
  ]);
  await kube.patch({ kind: 'StorageClass', name: namespace }, { allowVolumeExpansion: true });
  await logging.until('growth', ({ warnings }) => warnings?.[0]?.includes('has 1Gi, and is growing to 2Gi'));
  await expandVolume(kube, await claimOf(0));
  await logging.until('no finding', ({ problems, warnings }) => !problems && !warnings);

  await logging.apply(sized('1Gi'));
  await logging.untilProblem(/stays at 2Gi, because a volume cannot shrink to 1Gi/);
  await logging.apply(sized('2Gi'));
  await logging.untilReady();
  expect(await aggregator.incarnation()).toBe(before);
  stack.sink.answer(tenant.path(), 200);
  expect(await tenant.settle(source)).toEqual(intact);
});

test.runIf(isLongRun)("a new replica's claim grows too, and is drained under the quota", async () => {
  const scaled = (replicas: number): Json =>
    sized('2Gi', { scaling: { replicas, drain: { enabled: true, deleteVolume: true } } });
  await logging.apply(scaled(2));
  await waitFor(
    'the claim to grow',
    async () => (await claimOf(1)).spec.resources.requests.storage === '2Gi',
    apiPace,
  );
  await expandVolume(kube, await claimOf(1));
  await logging.apply(scaled(1));
  const claims = async (): Promise<number> =>
    (await kube.list({ kind: 'PersistentVolumeClaim', namespace })).length;
  await waitFor('the drained claim to go', async () => (await claims()) === 1, apiPace);
  expect(stack.operator.log).toContain('"drained"');
});

test.runIf(isLongRun)("a change of Fluentd's settings is checked within a replica's limits", async () => {
  const { uid } = (await aggregator.pod()).metadata;
  await logging.apply(sized('2Gi', { logLevel: 'warn' }));
  await aggregator.untilReady(uid);
  expect(stack.operator.log).toMatch(/"of":"main"/);
  expect(stack.operator.log).not.toContain('check inconclusive');
});

test.runIf(isLongRun)('a smaller volume takes a new StatefulSet and a new claim', async () => {
  await logging.apply(sized('1Gi', { logLevel: 'warn' }));
  await logging.untilProblem(/cannot shrink/);
  const before = (await aggregator.pod()).metadata;
  await kube.delete({ kind: 'StatefulSet', namespace, name: aggregator.name });
  await aggregator.untilReady(before.uid);
  await kube.delete({ kind: 'PersistentVolumeClaim', namespace, name: (await claimOf(0)).metadata.name });
  await aggregator.restart();
  await logging.untilReady();
  expect((await claimOf(0)).spec.resources.requests).toEqual({ storage: '1Gi' });
});
