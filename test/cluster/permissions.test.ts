/** One release, from the default rights to `rbac.writeNamespaces` and its uninstall: the tests are the steps, in order. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, inject, test } from 'vitest';
import { isAllowed } from '../../src/kube/access-review.js';
import { KubeClient } from '../../src/kube/client.js';
import { chart, helm } from '../support/chart.js';
import { poll } from '../support/cluster/assertions.js';
import {
  type ControlPlane,
  ourCrd,
  startControlPlane,
  watchedKinds,
} from '../support/cluster/control-plane.js';
import type { Address, Json, Kind } from '../support/cluster/kube.js';
import { operatorAccount } from '../support/cluster/operator-role.js';
import { Operator } from '../support/cluster/operator.js';
import { Resource } from '../support/cluster/resource.js';
import type { Sent } from '../support/collectors.js';

const account = 'main-bulkhead';
const ofOperator = `${operatorAccount}/${account}`;
const logging = {
  enabled: true,
  annotations: { 'helm.sh/resource-policy': 'keep' },
  controlNamespace: 'logging',
  flowConfigCheckDisabled: true,
  eventTailer: { enabled: true, name: 'events', pvc: { enabled: false } },
};
let cluster: ControlPlane;
let operator: Operator | undefined;
let client: KubeClient;
let target: string[];

const at = (kind: Kind, name: string, namespace?: string): Address => ({ kind, name, namespace });
const resource = (...address: Parameters<typeof at>): Resource => new Resource(cluster.kube, at(...address));

/** The cluster has no node, so the operator runs here, with the Deployment's account and namespaces. */
async function release(rbac: Json): Promise<void> {
  await helm(['upgrade', '--install', 'main', chart, '--skip-crds', ...target], { rbac, logging });
  const { spec } = await cluster.kube.get<Sent>(at('Deployment', account, operatorAccount));
  const flags = spec.template.spec.containers[0].args.filter((arg: string) => arg.startsWith('--write-'));
  await operator?.stop();
  operator = new Operator(cluster, { account, flags });
  await operator.start();
}

/** Those of the requests, each as `VERB GROUP/RESOURCE[/SUBRESOURCE] [NAMESPACE]`, that the account may make. */
async function allowed(who: string, requests: readonly string[]): Promise<string[]> {
  const answers = requests.map(async (request) => {
    const [verb, path = '', namespace] = request.split(' ');
    const [group, kind, subresource] = path.split('/');
    const spec = {
      user: `system:serviceaccount:${who.replace('/', ':')}`,
      resourceAttributes: { verb, group, resource: kind, subresource, namespace },
    };
    return (await isAllowed(client, spec)) ? [request] : [];
  });
  return (await Promise.all(answers)).flat();
}

function writesIn(namespace: string): string[] {
  const kinds = ['/secrets', '/pods', '/serviceaccounts', 'apps/daemonsets', 'batch/jobs'];
  return [...kinds, 'rbac.authorization.k8s.io/rolebindings']
    .flatMap((kind) => ['create', 'patch', 'delete'].map((verb) => `${verb} ${kind}`))
    .concat('get /pods/log', 'get /pods/proxy')
    .map((request) => `${request} ${namespace}`);
}

const kubelet = 'get /nodes/proxy';
const clusterWide = [kubelet, 'create rbac.authorization.k8s.io/clusterrolebindings'];

async function untilNotPermitted(subject: Resource, problem: string): Promise<void> {
  await expect.poll(() => subject.problems(), poll).toContain(problem);
  await subject.untilCondition('Ready', 'NotPermitted');
}

async function expectNoRefusal(): Promise<void> {
  expect((await operator!.metrics()).series('bulkhead_api_requests_total', { code: '403' })).toEqual([]);
}

beforeAll(async () => {
  const kinds = [...watchedKinds, 'fluentbitagents', 'hosttailers', 'eventtailers'];
  cluster = await startControlPlane(inject('build'), kinds.map(ourCrd));
  const kubeconfig = join(cluster.build, 'permissions.json');
  writeFileSync(kubeconfig, JSON.stringify(cluster.kube.config));
  client = await KubeClient.connect({ kubeconfig });
  target = ['--kubeconfig', kubeconfig, '--namespace', operatorAccount];
  for (const name of ['logging', 'other']) await cluster.kube.apply(at('Namespace', name));
});

afterEach(({ task }) => {
  if (task.result?.state === 'fail') console.error(operator?.log.slice(-5000));
});

afterAll(async () => {
  await operator?.stop();
  await cluster.stop();
});

test('by default the operator writes anywhere, and makes the cluster roles of its collectors', async () => {
  await release({});
  await resource('FluentbitAgent', 'earlier').apply();
  for (const name of ['main', 'earlier']) await resource('FluentbitAgent', name).untilReady();
  await resource('EventTailer', 'events').untilReady();
  const requests = [...writesIn('other'), ...clusterWide];
  expect(await allowed(ofOperator, requests)).toEqual(requests);
});

