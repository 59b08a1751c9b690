/** Roles, and their bindings to one ServiceAccount. */
import type { Json, KubeObject, WantedMetadata } from '../../api/objects/kube-object.js';

const apiGroup = 'rbac.authorization.k8s.io';
const apiVersion = `${apiGroup}/v1`;

export const readVerbs = ['get', 'list', 'watch'] as const;

function grant(
  kind: 'Role' | 'ClusterRole',
  metadata: WantedMetadata,
  account: string,
  rules: readonly Json[],
): KubeObject[] {
  const scoped = kind === 'Role' ? metadata : { ...metadata, namespace: '' };
  return [
    { apiVersion, kind, metadata: scoped, rules },
    {
      apiVersion,
      kind: `${kind}Binding`,
      metadata: scoped,
      roleRef: { apiGroup, kind, name: metadata.name },
      subjects: [{ kind: 'ServiceAccount', name: account, namespace: metadata.namespace }],
    },
  ];
}

/** `metadata.namespace` is that of the account. */
export function clusterAccess(
  metadata: WantedMetadata,
  account: string,
  rules: readonly Json[],
): KubeObject[] {
  return grant('ClusterRole', metadata, account, rules);
}

/** Lets the account use one of OpenShift's SecurityContextConstraints. */
export function sccObjects(
  scc: 'anyuid' | 'nonroot-v2' | 'privileged',
  metadata: WantedMetadata,
  account: string,
): KubeObject[] {
  const rule = {
    apiGroups: ['security.openshift.io'],
    resources: ['securitycontextconstraints'],
    resourceNames: [scc],
    verbs: ['use'],
  };
  return grant('Role', metadata, account, [rule]);
}
