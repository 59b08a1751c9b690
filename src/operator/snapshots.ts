import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import type { Secret } from '../api/objects/live-object.js';
import { collectorKinds, type CollectorResource, type Logging, type Resource } from '../api/resources.js';
import { controlNamespaceOf } from '../core/model/settings.js';
import type { NamespaceSnapshot, Snapshot } from '../core/model/snapshot.js';
import type { SecretData } from '../fluentd/plugins/writing/compiled.js';
import { referencedSecrets } from '../fluentd/plugins/writing/secrets.js';
import { type KubeClient, tolerate } from '../kube/client.js';
import { type Caches, hasSameSpec } from './common/caches.js';

interface LoadedSecret {
  readonly version: string | undefined;
  readonly data: SecretData;
}

/** The objects of the last snapshot where their specs are unchanged, so that what was made of them is reused. */
function reuseUnchanged<T extends Resource>(
  before: readonly T[] | undefined,
  live: readonly T[],
): readonly T[] {
  const known = new Map(before?.map((resource) => [resource.metadata.uid, resource]));
  const now = live.map((resource) => {
    const old = known.get(resource.metadata.uid);
    return old && hasSameSpec(old, resource) ? old : resource;
  });
  return before?.length === now.length && now.every((resource, index) => resource === before[index])
    ? before
    : now;
}

/** Turns the caches into snapshots, and fetches the Secrets that a spec refers to. No other Secret is read. */
export class Snapshots {
  /** Absent until every namespace has been read once. */
  current: Snapshot | undefined;
  readonly #client: KubeClient;
  readonly #caches: Caches;
  readonly #stale = new Set<string>();
  readonly #namespaces = new Map<string, NamespaceSnapshot>();
  /** By namespace and name, for every name that is referred to. One that does not exist is `undefined`. */
  readonly #secrets = new Map<string, ReadonlyMap<string, LoadedSecret | undefined>>();
  readonly #fetching = pLimit(8);
  #loggings: readonly Logging[] = [];

  constructor(client: KubeClient, caches: Caches) {
    this.#client = client;
    this.#caches = caches;
  }

  noteChange(namespace: string): void {
    this.#stale.add(namespace);
  }

  refersTo(namespace: string, secret: string): boolean {
    return this.#secrets.get(namespace)?.has(secret) ?? false;
  }

  /** A namespace whose Secrets cannot be read stays as it was, and then this throws, after the others have moved on. */
  async refresh(): Promise<void> {
    const loggings = reuseUnchanged(
      this.#loggings,
      this.#caches.resources.Logging.in('').filter(({ metadata }) => !metadata.deletionTimestamp),
    );
    if (loggings !== this.#loggings)
      for (const each of [...loggings, ...this.#loggings]) this.#stale.add(controlNamespaceOf(each));
    const names = [...this.#stale].filter(Boolean);
    this.#stale.clear();
    const results = await Promise.allSettled(names.map((name) => this.#read(name, loggings)));
    const failed = names.filter((_, index) => results[index]?.status === 'rejected');
    for (const name of failed) this.#stale.add(name);
    if (!loggings.some((logging) => failed.includes(controlNamespaceOf(logging)))) this.#loggings = loggings;
    if (this.current || failed.length === 0) {
      const live = collectorKinds.flatMap<CollectorResource>((kind) =>
        this.#caches.resources[kind].everywhere(),
      );
      const collectors = reuseUnchanged(
        this.current?.collectors,
        live.filter(({ metadata }) => !metadata.deletionTimestamp),
      );
      this.current = {
        loggings: this.#loggings,
        collectors,
        namespaces: new Map(this.#namespaces),
        partial: false,
      };
    }
    const failure = results.find((result) => result.status === 'rejected');
    if (failure) throw failure.reason;
  }

  async #read(name: string, loggings: readonly Logging[]): Promise<void> {
    const { resources, namespaces } = this.#caches;
    const namespace = namespaces.get('', name)?.metadata;
    if (!namespace) {
      this.#namespaces.delete(name);
      this.#secrets.delete(name);
      return;
    }
    const before = this.#namespaces.get(name);
    const lists = {
      flows: reuseUnchanged(before?.flows, resources.Flow.in(name)),
      outputs: reuseUnchanged(before?.outputs, resources.Output.in(name)),
      clusterFlows: reuseUnchanged(before?.clusterFlows, resources.ClusterFlow.in(name)),
      clusterOutputs: reuseUnchanged(before?.clusterOutputs, resources.ClusterOutput.in(name)),
    };
    const fluentdConfigs = reuseUnchanged(before?.fluentdConfigs, resources.FluentdConfig.in(name));
    const readers = [
      ...Object.values(lists).flat(),
      ...loggings.filter((logging) => controlNamespaceOf(logging) === name),
    ];
    const fetched = await this.#load(name, new Set(readers.flatMap(({ spec }) => referencedSecrets(spec))));
    const secrets = before && isDeepStrictEqual(before.secrets, fetched) ? before.secrets : fetched;
    this.#namespaces.set(name, {
      name,
      uid: namespace.uid ?? '',
      labels: namespace.labels ?? {},
      ...lists,
      fluentdConfigs,
      secrets,
    });
  }

  async #load(namespace: string, names: ReadonlySet<string>): Promise<ReadonlyMap<string, SecretData>> {
    // Filled in before the first wait, so that a change during the fetch counts as one to a referenced Secret.
    const loaded = new Map([...names].map((name) => [name, this.#secrets.get(namespace)?.get(name)]));
    if (names.size > 0) this.#secrets.set(namespace, loaded);
    else this.#secrets.delete(namespace);
    const update = async (name: string): Promise<void> => {
      const version = this.#caches.children.Secret.get(namespace, name)?.metadata.resourceVersion;
      if (version === loaded.get(name)?.version) return;
      loaded.set(
        name,
        version === undefined ? undefined : await this.#fetching(() => this.#fetch(namespace, name)),
      );
    };
    await Promise.all([...names].map(update));
    return new Map([...loaded].flatMap(([name, secret]) => (secret ? [[name, secret.data]] : [])));
  }

  async #fetch(namespace: string, name: string): Promise<LoadedSecret | undefined> {
    const secret = await this.#client.get<Secret>({ kind: 'Secret', namespace, name }).catch(tolerate(404));
    const values = Object.entries(secret?.data ?? {}).map(
      ([key, value]) => [key, Buffer.from(value, 'base64')] as const,
    );
    return secret && { version: secret.metadata.resourceVersion, data: new Map(values) };
  }
}
