import type { LiveObject, Secret } from '../../api/objects/live-object.js';
import { asMetadata, type KubeClient, tolerate } from '../../kube/client.js';
import type { Informer } from '../../kube/informer.js';
import type { ObjectAddress } from '../../kube/kinds.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { ownedSecret } from '../../workloads/aggregator/names.js';
import { ownershipOf } from './ownership.js';

export interface SecretHome {
  readonly client: KubeClient;
  readonly cache: Informer<LiveObject>;
  readonly logging: Aggregator['logging'];
  readonly namespace: string;
}

/** One value in a Secret that a Logging keeps its state in. A write never overwrites a version that was not read. */
export class OwnedSecret {
  /** Whether the Secret exists and belongs to the Logging. */
  owned = false;
  readonly #home: SecretHome;
  readonly #address: ObjectAddress & { readonly name: string };
  readonly #key: string;
  #live: LiveObject['metadata'] | undefined;
  #leftover = false;
  #known = false;

  constructor(home: SecretHome, name: string, key: string) {
    this.#home = home;
    this.#address = { kind: 'Secret', namespace: home.namespace, name };
    this.#key = key;
  }

  get version(): string | undefined {
    return this.#live?.resourceVersion;
  }

  /** The value, when the Secret is not the one that was last read or written. An absent one is empty. */
  async readIfChanged(): Promise<Buffer | undefined> {
    const { client, cache, logging, namespace } = this.#home;
    const cached = cache.get(namespace, this.#address.name)?.metadata;
    const unchanged = cached ? Number(cached.resourceVersion) <= Number(this.version) : !this.#live;
    if (this.#known && unchanged) return undefined;
    const live = await client.get<Secret>(this.#address).catch(tolerate(404));
    if (this.#known && live?.metadata.resourceVersion === this.version) return undefined;
    const ownership = live && ownershipOf('Secret', live, { kind: 'Logging', ...logging });
    this.#remember(live, ownership);
    return Buffer.from((!this.#leftover && live?.data?.[this.#key]) || '', 'base64');
  }

  /** `beside` are further entries, which are never read. */
  async write(
    aggregator: Aggregator,
    value: Buffer,
    beside: Readonly<Record<string, Buffer>> = {},
  ): Promise<void> {
    const { client } = this.#home;
    const secret = ownedSecret(aggregator, this.#address.name, { ...beside, [this.#key]: value });
    // Should this fail, what the server has is open, and the next pass reads it.
    this.#known = false;
    if (this.#leftover) await client.delete(this.#address, this.#live?.uid);
    const metadata = { ...secret.metadata, resourceVersion: this.version };
    const headers = asMetadata('PartialObjectMetadata');
    const written = await (this.#live && !this.#leftover
      ? client.mergePatch<Secret>(this.#address, { ...secret, metadata }, { headers })
      : client.create<Secret>(this.#address, secret, { headers }));
    this.#remember(written, 'own');
  }

  #remember(live: Secret | undefined, ownership: ReturnType<typeof ownershipOf> | undefined): void {
    this.#live = live && {
      name: live.metadata.name,
      uid: live.metadata.uid,
      resourceVersion: live.metadata.resourceVersion,
    };
    this.owned = ownership === 'own';
    this.#leftover = ownership === 'leftover';
    this.#known = true;
  }
}
