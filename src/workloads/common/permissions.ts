/** What an operator lacks that may write only in some namespaces, and which of the chart's values gives it. */
import type { KubeObject } from '../../api/objects/kube-object.js';
import { isRecord } from '../../base/is-record.js';

/** Absent when the operator may write anywhere, cluster roles too. */
export type WriteNamespaces = readonly string[] | undefined;

/** One thing that an account has to be allowed in every namespace. */
export interface NeededRight {
  readonly account: { readonly namespace: string; readonly name: string };
  readonly group: string;
  /** With its subresource after a slash. */
  readonly resource: string;
  readonly verb: string;
}

/** The namespace is empty or absent for an object that has none. */
export function mayWrite(permitted: WriteNamespaces, namespace: string | undefined): boolean {
  return permitted?.includes(namespace ?? '') ?? true;
}

export function lacksNamespace(namespace: string): string {
  return `The operator may not write in namespace ${namespace}. Add it to the chart's rbac.writeNamespaces.`;
}

function listed(holder: unknown, key: string): readonly unknown[] {
  const value = isRecord(holder) && holder[key];
  return Array.isArray(value) ? value : [];
}

function rightsIn(rule: unknown): Omit<NeededRight, 'account'>[] {
  const texts = (key: string): string[] => listed(rule, key).map(String);
  return texts('apiGroups').flatMap((group) =>
    texts('resources').flatMap((resource) => texts('verbs').map((verb) => ({ group, resource, verb }))),
  );
}

/** What the cluster role and binding among one workload's objects would grant. */
export function neededRights(objects: readonly KubeObject[]): NeededRight[] {
  const of = (kind: string, key: string): unknown[] =>
    objects.filter((object) => object.kind === kind).flatMap((object) => listed(object, key));
  const rights = of('ClusterRole', 'rules').flatMap(rightsIn);
  return of('ClusterRoleBinding', 'subjects')
    .filter(isRecord)
    .map(({ namespace, name }) => ({ namespace: String(namespace), name: String(name) }))
    .flatMap((account) => rights.map((right) => ({ account, ...right })));
}

export function lacksRight({ account: { namespace, name }, resource }: NeededRight): string {
  const account = `${namespace}/${name}`;
  const say = (deed: string, value: string): string =>
    `ServiceAccount ${account} may not ${deed}. Add "${account}" to the chart's rbac.${value}.`;
  if (resource === 'events') return say('read events', 'eventTailerAccounts');
  return resource.startsWith('nodes')
    ? say('ask the kubelet, which Use_Kubelet needs', 'collectorAccounts, and set rbac.nodeProxy')
    : say('read pods and namespaces', 'collectorAccounts');
}
