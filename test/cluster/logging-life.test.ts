import { expect, test } from 'vitest';
import { poll } from '../support/cluster/assertions.js';
import type { KubeObject } from '../support/cluster/kube.js';
import { smallFluentd } from '../support/cluster/stack.js';
import { intact } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';

const fluentd = {
  ...smallFluentd,
  image: { repository: 'rig.test/fluentd', tag: '1' },
  nodeSelector: { 'kubernetes.io/hostname': 'node' },
  tolerations: [{ key: 'logging', operator: 'Exists' }],
  bufferStorageVolume: {
    pvc: { spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '3Gi' } } } },
  },
};
const stack = useStack('life', { fluentd });
const { kube, aggregator, logging, name: namespace } = stack;

async function children(): Promise<KubeObject[]> {
  const kinds = ['StatefulSet', 'Service', 'Secret', 'ConfigMap', 'ServiceAccount'] as const;
  const lists = await Promise.all(kinds.map((kind) => kube.list({ kind, namespace })));
  return lists.flat().filter(({ metadata }) => metadata.name.startsWith(aggregator.name));
}

async function claims(): Promise<object[]> {
  const selector = `app.kubernetes.io/name=fluentd,app.kubernetes.io/managed-by=${stack.name}`;
  return (await kube.list({ kind: 'PersistentVolumeClaim', namespace }, selector)).map(({ metadata }) => ({
    uid: metadata.uid,
    owners: metadata.ownerReferences,
    deleted: metadata.deletionTimestamp,
  }));
}

function labelledClaims(): Promise<KubeObject[]> {
  return kube.list({ kind: 'PersistentVolumeClaim', namespace }, 'logging.banzaicloud.io/undelivered');
}

async function owners(): Promise<Set<string | undefined>> {
  return new Set((await children()).map(({ metadata }) => metadata.ownerReferences?.[0]?.uid));
}

test('the aggregator has the image, resources, scheduling, volume and Services that the Logging asks for', async () => {
  expect((await aggregator.pod()).spec).toMatchObject({
    containers: [{ image: 'rig.test/fluentd:1', resources: fluentd.resources }],
    nodeSelector: fluentd.nodeSelector,
    tolerations: expect.arrayContaining(fluentd.tolerations),
  });
  expect(await kube.list({ kind: 'PersistentVolumeClaim', namespace })).toMatchObject([
    { spec: fluentd.bufferStorageVolume.pvc.spec, status: { phase: 'Bound' } },
  ]);
  const services = await kube.list({ kind: 'Service', namespace });
  expect(services.map(({ metadata }) => metadata.name)).toEqual([
    aggregator.name,
    `${aggregator.name}-headless`,
  ]);
  expect(await aggregator.shards()).toHaveLength(32);
});

test('every child is owned by the Logging, and nothing has a finalizer', async () => {
  const tenant = await (await stack.tenant('team')).deploy();
  const resources = await Promise.all([logging.get(), tenant.flow().get(), tenant.output().get()]);
  expect(await owners()).toEqual(new Set([resources[0].metadata.uid]));
  expect([...resources, ...(await children())].flatMap(({ metadata }) => metadata.finalizers ?? [])).toEqual(
    [],
  );
});

test('a Logging that is deleted and at once made again works, while its old children are still going', async () => {
  const tenant = await (await stack.tenant('team')).deploy();
  const oldPod = (await aggregator.pod()).metadata.uid;
  await logging.delete();
  const { metadata } = await logging.apply();

  await expect.poll(owners, poll).toEqual(new Set([metadata.uid]));
  await aggregator.untilReady(oldPod);
  await stack.connect();
  await tenant.applyFlow('second-life');
  await tenant.flow().untilReady();
  expect(await tenant.roundTrip()).toMatchObject({ version: 'second-life' });
  expect(await aggregator.shards()).toHaveLength(32);
});

test('what is buffered or held when a Logging is deleted is delivered by the next of its name', async () => {
  const [buffering, holding] = await Promise.all([stack.tenant('buffering'), stack.tenant('holding')]);
  await Promise.all([buffering.deploy(), holding.applyFlow('v1')]);
  await holding.flow().untilCondition('Serving', 'Holding');
  stack.sink.answer(buffering.path(), 503);
  const [buffered, held] = [buffering.source(), holding.source()];
  await Promise.all([buffered.send(1000), held.send(1000)]);
  const before = await claims();

  await logging.delete();
  await expect.poll(children, poll).toEqual([]);
  await expect.poll(() => kube.list({ kind: 'Pod', namespace }), poll).toEqual([]);
  await expect.poll(labelledClaims, poll).toHaveLength(1);
  expect(await kube.list({ kind: 'Event', namespace })).toContainEqual(
    expect.objectContaining({ reason: 'Undrained', type: 'Warning' }),
  );
  stack.sink.answer(buffering.path(), 200);
  await holding.applyOutput();
  await logging.apply();
  await stack.connect();
  await Promise.all([buffering, holding].map((tenant) => tenant.flow().untilReady()));

  expect(await claims()).toEqual(before);
  expect(await buffering.settle(buffered)).toEqual(intact);
  expect(await holding.settle(held)).toEqual(intact);
  expect(await labelledClaims()).toEqual([]);
});

test('a claim that is empty goes with its Logging', async () => {
  await logging.delete();
  await expect.poll(claims, poll).toEqual([]);

  await logging.apply();
  await stack.connect();
  await expect.poll(claims, poll).toMatchObject([{ owners: undefined }]);
});

test('an annotation makes the claim belong to the Logging, until it is taken off', async () => {
  const annotate = (value: string | null) =>
    kube.patch(logging.address, {
      metadata: { annotations: { 'logging.banzaicloud.io/buffer-claims': value } },
    });
  const { metadata } = await annotate('delete');
  await expect.poll(claims, poll).toMatchObject([{ owners: [{ uid: metadata.uid }] }]);
  await annotate(null);
  await expect.poll(claims, poll).toMatchObject([{ owners: undefined }]);
});

test('logs keep flowing while only the operator is gone, also across a restart of Fluentd', async () => {
  const tenant = await stack.tenant('team');
  await stack.operator.stop();
  const source = tenant.source().start();
  await aggregator.restart();
  await tenant.roundTrip();
  expect(await tenant.settle(source)).toMatchObject({ lost: 0, foreign: 0 });
});

test('deleting a Logging removes its children and keeps its volume, with the operator gone', async () => {
  await stack.operator.stop();
  await logging.delete();
  expect(await kube.find(logging.address)).toBeUndefined();
  await expect.poll(children, poll).toEqual([]);
  await expect.poll(() => kube.list({ kind: 'Pod', namespace }), poll).toEqual([]);
  expect(await claims()).toEqual([{ uid: expect.any(String), owners: undefined, deleted: undefined }]);
});
