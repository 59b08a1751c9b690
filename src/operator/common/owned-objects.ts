import type { Logger } from 'pino';
import { fulfils, reclaimedFields } from '../../api/objects/drift.js';
import type { KubeObject } from '../../api/objects/kube-object.js';
import type { LiveObject } from '../../api/objects/live-object.js';
import { Memo } from '../../base/memo.js';
import { shortHash } from '../../base/short-hash.js';
import { kubeLoggingAnnotation } from '../../core/takeover/kube-logging.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import type { ObjectAddress } from '../../kube/kinds.js';
import { operatorLabel } from '../../workloads/common/names.js';
import type { OwnerResource } from '../../workloads/common/owner.js';
import { lacksNamespace, mayWrite, type WriteNamespaces } from '../../workloads/common/permissions.js';
import type { Caches, ChildKind } from './caches.js';
import { immutableChangeOf } from './immutable-change.js';
import { hashAnnotation, isMadeFor, ownershipOf } from './ownership.js';
import { NotPermitted } from './write-failure.js';

export interface ClusterAccess {
  readonly client: KubeClient;
  readonly caches: Caches;
  readonly log: Logger;
  readonly writeNamespaces?: WriteNamespaces;
}

export interface ApplyOptions {
  /** Deletes an object that cannot be changed in place, and makes it again. */
  readonly recreate?: boolean;
  /** Whether to take an object that is not ours. Its content is replaced, and its labels and annotations stay. */
  readonly adopts?: (live: LiveObject) => boolean;
}

/** What has to be done about one object. */
interface ObjectChange {
  readonly address: ObjectAddress & { readonly name: string };
  readonly wanted: KubeObject;
  readonly live: LiveObject | undefined;
  readonly ownership: ReturnType<typeof ownershipOf> | 'adopted' | undefined;
}

const hashes = new Memo<string>();

/** Users before what they use. */
const pruningOrder: readonly ChildKind[] = [
  'StatefulSet',
  'DaemonSet',
  'Job',
  'ServiceMonitor',
  'PrometheusRule',
  'PodDisruptionBudget',
  'Service',
  'RoleBinding',
  'Role',
  'ClusterRoleBinding',
  'ClusterRole',
  'ServiceAccount',
  'ConfigMap',
  'Secret',
];

/** Changes with every edit. Of the objects that have a generation, the status changes too, and that is no edit. */
function editOf({ metadata }: LiveObject): string {
  const { generation, resourceVersion, labels, annotations, ownerReferences } = metadata;
  return JSON.stringify([generation ?? resourceVersion, labels, annotations, ownerReferences]);
}

/** The objects of one owner: applied when they differ, put back when edited, and removed when no longer wanted. */
export class OwnedObjects {
  readonly #cluster: ClusterAccess;
  readonly #owner: OwnerResource;
  /** Each object as it was when last known to be right, by uid. */
  readonly #verified = new Map<string | undefined, { edit: string; generation: number | undefined }>();

  constructor(cluster: ClusterAccess, owner: OwnerResource) {
    this.#cluster = cluster;
    this.#owner = owner;
  }

  /** The generation after our last apply, which the cache may not have seen yet. */
  generationOf(uid: string | undefined): number {
    return this.#verified.get(uid)?.generation ?? 0;
  }

  /** Does nothing for a kind whose CRD is absent, or in a namespace that is being deleted. */
  async apply(object: KubeObject, options: ApplyOptions = {}): Promise<void> {
    const change = await this.#changeFor(object, options);
    if (change) await this.#make(change, options);
  }

  /** In order, and only when the API server would take every one, so that a refusal leaves all as they were. */
  async applyAll(objects: readonly KubeObject[], options: ApplyOptions = {}): Promise<void> {
    const changes: ObjectChange[] = [];
    for (const object of objects) {
      const change = await this.#changeFor(object, options);
      if (change) changes.push(change);
    }
    // A binding is refused for as long as its role does not exist.
    const testable = changes.filter(({ address }) => !address.kind.endsWith('Binding'));
    if (changes.length > 1) for (const change of testable) await this.#rehearse(change, options);
    for (const change of changes) await this.#make(change, options);
  }