test('confined, it writes in its namespaces only, and every collector keeps its rights', async () => {
  await release({ writeNamespaces: ['logging'] });
  expect(await allowed(ofOperator, [...writesIn('logging'), ...writesIn('other'), ...clusterWide])).toEqual(
    writesIn('logging'),
  );

  // No value lists this one. It runs on the role that the operator has made before.
  const earlier = resource('FluentbitAgent', 'earlier');
  await earlier.apply({ security: { createOpenShiftSCC: true } });
  await earlier.untilReady();
  await cluster.kube.get(at('RoleBinding', 'earlier-scc-privileged', 'logging'));
  expect(await allowed('logging/earlier-fluentbit', ['list /pods'])).toHaveLength(1);

  for (const name of ['main-fluentbit', 'events-event-tailer'])
    expect(await cluster.kube.delete(at('ClusterRoleBinding', name))).toBe(true);
  const requests = ['list /pods', 'watch /events', kubelet];
  const rights = (): Promise<string[][]> =>
    Promise.all(
      ['main-fluentbit', 'events-event-tailer', 'main-fluentd'].map((name) =>
        allowed(`logging/${name}`, requests),
      ),
    );
  expect(await rights()).toEqual([['list /pods'], ['watch /events'], []]);
  await expectNoRefusal();
});

test('what needs more names the value to set, is not started, and runs once that is set', async () => {
  const [other, host, agent, events, earlier] = [
    resource('Logging', 'other'),
    resource('HostTailer', 'audit', 'other'),
    resource('FluentbitAgent', 'later'),
    resource('EventTailer', 'more'),
    resource('FluentbitAgent', 'earlier'),
  ];
  const daemonSet = at('DaemonSet', 'earlier-fluentbit', 'logging');
  const { generation } = (await cluster.kube.get(daemonSet)).metadata;
  await Promise.all([
    other.apply({ loggingRef: 'other', controlNamespace: 'other', fluentd: {} }),
    host.apply({ fileTailers: [{ name: 'audit', path: '/var/log/audit.log' }] }),
    agent.apply(),
    events.apply({ controlNamespace: 'logging' }),
    earlier.apply({ filterKubernetes: { Use_Kubelet: 'On' } }),
  ]);
  const outside =
    "The operator may not write in namespace other. Add it to the chart's rbac.writeNamespaces.";
  await untilNotPermitted(other, `spec.controlNamespace: ${outside}`);
  await untilNotPermitted(host, `spec: ${outside}`);
  await untilNotPermitted(
    agent,
    `spec: ServiceAccount logging/later-fluentbit may not read pods and namespaces. Add "logging/later-fluentbit" to the chart's rbac.collectorAccounts.`,
  );
  await untilNotPermitted(
    events,
    `spec: ServiceAccount logging/more-event-tailer may not read events. Add "logging/more-event-tailer" to the chart's rbac.eventTailerAccounts.`,
  );
  await untilNotPermitted(
    earlier,
    'spec: ServiceAccount logging/earlier-fluentbit may not ask the kubelet, which Use_Kubelet needs. Add "logging/earlier-fluentbit" to the chart\'s rbac.collectorAccounts, and set rbac.nodeProxy.',
  );
  await resource('Logging', 'main').untilProblem(/^FluentbitAgent "later": .*rbac\.collectorAccounts/);
  expect(await cluster.kube.find(at('DaemonSet', 'later-fluentbit', 'logging'))).toBeUndefined();
  expect((await cluster.kube.get(daemonSet)).metadata.generation).toBe(generation);
  await expectNoRefusal();

  await release({
    writeNamespaces: ['logging', 'other'],
    collectorAccounts: ['logging/later-fluentbit', 'logging/earlier-fluentbit'],
    eventTailerAccounts: ['logging/more-event-tailer'],
    nodeProxy: true,
  });
  for (const each of [host, agent, events, earlier]) await each.untilReady();
  await expect.poll(() => cluster.kube.find(at('StatefulSet', 'other-fluentd', 'other')), poll).toBeDefined();
  expect(await allowed(ofOperator, clusterWide)).toEqual([]);
});

test('a binding that comes later is noticed, with no restart', async () => {
  const agent = resource('FluentbitAgent', 'last');
  await agent.apply();
  await agent.untilCondition('Ready', 'NotPermitted');
  await cluster.kube.apply(at('ClusterRoleBinding', 'by-hand'), {
    roleRef: { kind: 'ClusterRole', name: `${account}-collectors` },
    subjects: [at('ServiceAccount', 'last-fluentbit', 'logging')],
  });
  await agent.untilReady();
});

test("an uninstall takes the operator's rights, and leaves those of the collectors", async () => {
  await operator?.stop();
  await helm(['uninstall', 'main', ...target]);
  await expect.poll(() => allowed(ofOperator, writesIn('logging')), poll).toEqual([]);
  for (const name of ['main', 'later'])
    expect(await allowed(`logging/${name}-fluentbit`, ['list /pods'])).toHaveLength(1);
});
