import type { LiveObject } from '../../api/objects/live-object.js';
import { tolerate } from '../../kube/client.js';
import { emptiedClaim, keptFor, leftEvent, leftPatch } from '../../workloads/aggregator/kept-claims.js';
import type { ClusterAccess } from '../common/owned-objects.js';

/** Deletes the claims of deleted Loggings that their last pod found empty, and labels and reports the others. */
export class LeftClaims {
  readonly #cluster: ClusterAccess;
  /** Uids, until the next pass. A restart forgets them, and those claims stay. */
  readonly #empty = new Set<string>();

  constructor(cluster: ClusterAccess) {
    this.#cluster = cluster;
  }

  /** Returns whether there is something to settle. */
  noteChild(child: LiveObject): boolean {
    const claims = this.#cluster.caches.claims.in(child.metadata.namespace ?? '');
    const left = claims.filter((claim) => this.#isLeft(claim));
    const emptied = left.find(({ metadata }) => metadata.name === emptiedClaim(child));
    if (emptied?.metadata.uid) this.#empty.add(emptied.metadata.uid);
    return left.length > 0;
  }

  async settle(isOurs: (logging: string, namespace: string) => boolean): Promise<void> {
    const { client, caches, log } = this.#cluster;
    const empty = new Set(this.#empty);
    for (const claim of caches.claims.everywhere().filter((each) => this.#isLeft(each))) {
      const { namespace = '', name, uid = '' } = claim.metadata;
      const logging = keptFor(claim) ?? '';
      const address = { kind: 'PersistentVolumeClaim', namespace, name } as const;
      const patch = leftPatch(claim);
      if (!isOurs(logging, namespace) || !(patch || empty.has(uid))) continue;
      if (await client.get({ kind: 'Logging', name: logging }).catch(tolerate(404))) continue;
      if (empty.has(uid)) {
        await client.delete(address, uid);
        log.info(address, 'removed, since it is empty');
      } else if (patch && !this.#hasPod(claim)) {
        const event = leftEvent(claim, new Date());
        await client.create({ kind: 'Event', namespace }, event).catch(tolerate(403, 404, 409, 422));
        const written = await client.mergePatch<LiveObject>(address, patch).catch(tolerate(404, 409));
        if (written) caches.claims.noteWrite(written);
        log.warn({ ...address, logging }, 'kept without its Logging, since it may have undelivered records');
      }
    }
    for (const uid of empty) this.#empty.delete(uid);
  }

  #isLeft(claim: LiveObject): boolean {
    const logging = keptFor(claim);
    if (logging === undefined || claim.metadata.deletionTimestamp) return false;
    return !this.#cluster.caches.resources.Logging.get('', logging);
  }

  #hasPod({ metadata: { namespace = '', name } }: LiveObject): boolean {
    return this.#cluster.caches.pods
      .in(namespace)
      .some(({ spec }) => spec.volumes?.some((volume) => volume.persistentVolumeClaim?.claimName === name));
  }
}