  /** Removes, in every namespace, each object that was made for the owner and is not wanted. */
  async prune(isWanted: (kind: ChildKind, child: LiveObject) => boolean): Promise<void> {
    const { client, caches, log, writeNamespaces } = this.#cluster;
    for (const kind of pruningOrder) {
      for (const child of caches.children[kind].everywhere()) {
        const { namespace, name, uid, deletionTimestamp } = child.metadata;
        if (!isMadeFor(child, this.#owner) || deletionTimestamp || isWanted(kind, child)) continue;
        // A cluster role from before the operator was confined may be all that its pods have. It goes with the owner.
        if (writeNamespaces && !namespace) continue;
        if (namespace && !mayWrite(writeNamespaces, namespace))
          throw new NotPermitted(lacksNamespace(namespace));
        await client.delete({ kind, namespace, name }, uid);
        this.#verified.delete(uid);
        log.info({ kind, namespace, name }, 'removed');
      }
    }
  }

  async #changeFor(object: KubeObject, { adopts }: ApplyOptions): Promise<ObjectChange | undefined> {
    const { client, caches } = this.#cluster;
    const kind = pruningOrder.find((each) => each === object.kind);
    if (!kind) throw new Error(`${object.kind} is not watched`);
    const { namespace, name } = object.metadata;
    const terminating = caches.namespaces.get('', namespace ?? '')?.metadata.deletionTimestamp;
    if (terminating || !caches.children[kind].served) return undefined;

    const hash = hashes.get(object, [], () => shortHash(object));
    const isVerified = (live: LiveObject | undefined): boolean =>
      live?.metadata.annotations?.[hashAnnotation] === hash &&
      this.#verified.get(live.metadata.uid)?.edit === editOf(live);
    if (isVerified(caches.children[kind].get(namespace, name))) return undefined;
    // The cache can lag behind our own write, and has no object that others made.
    const address = { kind, namespace, name };
    const live = await client.get<LiveObject>(address).catch(tolerate(404));
    const adopting = live && !isMadeFor(live, this.#owner) && adopts?.(live);
    const ownership = adopting ? 'adopted' : live && ownershipOf(kind, live, this.#owner);
    if (live?.metadata.deletionTimestamp || isVerified(live)) return undefined;

    const annotations = { ...object.metadata.annotations, [hashAnnotation]: hash };
    const wanted = { ...object, metadata: { ...object.metadata, annotations } };
    if (!live || adopting || !fulfils(live, wanted) || reclaimedFields(live, object.apiVersion, false))
      return { address, wanted, live, ownership };
    this.#noteVerified(live);
    return undefined;
  }

  /** As a new object, which is validated before its name is found taken, and then as a change to the live one. */
  async #rehearse(
    { address, wanted, live, ownership }: ObjectChange,
    { recreate }: ApplyOptions,
  ): Promise<void> {
    const { client } = this.#cluster;
    // What the live object has of a quota, or of a Service's ports, counts as taken.
    if (!live || address.kind !== 'Service')
      await client.create(address, wanted, { dryRun: true }).catch(live ? tolerate(403, 409) : tolerate(409));
    if (!live || ownership === 'leftover') return;
    await client.apply(address, wanted, { dryRun: true }).catch((error: unknown) => {
      const immutable = immutableChangeOf(error, address);
      if (immutable && !recreate) throw immutable;
      // A refusal may also be over a field that others set, which the real apply removes.
      const mayPass = immutable || ownership === 'adopted' || reclaimedFields(live, wanted.apiVersion, false);
      if (!mayPass) throw error;
      tolerate(422)(error);
    });
  }

  async #make(change: ObjectChange, options: ApplyOptions): Promise<void> {
    const { client, log } = this.#cluster;
    const { address, wanted, live, ownership } = change;
    if (ownership === 'leftover') await client.delete(address, live?.metadata.uid);
    else if (live) await this.#reclaim(change, live);
    const written = await client.apply<LiveObject>(address, wanted).catch(async (error: unknown) => {
      const immutable = live && immutableChangeOf(error, address);
      if (!immutable || !options.recreate) throw immutable ?? error;
      await this.#rehearse(change, options);
      await client.delete(address, live?.metadata.uid);
      return client.apply<LiveObject>(address, wanted);
    });
    this.#noteVerified(written);
    log.info(address, ownership === 'adopted' ? 'adopted' : 'applied');
  }

  /** Makes what others have set ours, so that the apply which follows removes what we do not want of it. */
  async #reclaim({ address, wanted, ownership }: ObjectChange, found: LiveObject): Promise<void> {
    const { client } = this.#cluster;
    const { apiVersion, kind } = wanted;
    const adopting = ownership === 'adopted';
    // An object restored from a backup has no managers, until a first apply makes the server list its fields.
    const live =
      adopting && !found.metadata.managedFields?.length
        ? await client.apply<LiveObject>(address, { apiVersion, kind, metadata: { name: address.name } })
        : found;
    const managedFields = reclaimedFields(live, apiVersion, adopting);
    // An object that went back to kube-logging still has Bulkhead's marks. They are cleared in the same write as
    // kube-logging's, or an operator that is killed just now would take the half-adopted object for its own.
    const marks = adopting && {
      labels: { [operatorLabel.key]: null },
      annotations: { [kubeLoggingAnnotation]: null, [hashAnnotation]: null },
    };
    if (managedFields || marks)
      await client.mergePatch(address, { metadata: { uid: live.metadata.uid, managedFields, ...marks } });
  }

  #noteVerified(live: LiveObject): void {
    this.#verified.set(live.metadata.uid, { edit: editOf(live), generation: live.metadata.generation });
  }
}
