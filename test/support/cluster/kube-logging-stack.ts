import { kubeLoggingFinalizers } from '../../../src/core/takeover/kube-logging.js';
import { ForwardClient } from '../forward-client.js';
import { asStored, type Recorded, recording } from '../recordings.js';
import { waitFor } from '../wait-for.js';
import type { Kind, KubeObject } from './kube.js';
import { apiPace } from './resource.js';
import { smallFluentd, type Stack } from './stack.js';

/** All that kube-logging makes, but for pods and claims. */
export const childKinds: readonly Kind[] = [
  'ClusterRole',
  'ClusterRoleBinding',
  'Role',
  'RoleBinding',
  'ServiceAccount',
  'Secret',
  'Service',
  'DaemonSet',
  'StatefulSet',
];

/** Gives a recording the stack's names, and the one Fluentd image that the test cluster has. */
function renamedFor({ name }: Stack): (text: string) => string {
  return (text) =>
    text
      .replaceAll(/\bdemo\b/g, name)
      .replaceAll(/(namespace: |:|\.)logging(?=\n|:|\.svc)/g, `$1${name}`)
      .replaceAll(/(name|instance|[sS]erviceAccount|Name): nodes\b/g, `$1: ${name}-nodes`)
      .replaceAll('fluentd:latest-full', 'fluentd:6.7.0-full');
}

/** Does kube-logging's part: creates its recorded objects for a stack whose resources exist. */
export async function playReference(stack: Stack, objects: readonly Recorded[]): Promise<void> {
  const { kube, logging, name: namespace } = stack;
  // The history can read only Bulkhead's checks.
  stack.checks.stop();
  const owners = await Promise.all([
    logging.get().then((object) => [object]),
    kube.list({ kind: 'FluentdConfig', namespace }),
    kube.list({ kind: 'FluentbitAgent' }),
  ]);
  const uidOf = (kind: string, name: string): string | undefined =>
    owners[['Logging', 'FluentdConfig', 'FluentbitAgent'].indexOf(kind)]?.find(
      ({ metadata }) => metadata.name === name,
    )?.metadata.uid;
  for (const kind of [...childKinds, 'Pod'] as const) {
    for (const object of objects.filter((each) => each.kind === kind)) {
      const stored = asStored(object, uidOf);
      if (kind === 'StatefulSet') Object.assign(stored.spec.template.spec.containers[0], smallFluentd);
      // Its check has long been done.
      if (kind === 'Pod') stored.spec.nodeSelector = { nowhere: 'true' };
      await kube.create({ kind, namespace: stored.metadata.namespace }, stored);
    }
  }
  await kube.patch(logging.address, { metadata: { finalizers: [kubeLoggingFinalizers[0]] } });
}

export function recordedObjects(stack: Stack, name: string): Recorded[] {
  return recording(name, 'objects', renamedFor(stack));
}

export function objectNamed(objects: readonly Recorded[], kind: string, suffix: string): Recorded {
  return objects.find((object) => object.kind === kind && object.metadata.name.endsWith(suffix));
}

/** Straight to the pod: with a sidecar that cannot be pulled, it is never ready. */
export async function connectToPod({ aggregator }: Stack): Promise<ForwardClient> {
  const probe = async (): Promise<string | undefined> =>
    (await aggregator.log()).includes('worker is now running')
      ? ((await aggregator.pod()).status as { podIP?: string }).podIP
      : undefined;
  return new ForwardClient({ host: await waitFor("kube-logging's Fluentd", probe, apiPace), port: 24240 });
}

/** The objects with the stack's name in theirs, by `Kind/name`. Cluster roles are not its operator's to write. */
export async function objectsOf({ kube, name }: Stack): Promise<Map<string, KubeObject>> {
  const kinds = [...childKinds.filter((kind) => !kind.startsWith('Cluster')), 'Pod' as const];
  const lists = kinds.map(async (kind) => {
    const all = await kube.list({ kind, namespace: name });
    return all
      .filter(({ metadata }) => metadata.name.includes(name))
      .map((object) => [`${kind}/${object.metadata.name}`, object] as const);
  });
  return new Map((await Promise.all(lists)).flat());
}
