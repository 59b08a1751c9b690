import {
  controllerOf,
  isReady,
  type LiveObject,
  type Pod,
  type StatefulSet,
} from '../../api/objects/live-object.js';
import { isInherited } from '../../core/takeover/kube-logging.js';
import { leftoversOf } from '../../core/takeover/leftovers.js';
import { tolerate } from '../../kube/client.js';
import type { ApiKind } from '../../kube/kinds.js';
import { volumeNames } from '../../workloads/common/folders.js';
import { loggingLabel, nameLabel, qualifiedName } from '../../workloads/common/names.js';
import type { LoggingContext } from '../common/children.js';
import { adopterOf } from './kube-logging-objects.js';

type Leftover = LiveObject & { readonly kind: ApiKind };

const namespacedKinds: readonly ApiKind[] = [
  'DaemonSet',
  'ServiceMonitor',
  'PrometheusRule',
  'PodDisruptionBudget',
  'Service',
  'RoleBinding',
  'Role',
  'ServiceAccount',
  'Secret',
];
const clusterKinds: readonly ApiKind[] = ['ClusterRoleBinding', 'ClusterRole'];
const metadataOnly = { accept: 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1' };
const watchLabel = 'logging.banzaicloud.io/watch';

/** Removes what kube-logging made for a Logging and Bulkhead has no use for. No cache has these objects. */
export class LeftoverSweep {
  readonly #context: LoggingContext;
  readonly #selector: string;

  constructor(context: LoggingContext) {
    this.#context = context;
    this.#selector = `${loggingLabel}=${context.logging.name},${nameLabel} in (fluentd,fluentbit)`;
  }

  /** Its check pods and drains go at once. Returns whether one of its replicas is still there. */
  async pods(set: StatefulSet): Promise<boolean> {
    const { client, logging, namespace } = this.#context;
    const pods = await client.list<Pod & Leftover>('Pod', namespace, this.#selector);
    const jobs = await this.#list('Job', namespace);
    await this.#remove([...jobs, ...pods].filter((object) => isInherited(object, adopterOf(logging))));

    const replicas = pods.filter((pod) => controllerOf(pod)?.uid === set.metadata.uid);
    const former = replicas.filter(({ spec }) =>
      spec.volumes?.every(({ name }) => name !== volumeNames.shards),
    );
    const unready = replicas.filter((pod) => !isReady(pod));
    const isSeen = set.status?.observedGeneration === set.metadata.generation;
    // A StatefulSet waits for ever for a pod that cannot start. Where a new one fails too, the old may do better.
    if (isSeen && unready.every((pod) => former.includes(pod))) await this.#remove(unready);
    return former.length > 0;
  }

  /** For when no pod needs them any more. Returns whether a collector has yet to be adopted. */
  async objects(set: StatefulSet, collectorNamespace: string): Promise<boolean> {
    const { client, logging, namespace, writeNamespaces } = this.#context;
    const objects: Leftover[] = [];
    // A confined operator leaves the cluster roles, which go with their owners. Collectors may run on them.
    for (const kind of writeNamespaces ? [] : clusterKinds)
      objects.push(...(await this.#list(kind, undefined)));
    for (const home of new Set([namespace, collectorNamespace]))
      for (const kind of namespacedKinds) objects.push(...(await this.#list(kind, home)));

    // This one has credentials, and neither an owner nor the Logging's labels.
    const address = { kind: 'Secret', namespace, name: qualifiedName(logging, 'fluentd-output') } as const;
    const mounts = await client.get<Leftover>(address).catch(tolerate(404));
    if (mounts?.metadata.labels?.[watchLabel] && !controllerOf(mounts)) await this.#remove([mounts]);

    const serviceAccount = set.spec.template.spec.serviceAccountName;
    const { useless, more } = leftoversOf({ adopter: adopterOf(logging), objects, serviceAccount });
    await this.#remove(useless);
    return more;
  }

  async #list(kind: ApiKind, namespace: string | undefined): Promise<Leftover[]> {
    const options = { query: { labelSelector: this.#selector }, headers: metadataOnly };
    const answer = await this.#context.client
      .get<{ items: readonly LiveObject[] | null }>({ kind, namespace }, options)
      .catch(tolerate(404));
    return (answer?.items ?? []).map(({ metadata }) => ({ kind, metadata }));
  }

  async #remove(objects: readonly Leftover[]): Promise<void> {
    const { client, log } = this.#context;
    for (const { kind, metadata } of objects) {
      const { namespace, name, uid, deletionTimestamp } = metadata;
      if (deletionTimestamp) continue;
      await client.delete({ kind, namespace, name }, uid);
      log.info({ kind, namespace, name }, 'removed, being left by kube-logging');
    }
  }
}
