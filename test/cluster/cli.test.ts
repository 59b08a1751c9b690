import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { bulkhead, folderWith, type Run } from '../cli/run-cli.js';
import type { Tenant } from '../support/cluster/tenant.js';
import { useStack } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';

const stack = useStack('cli', { flowConfigCheckDisabled: true });
let team: Tenant;
let neighbour: Tenant;

/** A namespace's user, who may read its Flows, Outputs and pods and nothing else. */
async function grantTenantRights(namespace: string): Promise<void> {
  const create = (...args: string[]): Promise<string> =>
    mustRun(['kubectl', 'create', '-n', namespace, ...args]);
  await create('serviceaccount', 'tenant');
  await create(
    'role',
    'tenant',
    '--verb=get,list',
    '--resource=flows.logging.banzaicloud.io,outputs.logging.banzaicloud.io,pods',
  );
  await create('rolebinding', 'tenant', '--role=tenant', `--serviceaccount=${namespace}:tenant`);
}

async function asTenant(...args: string[]): Promise<Run> {
  const token = await stack.kube.token(team.namespace, 'tenant');
  const [{ cluster }] = stack.kube.config.clusters;
  const config = {
    clusters: [{ name: 'local', cluster }],
    users: [{ name: 'tenant', user: { token } }],
    contexts: [{ name: 'team', context: { cluster: 'local', user: 'tenant', namespace: team.namespace } }],
    'current-context': 'team',
  };
  return bulkhead([...args, '--kubeconfig', join(folderWith({ config: JSON.stringify(config) }), 'config')]);
}

beforeAll(async () => {
  [team, neighbour] = await Promise.all([stack.tenant('team'), stack.tenant('other')]);
  await grantTenantRights(team.namespace);
  await team.applyOutput();
  await team
    .flow('web')
    .apply({ match: [{ select: { labels: { app: 'web' } } }], localOutputRefs: ['sink'] });
  await team.flow('db').apply({ match: [{ select: { labels: { app: 'db' } } }], localOutputRefs: ['snik'] });
  await stack.admin.clusterOutput('archive').apply({ nullout: {} });
  await stack.admin.clusterFlow('all').apply({ globalOutputRefs: ['archive'] });
  // No scheduler has this name, so the pod exists and never runs.
  const spec = { schedulerName: 'none', containers: [{ name: 'nginx', image: 'rig.test/busybox:1' }] };
  await stack.kube.apply({ kind: 'ServiceAccount', namespace: team.namespace, name: 'default' });
  await stack.kube.apply(
    { kind: 'Pod', namespace: team.namespace, name: 'web-1' },
    { metadata: { labels: { app: 'web' } }, spec },
  );
  await Promise.all([
    neighbour.deploy(),
    team.flow('web').untilReady(),
    team.flow('db').untilCondition('Serving', 'Holding'),
    stack.admin.clusterFlow('all').untilReady(),
  ]);
});

test("status shows a tenant its own namespace's Flows, with state and problem", async () => {
  const { status, out } = await asTenant('status');
  expect(
    out
      .trimEnd()
      .split('\n')
      .map((line) => line.split(/ {3,}/)),
  ).toEqual([
    ['NAMESPACE', 'KIND', 'NAME', 'STATE', 'PROBLEM'],
    [team.namespace, 'Flow', 'db', 'Holding', expect.stringContaining('Did you mean "sink"?')],
    [team.namespace, 'Flow', 'web', 'Current'],
  ]);
  expect(status).toBe(0);
});

test('status says that a tenant may not see further', async () => {
  expect(await asTenant('status', '-A')).toEqual({
    status: 2,
    out: '',
    err: expect.stringContaining('forbidden'),
  });
});

test('status shows an administrator the whole cluster', async () => {
  const { resources } = JSON.parse((await bulkhead(['status', '-A', '-o', 'json'])).out) as {
    resources: { namespace: string }[];
  };
  expect(resources.filter(({ namespace }) => stack.namespaces.has(namespace))).toMatchObject([
    { kind: 'ClusterFlow', namespace: stack.name, name: 'all', active: true, state: 'Current', problems: [] },
    { kind: 'Flow', namespace: neighbour.namespace, name: 'app', active: true },
    {
      kind: 'Flow',
      namespace: team.namespace,
      name: 'db',
      active: false,
      problems: [expect.stringContaining('snik')],
    },
    { kind: 'Flow', namespace: team.namespace, name: 'web', active: true },
  ]);
});

test("explain follows a pod's logs through the cluster's Flows and ClusterFlows", async () => {
  const { out } = await bulkhead(['explain', '-n', team.namespace, '--pod', 'web-1']);
  expect(out).toContain(
    `ClusterFlow ${stack.name}/all [Current]: With no match rules, it selects these logs.\n    -> ClusterOutput archive (nullout)`,
  );
  expect(out).toContain(
    `Flow ${team.namespace}/web [Current]: match[0] selects these logs.\n    -> Output sink (http)`,
  );
  expect(out).toContain(
    `Flow ${team.namespace}/db: match[0] wants the pod label "app=db", and the pod has "app=web".`,
  );
});

test("explain works with a tenant's rights, and says what it could not see", async () => {
  const { status, out } = await asTenant('explain', '--pod', 'web-1');
  expect(out).toContain(`Taken by:\n  Flow ${team.namespace}/web [Current]`);
  expect([status, out]).toEqual([0, expect.stringContaining('You may not list ClusterFlows')]);
  expect(await asTenant('explain', '--pod', 'gone')).toMatchObject({
    status: 2,
    err: expect.stringContaining('no pod "gone"'),
  });
});
