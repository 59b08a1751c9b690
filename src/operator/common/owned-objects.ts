import type { Logger } from 'pino';
import { fulfils, reclaimedFields } from '../../api/objects/drift.js';
import type { KubeObject } from '../../api/objects/kube-object.js';
import type { LiveObject } from '../../api/objects/live-object.js';
import { Memo } from '../../base/memo.js';
import { shortDigest } from '../../base/short-hash.js';
import { referenceAnnotation } from '../../core/takeover/reference.js';
import { ApiError, type KubeClient, tolerate } from '../../kube/client.js';
import type { Address } from '../../kube/kinds.js';
import { operatorLabel } from '../../workloads/common/names.js';
import type { Caches, ChildKind } from './caches.js';
import { digestAnnotation, isMadeFor, type Owner, standingOf, titleOf } from './ownership.js';

export interface Cluster {
  readonly client: KubeClient;
  readonly caches: Caches;
  readonly log: Logger;
}

export interface ApplyOptions {
  /** Deletes an object that cannot be changed in place, and makes it again. */
  readonly recreate?: boolean;
  /** Whether to take an object that is not ours. Its content is replaced, and its labels and annotations stay. */
  readonly adopts?: (live: LiveObject) => boolean;
}

export class ImmutableChange extends Error {
  constructor(
    readonly kind: string,
    readonly what: string,
  ) {
    super(
      `${what} Undo the change, delete the object, or set enableRecreateWorkloadOnImmutableFieldChange on the Logging.`,
    );
  }
}

/** What has to be done about one object. */
interface Change {
  readonly address: Address & { readonly name: string };
  readonly wanted: KubeObject;
  readonly live: LiveObject | undefined;
  readonly standing: ReturnType<typeof standingOf> | 'adopted' | undefined;
}

const digests = new Memo<string>();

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

function isImmutableChange(error: unknown): error is ApiError {
  return (
    error instanceof ApiError &&
    /updates to statefulset spec|is immutable|may not change once set|cannot change roleRef/.test(
      error.message,
    )
  );
}

/** The objects of one owner: applied when they differ, put back when edited, and removed when no longer wanted. */
export class OwnedObjects {
  readonly #cluster: Cluster;
  readonly #owner: Owner;
  /** Each object as it was when last known to be right, by uid. */
  readonly #verified = new Map<string | undefined, { edit: string; generation: number | undefined }>();

