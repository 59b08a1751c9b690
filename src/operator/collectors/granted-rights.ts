import type { KubeObject } from '../../api/objects/kube-object.js';
import { shortHash } from '../../base/short-hash.js';
import { isAllowed } from '../../kube/access-review.js';
import {
  lacksNamespace,
  lacksRight,
  mayWrite,
  type NeededRight,
  neededRights,
} from '../../workloads/common/permissions.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { NotPermitted } from '../common/write-failure.js';

/** Others' bindings are not watched. */
const reviewEveryMs = 300_000;

/**
 * For an operator that makes no cluster roles. The API server is asked whether one workload's account has its
 * rights, since a binding of the chart's, an administrator's, or one from before a takeover serves equally well.
 */
export class GrantedRights {
  readonly #cluster: ClusterAccess;
  #granted: { readonly hash: string; readonly until: number } | undefined;

  constructor(cluster: ClusterAccess) {
    this.#cluster = cluster;
  }

  get reviewInMs(): number | undefined {
    return this.#granted && Math.max(0, this.#granted.until - Date.now());
  }

  /** The objects that are the operator's to write. Throws where their pods could not run, or could not work. */
  async writable(objects: readonly KubeObject[]): Promise<readonly KubeObject[]> {
    const { writeNamespaces } = this.#cluster;
    if (!writeNamespaces) return objects;
    const namespaced = objects.filter(({ metadata }) => metadata.namespace);
    const outside = namespaced.find(({ metadata }) => !mayWrite(writeNamespaces, metadata.namespace));
    if (outside) throw new NotPermitted(lacksNamespace(outside.metadata.namespace));
    await this.#review(neededRights(objects));
    return namespaced;
  }

  async #review(rights: readonly NeededRight[]): Promise<void> {
    const hash = shortHash(rights);
    if (this.#granted?.hash === hash && this.reviewInMs) return;
    this.#granted = undefined;
    const answers = await Promise.all(rights.map((right) => this.#has(right)));
    // The kubelet's come last, and their remedy includes that of the others.
    const denied = rights.findLast((_, index) => !answers[index]);
    if (denied) throw new NotPermitted(lacksRight(denied));
    if (rights.length > 0) this.#granted = { hash, until: Date.now() + reviewEveryMs };
  }

  #has({ account: { namespace, name }, group, resource: path, verb }: NeededRight): Promise<boolean> {
    const [resource, subresource] = path.split('/');
    return isAllowed(this.#cluster.client, {
      user: `system:serviceaccount:${namespace}:${name}`,
      groups: ['system:serviceaccounts', `system:serviceaccounts:${namespace}`, 'system:authenticated'],
      resourceAttributes: { group, resource, subresource, verb },
    });
  }
}
