import type { V1PodSpec } from '@kubernetes/client-node';
import type { KubeObject } from '../../api/objects/kube-object.js';
import {
  controllerOf,
  type FieldSet,
  isReady,
  type Pod,
  type StatefulSet,
} from '../../api/objects/live-object.js';
import { tolerate } from '../../kube/client.js';
import type { ObjectAddress } from '../../kube/kinds.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { aggregatorName, containerName } from '../../workloads/aggregator/names.js';
import { componentLabel, loggingLabel } from '../../workloads/common/names.js';
import { type ApplyOptions, type ClusterAccess, OwnedObjects } from './owned-objects.js';

export interface LoggingContext extends ClusterAccess {
  readonly logging: Aggregator['logging'];
  readonly namespace: string;
}

function revisionOf({ metadata }: Pod): string | undefined {
  return metadata.labels?.['controller-revision-hash'];
}

function mountedNames({ volumes = [] }: V1PodSpec): (string | undefined)[] {
  return volumes.flatMap(({ secret, configMap, projected }) => [
    secret?.secretName,
    configMap?.name,
    ...(projected?.sources ?? []).flatMap((source) => [source.secret?.name, source.configMap?.name]),
  ]);
}

function withoutReplicas(fields: FieldSet): FieldSet {
  const spec = Object.entries(fields['f:spec'] ?? {}).filter(([key]) => key !== 'f:replicas');
  return { ...fields, 'f:spec': Object.fromEntries(spec) };
}

/** A supervisor starts a failing worker again and again, and the container never ends. */
const longestStartMs = 45_000;

/** The objects of one Logging: applied when they differ, and removed when they are no longer wanted. */
export class Children {
  readonly #context: LoggingContext;
  readonly #objects: OwnedObjects;
  /** From when each pod that is not ready counts as ailing, by uid. */
  #ailingFrom = new Map<string | undefined, number>();
  #released: Aggregator | undefined;
  #lastSeen: StatefulSet | undefined;

  constructor(context: LoggingContext) {
    this.#context = context;
    this.#objects = new OwnedObjects(context, { kind: 'Logging', ...context.logging });
  }

  get statefulSet(): StatefulSet | undefined {
    const { caches, namespace, logging } = this.#context;
    const live = caches.children.StatefulSet.get(namespace, aggregatorName(logging));
    return live && controllerOf(live)?.uid === logging.uid ? live : undefined;
  }

  /** The aggregator's, less those that are going. */
  get pods(): Pod[] {
    const { caches, namespace } = this.#context;
    const uid = this.statefulSet?.metadata.uid;
    return caches.pods
      .in(namespace)
      .filter((pod) => uid && controllerOf(pod)?.uid === uid && !pod.metadata.deletionTimestamp);
  }

  get rolling(): boolean {
    const revision = this.#revision;
    return this.pods.some((pod) => revisionOf(pod) !== revision);
  }

  /** Whether some pod is not ready, or there is none. */
  get starting(): boolean {
    const { pods } = this;
    return pods.length === 0 || !pods.every(isReady);
  }

  /** That of the current template, once the StatefulSet's controller has seen it. */
  get #revision(): string | undefined {
    const { metadata, status } = this.statefulSet ?? {};
    const generation = Math.max(metadata?.generation ?? 0, this.#objects.generationOf(metadata?.uid));
    return status?.observedGeneration === generation ? status.updateRevision : undefined;
  }

  /** In how many milliseconds a pod counts as one whose Fluentd does not start. Absent when none may. */
  ailingInMs(): number | undefined {
    const since = this.pods
      .filter((pod) => !isReady(pod))
      .flatMap(({ metadata: { uid }, status }): [string | undefined, number][] => {
        const { running, waiting } =
          status?.containerStatuses?.find(({ name }) => name === containerName)?.state ?? {};
        if (waiting?.reason === 'CrashLoopBackOff') return [[uid, 0]];
        const from = this.#ailingFrom.get(uid) ?? (running && Date.now() + longestStartMs);
        return from === undefined ? [] : [[uid, from]];
      });
    this.#ailingFrom = new Map(since);
    return since.length > 0 ? Math.max(0, Math.min(...this.#ailingFrom.values()) - Date.now()) : undefined;
  }

  /** All or none. */
  apply(objects: readonly KubeObject[], options: ApplyOptions): Promise<void> {
    return this.#objects.applyAll(objects, options);
  }

  /**
   * For settings with no count: the present one stays, also when the StatefulSet is made again.
   * Returns the count to make it with, if it is gone.
   */
  async leaveReplicas(aggregator: Aggregator): Promise<number | undefined> {
    const { client, namespace } = this.#context;
    const [before, now] = [this.#lastSeen, this.statefulSet];
    // The cache can still have one that is already gone.
    if (!now || now.metadata.deletionTimestamp) return (now ?? before)?.spec.replicas;
    const address = { kind: 'StatefulSet', namespace, name: now.metadata.name } as const;
    const remade = before !== undefined && before.metadata.uid !== now.metadata.uid;
    // One that is replaced for an immutable field is never seen to be gone.
    if (remade && before.spec.replicas !== now.spec.replicas)
      await client.mergePatch(address, { spec: { replicas: before.spec.replicas } });
    if (remade || aggregator !== this.#released) await this.#releaseReplicas(address);
    [this.#lastSeen, this.#released] = [now, aggregator];
    return undefined;
  }

  forgetReplicas(): void {
    this.#lastSeen = undefined;
  }

  /** An apply that merely left out the count it once set would scale to 1, under an autoscaler's feet. */
  async #releaseReplicas(address: ObjectAddress): Promise<void> {
    const { client } = this.#context;
    const live = await client.get<StatefulSet>(address).catch(tolerate(404));
    const { resourceVersion, managedFields: entries = [] } = live?.metadata ?? {};
    const ours = entries.find(({ manager, operation }) => manager === 'bulkhead' && operation === 'Apply');
    if (ours?.fieldsV1?.['f:spec']?.['f:replicas']) {
      const released = { ...ours, fieldsV1: withoutReplicas(ours.fieldsV1) };
      const managedFields = entries.map((entry) => (entry === ours ? released : entry));
      await client.mergePatch(address, { metadata: { resourceVersion, managedFields } });
    }
  }

  /** A StatefulSet waits for ever for a pod that cannot start, even after its template has been corrected. */
  async replaceStuckPods(): Promise<void> {
    const { client, log, namespace } = this.#context;
    const revision = this.#revision;
    const unready = this.pods.filter((pod) => !isReady(pod));
    // Where the new template is what fails, an old pod has the better chance.
    if (!revision || unready.some((pod) => revisionOf(pod) === revision)) return;
    for (const { name, uid } of unready.map((pod) => pod.metadata)) {
      await client.delete({ kind: 'Pod', namespace, name }, uid);
      log.info({ kind: 'Pod', namespace, name }, 'removed, being outdated and not ready');
    }
  }

  /** Config that a pod still mounts stays, for as long as that pod might start again. */
  async prune(isWanted: (kind: string, name: string) => boolean): Promise<void> {
    const { caches, logging, namespace } = this.#context;
    const pods = caches.pods
      .in(namespace)
      .filter(({ metadata }) => metadata.labels?.[loggingLabel] === logging.name);
    const templates = [...pods, ...(this.statefulSet ? [this.statefulSet.spec.template] : [])];
    const mounted = new Set(templates.flatMap(({ spec }) => mountedNames(spec)));
    await this.#objects.prune(
      (kind, { metadata: { name, labels } }) =>
        labels?.[componentLabel] !== 'fluentd' || isWanted(kind, name) || mounted.has(name),
    );
  }
}
