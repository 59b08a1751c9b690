import type { LimitFunction } from 'p-limit';
import type { Secret } from '../../api/objects/live-object.js';
import { messageOf } from '../../base/message-of.js';
import { secretDataOf, secretWeight } from '../../core/model/read-limits.js';
import type { NamespaceSnapshot } from '../../core/model/snapshot.js';
import type { SecretData } from '../../fluentd/plugins/writing/compiled.js';
import { backOffMs, pause } from '../../kube/back-off.js';
import { tolerate } from '../../kube/client.js';
import type { ClusterAccess } from '../common/owned-objects.js';

interface FetchedSecret {
  readonly version: string;
  /** Those whose values `data` has. */
  readonly keys: ReadonlySet<string>;
  readonly data?: SecretData | undefined;
  readonly error?: string;
}

/** A dropped connection is over by then, and is worth no status. */
const retriesForLoad = 3;
/** After this long, the Secrets that are left count as unreadable, so that the namespace's other changes go on. */
const longestLoadMs = 20_000;

/** The Secrets that one namespace's specs name, as far as its limit goes. No other Secret is read. */
export class NamedSecrets {
  readonly #cluster: ClusterAccess;
  readonly #namespace: string;
  readonly #fetched = new Map<string, FetchedSecret>();
  /** How often each of the named has changed, which stands for the version of one that the cache has no room for. */
  readonly #changes = new Map<string, number>();
  #named: ReadonlyMap<string, ReadonlySet<string>> = new Map();
  #limit = 0;

  constructor(cluster: ClusterAccess, namespace: string) {
    this.#cluster = cluster;
    this.#namespace = namespace;
  }

  /** `named` has the keys of each Secret, in the order in which they count against `limit`. */
  want(named: ReadonlyMap<string, ReadonlySet<string>>, limit: number): void {
    [this.#named, this.#limit] = [named, limit];
    for (const map of [this.#fetched, this.#changes])
      for (const name of map.keys()) if (!named.has(name)) map.delete(name);
  }

  /** Returns whether the Secret is named. */
  noteChange(name: string): boolean {
    if (!this.#named.has(name)) return false;
    this.#changes.set(name, (this.#changes.get(name) ?? 0) + 1);
    return true;
  }

  get isLoaded(): boolean {
    return this.#missing().next().done === true;
  }

  get contents(): Required<Pick<NamespaceSnapshot, 'secrets' | 'secretErrors'>> {
    const all = [...this.#fetched];
    return {
      secrets: new Map(all.flatMap(([name, { data }]) => (data ? [[name, data]] : []))),
      secretErrors: new Map(all.flatMap(([name, { error }]) => (error === undefined ? [] : [[name, error]]))),
    };
  }

  forgetErrors(): void {
    for (const [name, { error }] of this.#fetched) if (error !== undefined) this.#fetched.delete(name);
  }

  /** One at a time, so that a namespace has at most one of `turns`. */
  async load(turns: LimitFunction): Promise<void> {
    let failures = 0;
    let spentMs = 0;
    const fetch = async (name: string, keys: ReadonlySet<string>): Promise<SecretData | undefined> => {
      if (spentMs > longestLoadMs) throw new Error("the namespace's other Secrets took too long.");
      const began = performance.now();
      const address = { kind: 'Secret', namespace: this.#namespace, name } as const;
      const secret = await this.#cluster.client
        .get<Secret>(address)
        .catch(tolerate(404))
        .finally(() => (spentMs += performance.now() - began));
      return secret && secretDataOf(secret, keys);
    };
    for (const { name, keys, version } of this.#missing()) {
      for (let done = false; !done;) {
        const result = await turns(() => fetch(name, keys)).then(
          (data) => ({ data }),
          (error: unknown) => ({ error: messageOf(error) }),
        );
        done = 'data' in result || ++failures > retriesForLoad;
        if (done) this.#fetched.set(name, { version, keys, ...result });
        else await pause(backOffMs(failures + 1, 2000));
      }
    }
  }

  /** Absent for a Secret that is known not to exist. */
  #versionOf(name: string): string | undefined {
    const cache = this.#cluster.caches.children.Secret;
    const overflow = cache.overflow(this.#namespace);
    return (
      cache.get(this.#namespace, name)?.metadata.resourceVersion ??
      (overflow && `${overflow.serial}/${this.#changes.get(name) ?? 0}`)
    );
  }

  /** Whoever iterates fetches each one before the next, whose place under the limit depends on it. */
  *#missing(): Generator<{
    readonly name: string;
    readonly keys: ReadonlySet<string>;
    readonly version: string;
  }> {
    let used = 0;
    for (const [name, keys] of this.#named) {
      const version = this.#versionOf(name);
      const known = this.#fetched.get(name);
      if (version === undefined || used > this.#limit) this.#fetched.delete(name);
      else if (
        known?.version !== version ||
        known.keys.size !== keys.size ||
        [...keys].some((key) => !known.keys.has(key))
      )
        yield { name, keys, version };
      const data = this.#fetched.get(name)?.data;
      used += data ? secretWeight(data, keys) : 0;
    }
  }
}
