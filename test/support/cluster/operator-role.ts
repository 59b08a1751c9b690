import { mustRun } from '../command.js';
import type { Json, Kube } from './kube.js';

/** The name of the chart's ServiceAccount under `rbac.writeNamespaces`, of its namespace and of its ClusterRole. */
export const operatorAccount = 'bulkhead';
/** In the same namespace, with the chart's default rights. */
export const unconfinedAccount = 'bulkhead-unconfined';
/** The Role that lets the operator write in one namespace. */
export const workloadsRole = `${operatorAccount}-workloads`;

/** Installs the chart's RBAC and nothing else. `wrapper` is a command that sets KUBECONFIG for the next. */
export async function installOperatorRole(wrapper: readonly string[]): Promise<void> {
  const render = `helm template --namespace ${operatorAccount} -s templates/service-account.yaml -s templates/operator-role.yaml`;
  const script = `{
    echo '{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "${operatorAccount}"}}' | sed 1i--- &&
    ${render} ${unconfinedAccount} charts/bulkhead &&
    ${render} ${operatorAccount} charts/bulkhead -s templates/collector-roles.yaml --set 'rbac.writeNamespaces={${operatorAccount}}'
  } | kubectl apply -f -`;
  await mustRun([...wrapper, 'bash', '-o', 'pipefail', '-c', script]);
}

/** Does what listing the namespace in `rbac.writeNamespaces` would, and its accounts in `rbac.collectorAccounts`. */
export async function permitWrites(kube: Kube, namespace: string): Promise<void> {
  for (const kind of ['Role', 'RoleBinding'] as const) {
    const rendered = await kube.get<Json>({ kind, namespace: operatorAccount, name: workloadsRole });
    await kube.apply({ kind, namespace, name: workloadsRole }, { ...rendered, metadata: {} });
  }
  const { uid } = (await kube.get({ kind: 'Namespace', name: namespace })).metadata;
  await kube.apply(
    { kind: 'ClusterRoleBinding', name: `collectors-in-${namespace}` },
    {
      metadata: { ownerReferences: [{ apiVersion: 'v1', kind: 'Namespace', name: namespace, uid }] },
      roleRef: { kind: 'ClusterRole', name: `${operatorAccount}-collectors` },
      subjects: [{ kind: 'Group', name: `system:serviceaccounts:${namespace}` }],
    },
  );
}
