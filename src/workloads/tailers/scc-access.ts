import type { KubeObject } from '../../api/objects/kube-object.js';
import { isRecord } from '../../base/is-record.js';
import { type Agent, agentNamespace } from '../collectors/agent.js';
import { sccObjects } from '../common/access.js';
import { podSpecOf, sccFor } from '../common/scc.js';

function withAccount(workload: KubeObject, serviceAccountName: string): KubeObject {
  const spec = isRecord(workload.spec) ? workload.spec : {};
  const template = isRecord(spec['template']) ? spec['template'] : {};
  const pod = { ...podSpecOf(workload), serviceAccountName };
  return { ...workload, spec: { ...spec, template: { ...template, spec: pod } } };
}

/**
 * A tailer follows `createOpenShiftSCC` of the collectors in its namespace. A field of its own would hand
 * `privileged` to whoever may write a HostTailer anywhere.
 */
export function withSccAccess(objects: readonly KubeObject[], agents: readonly Agent[]): KubeObject[] {
  return objects.flatMap((object) => {
    const { name, namespace } = object.metadata;
    const pod = podSpecOf(object);
    const asks = (agent: Agent): unknown =>
      agent.spec.security?.createOpenShiftSCC && agentNamespace(agent) === namespace;
    if (!pod || !agents.some(asks)) return [object];
    const account = pod.serviceAccountName ?? name;
    const access = sccObjects(sccFor(pod), { ...object.metadata, name: `${name}-scc` }, account);
    if (pod.serviceAccountName) return [...access, object];
    // Every other pod of the namespace has the default account too.
    const own = { apiVersion: 'v1', kind: 'ServiceAccount', metadata: object.metadata };
    return [{ ...own, automountServiceAccountToken: false }, ...access, withAccount(object, account)];
  });
}
