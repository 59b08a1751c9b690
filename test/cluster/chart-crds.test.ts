/** An upgrade from a release that owns a CRD. The cluster's own CRDs are shared, so it is one that Bulkhead lacks. */
import { afterAll, expect, test } from 'vitest';
import { chart, helm, standInChart } from '../support/chart.js';
import { monitoringCrd } from '../support/cluster/collector-cluster.js';
import type { Json } from '../support/cluster/kube.js';
import { uniqueName } from '../support/cluster/stack.js';
import { testEnvironment } from '../support/cluster/use-stack.js';
import { mustRun } from '../support/command.js';

const { kube, build } = testEnvironment();
const name = uniqueName('crds');
const group = 'logging.banzaicloud.io';
const crd = { kind: 'CustomResourceDefinition', name: `nodeagents.${group}` } as const;
const idle = { replicaCount: 0, rbac: { enabled: false } };

function upgrade(values: Json, ...flags: string[]): Promise<string> {
  return helm(['upgrade', name, chart, '--namespace', name, ...flags], values);
}

afterAll(() => Promise.all([kube.delete(crd), kube.delete({ kind: 'Namespace', name })]));

test('it is refused with any values until the CRD is marked, and later ones need no right to CRDs', async () => {
  const spec = { ...(monitoringCrd('NodeAgent')['spec'] as Json), group };
  const old = standInChart(build, [
    { apiVersion: 'apiextensions.k8s.io/v1', kind: crd.kind, metadata: { name: crd.name }, spec },
  ]);
  await helm(['install', name, old, '--namespace', name, '--create-namespace']);

  let refusal = '';
  for (const values of [{}, { createCustomResource: true }, idle]) {
    refusal = await upgrade(values).catch(String);
    expect(refusal).toContain('would delete CRDs');
  }
  await mustRun(/first run: (.*)/.exec(refusal)![1]!.split(' '));
  await upgrade(idle);
  expect((await kube.get(crd)).metadata.deletionTimestamp).toBeUndefined();

  const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name: 'admin' };
  const subjects = [{ kind: 'User', name: 'deployer' }];
  await kube.apply({ kind: 'RoleBinding', namespace: name, name: 'deployer' }, { roleRef, subjects });
  expect(await upgrade(idle, '--kube-as-user=deployer')).toContain('REVISION: 3');
});
