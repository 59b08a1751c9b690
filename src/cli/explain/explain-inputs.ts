/** What `explain` needs to know, from files or from a cluster. */
import type { ClusterFlow, ClusterOutput, Flow, Logging, Metadata, Output } from '../../api/resources.js';
import { didYouMean } from '../../base/problems/near-miss.js';
import { quoted } from '../../base/problems/problem.js';
import { usableClusterOutputs } from '../../core/inspection/cluster-outputs.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { UsableClusterOutput } from '../../formats/inspection.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import { podFacts, type PodFacts } from '../../offline/explain/pod.js';
import { keyOf, type Manifests } from '../../offline/manifests/load.js';
import { snapshotOf } from '../../offline/manifests/snapshot.js';
import { CommandError } from '../arguments.js';
import { askForClusterOutputs } from '../tenant-api.js';

export interface ExplainInputs {
  readonly snapshot: Snapshot;
  readonly namespace: string;
  readonly namespaceLabels: Readonly<Record<string, string>> | undefined;
  readonly pod: PodFacts | undefined;
  /** From a cluster: the Flows with their status, by key. */
  readonly live: ReadonlyMap<string, Flow | ClusterFlow>;
  /** Those that the namespace may use. Absent for files, and when nobody would tell. */
  readonly clusterOutputs: readonly UsableClusterOutput[] | undefined;
  /** What is missing from the picture. */
  readonly notes: readonly string[];
}

export function inputsFromFiles(
  { objects, snapshot }: Manifests,
  namespace: string,
  podName: string | undefined,
): ExplainInputs {
  const pods = objects.filter(
    (object) => !object.ours && object.kind !== 'Secret' && object.namespace === namespace,
  );
  const pod = pods.find(({ name }) => name === podName);
  if (podName !== undefined && !pod) {
    const advice =
      didYouMean(
        podName,
        pods.map(({ name }) => name),
      ) || ' Describe the pod with --label instead.';
    throw new CommandError(
      `The files have no pod or workload ${quoted(podName)} in namespace ${namespace}.${advice}`,
    );
  }
  const described = objects.some(({ kind, name }) => kind === 'Namespace' && name === namespace);
  return {
    snapshot,
    namespace,
    namespaceLabels: described ? snapshot.namespaces.get(namespace)?.labels : undefined,
    pod: pod && podFacts(pod.body),
    live: new Map(),
    clusterOutputs: undefined,
    notes: [],
  };
}

async function readPod(client: KubeClient, namespace: string, name: string): Promise<PodFacts> {
  const pod = await client.get({ kind: 'Pod', namespace, name }).catch(tolerate(404));
  if (!pod) throw new CommandError(`There is no pod ${quoted(name)} in namespace ${namespace}.`);
  return podFacts(pod);
}

/** Reads no Secret, and makes do with what a tenant may see. */
export async function inputsFromCluster(
  client: KubeClient,
  namespace: string,
  podName: string | undefined,
  operator: string | undefined,
): Promise<ExplainInputs> {
  const forbidden = tolerate(403);
  const [pod, own, allFlows, outputs = [], clusterFlows, clusterOutputs, loggings] = await Promise.all([
    podName === undefined ? undefined : readPod(client, namespace, podName),
    client.get<{ metadata: Metadata }>({ kind: 'Namespace', name: namespace }).catch(tolerate(403, 404)),
    client.list<Flow>('Flow').catch(forbidden),
    client
      .list<Output>('Output')
      .catch(forbidden)
      .then((all) => all ?? client.list<Output>('Output', namespace).catch(forbidden)),
    client.list<ClusterFlow>('ClusterFlow').catch(forbidden),
    client.list<ClusterOutput>('ClusterOutput').catch(forbidden),
    client.list<Logging>('Logging').catch(forbidden),
  ]);
  const flows = [...(allFlows ?? (await client.list<Flow>('Flow', namespace))), ...(clusterFlows ?? [])];
  const namespaceLabels = own?.metadata.labels;
  const snapshot = snapshotOf({
    resources: [...(loggings ?? []), ...flows, ...outputs, ...(clusterOutputs ?? [])],
    labels: new Map([[namespace, namespaceLabels ?? {}]]),
    secrets: new Map(),
    partial: true,
  });
  const notes = [
    ...(clusterFlows ? [] : ['You may not list ClusterFlows, so any that take these logs are not shown.']),
    ...(loggings ? [] : ['You may not list Loggings, so one that watches this namespace is assumed.']),
    ...(loggings?.length === 0
      ? ['The cluster has no Logging, so no Flow runs. This is what would happen with one.']
      : []),
  ];
  const key = ({ kind, metadata }: Flow | ClusterFlow): string =>
    keyOf({ kind, namespace: metadata.namespace ?? '', name: metadata.name });
  return {
    snapshot,
    namespace,
    namespaceLabels,
    pod,
    live: new Map(flows.map((flow) => [key(flow), flow])),
    clusterOutputs:
      clusterOutputs && loggings
        ? usableClusterOutputs(snapshot, namespace, clusterOutputs)
        : await askForClusterOutputs(client, namespace, operator),
    notes,
  };
}
