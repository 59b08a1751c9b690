import { afterAll, afterEach, beforeAll, expect, inject, onTestFinished, test } from 'vitest';
import { kubeLoggingFinalizers } from '../../src/core/takeover/kube-logging.js';
import { poll } from '../support/cluster/assertions.js';
import {
  type ControlPlane,
  ourCrd,
  startControlPlane,
  watchedKinds,
} from '../support/cluster/control-plane.js';
import type { Address, Json } from '../support/cluster/kube.js';
import { Operator } from '../support/cluster/operator.js';
import { Resource } from '../support/cluster/resource.js';
import { waitFor } from '../support/wait-for.js';

const crds = [...watchedKinds, 'fluentbitagents', 'hosttailers', 'eventtailers'].map(ourCrd);
const crdAddresses = crds.map((crd): Address => ({
  kind: 'CustomResourceDefinition',
  name: (crd['metadata'] as { name: string }).name,
}));
const childKinds = [
  ...([
    'StatefulSet',
    'DaemonSet',
    'Pod',
    'PersistentVolumeClaim',
    'Service',
    'Secret',
    'ConfigMap',
  ] as const),
  ...(['ServiceAccount', 'Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding'] as const),
];
let cluster: ControlPlane;
let operator: Operator;

/** One of each resource that has children, all called `name`. */
function resourcesOf(name: string): [Address, Json][] {
  return [
    [{ kind: 'FluentdConfig', namespace: name, name }, {}],
    [
      { kind: 'Logging', name },
      { loggingRef: name, controlNamespace: name, flowConfigCheckDisabled: true },
    ],
    [{ kind: 'FluentbitAgent', name }, { loggingRef: name }],
    [
      { kind: 'HostTailer', namespace: name, name },
      { fileTailers: [{ name: 'audit', path: '/var/log/audit.log' }] },
    ],
    [{ kind: 'EventTailer', name }, { controlNamespace: name }],
  ];
}

async function children(name: string): Promise<string[]> {
  const lists = childKinds.map(async (kind) =>
    (await cluster.kube.list({ kind })).map(({ metadata }) => `${kind}/${metadata.name}`),
  );
  return (await Promise.all(lists)).flat().filter((key) => key.includes(`/${name}-`));
}

async function install(name: string): Promise<void> {
  const { kube } = cluster;
  await kube.apply({ kind: 'Namespace', name });
  for (const [address, spec] of resourcesOf(name))
    await waitFor(address.kind, () => kube.apply(address, { spec }));
  const expected = [
    `Pod/${name}-fluentd-0`,
    `PersistentVolumeClaim/${name}-fluentd-buffer-${name}-fluentd-0`,
    `DaemonSet/${name}-fluentbit`,
    `ClusterRoleBinding/${name}-fluentbit`,
    `DaemonSet/${name}-host-tailer`,
    `StatefulSet/${name}-event-tailer`,
  ];
  await expect.poll(() => children(name), poll).toEqual(expect.arrayContaining(expected));
  const owners = async (): Promise<unknown[]> =>
    (await kube.list({ kind: 'PersistentVolumeClaim', namespace: name })).map(
      ({ metadata }) => metadata.ownerReferences,
    );
  await expect.poll(owners, poll).toEqual([undefined]);
}

async function remove(addresses: readonly Address[], options: Json = {}): Promise<void> {
  await Promise.all(addresses.map((address) => cluster.kube.delete(address, options)));
  const left = async (): Promise<Address[]> => {
    const found = await Promise.all(addresses.map((address) => cluster.kube.find(address)));
    return addresses.filter((_, index) => found[index]);
  };
  await expect.poll(left, poll).toEqual([]);
}

const resources = (name: string): Address[] => resourcesOf(name).map(([address]) => address);
const namespace = (name: string): Address[] => [{ kind: 'Namespace', name }];

beforeAll(async () => {
  cluster = await startControlPlane(inject('build'), crds);
  operator = new Operator(cluster, {});
});

afterEach(({ task }) => {
  if (task.result?.state === 'fail') console.error(operator.log.slice(-5000));
});

afterAll(async () => {
  await operator.stop();
  await cluster.stop();
});

test("kube-logging's finalizers are removed, from the Loggings of --watch-namespace only", async () => {
  const { kube } = cluster;
  const spec = { loggingRef: 'held', controlNamespace: 'default' };
  const [held, kept] = ['held', 'kept'].map((name) => new Resource(kube, { kind: 'Logging', name })) as [
    Resource,
    Resource,
  ];
  const elsewhere = { kind: 'Logging', name: 'elsewhere' } as const;
  const scoped = new Operator(cluster, { flags: ['--watch-namespace=default', '--sync-period=1s'] });
  onTestFinished(() => scoped.stop().then(() => undefined));
  await kube.apply(elsewhere, {
    metadata: { finalizers: kubeLoggingFinalizers },
    spec: { loggingRef: 'elsewhere', controlNamespace: 'kube-public' },
  });
  await kube.apply(held.address, { metadata: { finalizers: kubeLoggingFinalizers }, spec });
  await kube.apply(kept.address, {
    metadata: { finalizers: [...kubeLoggingFinalizers, 'example.com/mine'] },
    spec,
  });
  await held.delete();
  await scoped.start();

  await expect.poll(() => kube.find(held.address), poll).toBeUndefined();
  await expect.poll(async () => (await kept.get()).metadata.finalizers, poll).toEqual(['example.com/mine']);
  const passes = await scoped.reconciles();
  await waitFor(
    'passes that only the sync period starts',
    async () => (await scoped.reconciles()) > passes + 2,
  );
  expect((await kube.get(elsewhere)).metadata.finalizers).toEqual(kubeLoggingFinalizers);
  await kube.patch(kept.address, { metadata: { finalizers: null } });
});

test('with the operator gone, nothing but a buffer claim is left and nothing is stuck, whether namespace, resources or CRDs go first', async () => {
  await operator.start();
  await Promise.all(['first', 'second', 'third'].map(install));
  await operator.stop();

  await Promise.all([
    remove(namespace('first')).then(() => remove(resources('first'))),
    remove(resources('second'), { propagationPolicy: 'Foreground' }).then(() => remove(namespace('second'))),
  ]);
  for (const name of ['first', 'second']) await expect.poll(() => children(name), poll).toEqual([]);
  await remove(crdAddresses);
  await expect
    .poll(() => children('third'), poll)
    .toEqual(['PersistentVolumeClaim/third-fluentd-buffer-third-fluentd-0']);
  await remove(namespace('third'));
  expect(await children('third')).toEqual([]);
});

test('installing again under the same names works', async () => {
  for (const [index, address] of crdAddresses.entries()) await cluster.kube.create(address, crds[index]!);
  await operator.start();
  await install('third');
  const { status } = await waitFor('a status', async () => {
    const logging = await new Resource(cluster.kube, { kind: 'Logging', name: 'third' }).get();
    return logging.status && logging;
  });
  expect(status?.fluentdConfigName).toBe('third');
});
