import {
  controllerOf,
  isReady,
  type LiveObject,
  type Pod,
  type StatefulSet,
} from '../../api/objects/live-object.js';
import { leftoversOf } from '../../core/takeover/leftovers.js';
import { isInherited } from '../../core/takeover/reference.js';
import { tolerate } from '../../kube/client.js';
import type { Kind } from '../../kube/kinds.js';
import { volumeNames } from '../../workloads/common/folders.js';
import { loggingLabel, nameLabel, qualifiedName } from '../../workloads/common/names.js';
import type { Family } from '../common/children.js';
import { heirOf } from './inheritance.js';

type Found = LiveObject & { readonly kind: Kind };

const namespacedKinds: readonly Kind[] = [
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
const clusterKinds: readonly Kind[] = ['ClusterRoleBinding', 'ClusterRole'];
const metadataOnly = { accept: 'application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1' };
const watchLabel = 'logging.banzaicloud.io/watch';

/** Removes what the reference made for a Logging and Bulkhead has no use for. No cache has these objects. */
export class LeftoverSweep {
  readonly #family: Family;
  readonly #selector: string;

  constructor(family: Family) {
    this.#family = family;
    this.#selector = `${loggingLabel}=${family.logging.name},${nameLabel} in (fluentd,fluentbit)`;
  }

  /** Its check pods and drains go at once. Returns whether one of its replicas is still there. */
  async pods(set: StatefulSet): Promise<boolean> {
    const { client, logging, namespace } = this.#family;
    const pods = await client.list<Pod & Found>('Pod', namespace, this.#selector);
    const jobs = await this.#list('Job', namespace);
    await this.#remove([...jobs, ...pods].filter((object) => isInherited(object, heirOf(logging))));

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
    const { client, logging, namespace } = this.#family;
    const objects: Found[] = [];
    for (const kind of clusterKinds) objects.push(...(await this.#list(kind, undefined)));
    for (const home of new Set([namespace, collectorNamespace]))
      for (const kind of namespacedKinds) objects.push(...(await this.#list(kind, home)));

    // This one has credentials, and neither an owner nor the Logging's labels.
    const address = { kind: 'Secret', namespace, name: qualifiedName(logging, 'fluentd-output') } as const;
    const mounts = await client.get<Found>(address).catch(tolerate(404));
    if (mounts?.metadata.labels?.[watchLabel] && !controllerOf(mounts)) await this.#remove([mounts]);

    const serviceAccount = set.spec.template.spec.serviceAccountName;
    const { useless, more } = leftoversOf({ heir: heirOf(logging), objects, serviceAccount });
    await this.#remove(useless);
    return more;
  }

  async #list(kind: Kind, namespace: string | undefined): Promise<Found[]> {
    const options = { query: { labelSelector: this.#selector }, headers: metadataOnly };
    const answer = await this.#family.client
      .get<{ items: readonly LiveObject[] | null }>({ kind, namespace }, options)
      .catch(tolerate(404));
    return (answer?.items ?? []).map(({ metadata }) => ({ kind, metadata }));
  }

  async #remove(objects: readonly Found[]): Promise<void> {
    const { client, log } = this.#family;
    for (const { kind, metadata } of objects) {
      const { namespace, name, uid, deletionTimestamp } = metadata;
      if (deletionTimestamp) continue;
      await client.delete({ kind, namespace, name }, uid);
      log.info({ kind, namespace, name }, 'removed, being left by the previous operator');
    }
  }
}