  constructor(cluster: Cluster, owner: Owner) {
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
    const changes: Change[] = [];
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
    const { client, caches, log } = this.#cluster;
    for (const kind of pruningOrder) {
      for (const child of caches.children[kind].everywhere()) {
        const { namespace, name, uid, deletionTimestamp } = child.metadata;
        if (!isMadeFor(child, this.#owner) || deletionTimestamp || isWanted(kind, child)) continue;
        await client.delete({ kind, namespace, name }, uid);
        this.#verified.delete(uid);
        log.info({ kind, namespace, name }, 'removed');
      }
    }
  }

  async #changeFor(object: KubeObject, { adopts }: ApplyOptions): Promise<Change | undefined> {
    const { client, caches } = this.#cluster;
    const kind = pruningOrder.find((each) => each === object.kind);
    if (!kind) throw new Error(`${object.kind} is not watched`);
    const { namespace, name } = object.metadata;
    const terminating = caches.namespaces.get('', namespace ?? '')?.metadata.deletionTimestamp;
    if (terminating || !caches.children[kind].served) return undefined;

    const digest = digests.get(object, [], () => shortDigest(object));
    const isVerified = (live: LiveObject | undefined): boolean =>
      live?.metadata.annotations?.[digestAnnotation] === digest &&
      this.#verified.get(live.metadata.uid)?.edit === editOf(live);
    if (isVerified(caches.children[kind].get(namespace, name))) return undefined;
    // The cache can lag behind our own write, and has no object that others made.
    const address = { kind, namespace, name };
    const live = await client.get<LiveObject>(address).catch(tolerate(404));
    const adopting = live && !isMadeFor(live, this.#owner) && adopts?.(live);
    const standing = adopting ? 'adopted' : live && standingOf(kind, live, this.#owner);
    if (live?.metadata.deletionTimestamp || isVerified(live)) return undefined;

    const annotations = { ...object.metadata.annotations, [digestAnnotation]: digest };
    const wanted = { ...object, metadata: { ...object.metadata, annotations } };
    if (!live || adopting || !fulfils(live, wanted) || reclaimedFields(live, object.apiVersion, false))
      return { address, wanted, live, standing };
    this.#noteVerified(live);
    return undefined;
  }

  /** As a new object, which is validated before its name is found taken, and then as a change to the live one. */
  async #rehearse({ address, wanted, live, standing }: Change, { recreate }: ApplyOptions): Promise<void> {
    const { client } = this.#cluster;
    // What the live object has of a quota, or of a Service's ports, counts as taken.
    if (!live || address.kind !== 'Service')
      await client.create(address, wanted, { dryRun: true }).catch(live ? tolerate(403, 409) : tolerate(409));
    if (!live || standing === 'leftover') return;
    await client.apply(address, wanted, { dryRun: true }).catch((error: unknown) => {
      if (isImmutableChange(error) && !recreate) throw refusal(address, error);
      // A refusal may also be over a field that others set, which the real apply removes.
      const mayPass =
        isImmutableChange(error) || standing === 'adopted' || reclaimedFields(live, wanted.apiVersion, false);
      if (!mayPass) throw error;
      tolerate(422)(error);
    });
  }

  async #make(change: Change, options: ApplyOptions): Promise<void> {
    const { client, log } = this.#cluster;
    const { address, wanted, live, standing } = change;
    if (standing === 'leftover') await client.delete(address, live?.metadata.uid);
    else if (live) await this.#reclaim(change, live);
    const written = await client.apply<LiveObject>(address, wanted).catch(async (error: unknown) => {
      if (!isImmutableChange(error)) throw error;
      if (!options.recreate) throw refusal(address, error);
      await this.#rehearse(change, options);
      await client.delete(address, live?.metadata.uid);
      return client.apply<LiveObject>(address, wanted);
    });
    this.#noteVerified(written);
    log.info(address, standing === 'adopted' ? 'adopted' : 'applied');
  }

  /** Makes what others have set ours, so that the apply which follows removes what we do not want of it. */
  async #reclaim({ address, wanted, standing }: Change, found: LiveObject): Promise<void> {
    const { client } = this.#cluster;
    const { apiVersion, kind } = wanted;
    const adopting = standing === 'adopted';
    // An object restored from a backup has no managers, until a first apply makes the server list its fields.
    const live =
      adopting && !found.metadata.managedFields?.length
        ? await client.apply<LiveObject>(address, { apiVersion, kind, metadata: { name: address.name } })
        : found;
    const managedFields = reclaimedFields(live, apiVersion, adopting);
    // Without marks from before a way back, the object stays adoptable should the operator be killed just now.
    const marks = adopting && {
      labels: { [operatorLabel.key]: null },
      annotations: { [referenceAnnotation]: null, [digestAnnotation]: null },
    };
    if (managedFields || marks)
      await client.mergePatch(address, { metadata: { uid: live.metadata.uid, managedFields, ...marks } });
  }

  #noteVerified(live: LiveObject): void {
    this.#verified.set(live.metadata.uid, { edit: editOf(live), generation: live.metadata.generation });
  }
}

function refusal(address: Change['address'], { message }: ApiError): ImmutableChange {
  const field = /is invalid: \[?([\w.]+)/.exec(message)?.[1] ?? 'spec';
  return new ImmutableChange(
    address.kind,
    `${titleOf(address.kind, address)} stays as it was, because the change is to an immutable part of its ${field}.`,
  );
}
