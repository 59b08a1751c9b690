import { crdManifests } from '../../src/api/crds/manifests.js';
import { type KubeClient, tolerate } from '../../src/kube/client.js';
import { type ApiKind, kinds, type ObjectAddress } from '../../src/kube/kinds.js';
import type { Print } from './story.js';
import { until, untilGone } from './until.js';

const addressOf = (name: string): ObjectAddress => ({ kind: 'CustomResourceDefinition', name });
const isKind = (kind: unknown): kind is ApiKind => typeof kind === 'string' && kind in kinds;

/** The CRDs that a cluster lacks, for as long as the demo runs. Those that it has stay as they are, whoever's. */
export class BorrowedCrds {
  readonly #installed = new Map<ApiKind, string>();

  constructor(
    readonly client: KubeClient,
    readonly print: Print,
  ) {}

  async install(signal: AbortSignal): Promise<void> {
    for (const crd of crdManifests()) {
      const { kind } = crd.spec.names;
      // Asking for the kind spares the download of its schema.
      if (!isKind(kind) || (await this.#hasObjects(kind)) !== undefined) continue;
      if (this.#installed.size === 0)
        this.print('Installing the CRDs that the cluster lacks, until the demo ends.');
      signal.throwIfAborted();
      await this.client.create(addressOf(crd.metadata.name), crd);
      this.#installed.set(kind, crd.metadata.name);
    }
    for (const kind of this.#installed.keys())
      await until(`${kind} to be served`, async () => (await this.#hasObjects(kind)) !== undefined, signal);
  }

  /** Deleting a CRD deletes its objects, so one that somebody has begun to use stays. */
  async remove(): Promise<void> {
    const deleted: string[] = [];
    for (const [kind, name] of this.#installed) {
      if (await this.#hasObjects(kind))
        this.print(`The CRD ${name} stays, since it now has objects of others.`);
      else await this.client.delete(addressOf(name)).then(() => deleted.push(name));
    }
    for (const name of deleted) await untilGone(this.client, addressOf(name));
  }

  /** Undefined when the kind is not served. */
  async #hasObjects(kind: ApiKind): Promise<boolean | undefined> {
    const list = this.client.get<{ items: readonly unknown[] }>({ kind }, { query: { limit: '1' } });
    return list.then(({ items }) => items.length > 0, tolerate(404));
  }
}
