import type { Logger } from 'pino';
import { backOffMs, pause } from './back-off.js';
import { ApiError, type KubeClient } from './client.js';
import type { ApiKind } from './kinds.js';

export interface Watched {
  readonly metadata: {
    readonly name: string;
    readonly namespace?: string;
    readonly uid?: string;
    readonly resourceVersion?: string;
  };
}

export interface InformerOptions<T> {
  readonly kind: ApiKind;
  readonly labelSelector?: string;
  readonly metadataOnly?: boolean;
  /** The CRD may be absent, which counts as an empty list. */
  readonly optional?: boolean;
  /** Nothing depends on the kind, so having no right to list it counts as an empty list too. */
  readonly dispensable?: boolean;
  /** Cuts an object down to what is worth keeping in memory, which may be nothing. */
  readonly keep: (object: T, before: T | undefined) => T | undefined;
  /** One of the two is absent when the object appears or goes. It must not throw. */
  readonly onChange: (now: T | undefined, before: T | undefined) => void;
  /** Called after the first full list, and whenever the kind's CRD comes or goes. */
  readonly onSynced: () => void;
}

type WatchEvent<T> =
  | { readonly type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; readonly object: T }
  | { readonly type: 'ERROR'; readonly object: { readonly code: number; readonly message: string } };

/** A connection that has died silently is noticed this long after it was opened, at the latest. */
const watchSeconds = 50;
const absentKindRetryMs = 10_000;

/** A cache of one kind that lists, then watches, and starts over after every kind of failure. */
export class Informer<T extends Watched> {
  /** Until the first full list, an empty cache says nothing about the cluster. */
  synced = false;
  healthy = false;
  /** The API server has the kind, and its objects have been listed since it came. */
  served = false;
  readonly #options: InformerOptions<T>;
  readonly #byNamespace = new Map<string, Map<string, T>>();
  #version: string | undefined;

  constructor(options: InformerOptions<T>) {
    this.#options = options;
  }

  get kind(): ApiKind {
    return this.#options.kind;
  }

  get(namespace: string | undefined, name: string): T | undefined {
    return this.#byNamespace.get(namespace ?? '')?.get(name);
  }

  /** The objects of a cluster-scoped kind are in the namespace ''. */
  in(namespace: string): T[] {
    return [...(this.#byNamespace.get(namespace)?.values() ?? [])];
  }

  everywhere(): T[] {
    return [...this.#byNamespace.values()].flatMap((objects) => [...objects.values()]);
  }

  /** Takes the answer to a write of ours, so that the next pass does not act on what came before it. */
  noteWrite(object: T): void {
    const { namespace, name, uid } = object.metadata;
    if (this.get(namespace, name)?.metadata.uid === uid) this.#advance(object);
  }

  async run(client: KubeClient, log: Logger, signal: AbortSignal): Promise<void> {
    let failures = 0;
    while (!signal.aborted) {
      const started = Date.now();
      try {
        this.#version ??= await this.#list(client, signal);
        await this.#watch(client, signal);
      } catch (error) {
        if (signal.aborted) return;
        await this.#recover(error, log, signal);
      }
      failures = Date.now() - started > 10_000 ? 0 : failures + 1;
      if (failures > 0) await pause(backOffMs(failures, 5000), signal);
    }
  }

  async #recover(error: unknown, log: Logger, signal: AbortSignal): Promise<void> {
    const status = error instanceof ApiError ? error.status : undefined;
    // 504 is the answer to a version that the server has not reached, as after a restore from backup.
    if (status === 404 || status === 410 || status === 504) this.#version = undefined;
    const forbidden = status === 403 && this.#options.dispensable;
    if (forbidden && !this.synced) log.warn({ kind: this.kind }, 'not allowed to list this kind');
    if (forbidden || (status === 404 && this.#options.optional)) {
      this.#version = undefined;
      this.#replaceAll([], false);
      await pause(absentKindRetryMs, signal);
    } else if (status !== 410) {
      this.healthy = false;
      log.warn({ kind: this.kind, error: String(error) }, 'watch failed, trying again');
    }
  }

  #headers(as: string): Record<string, string> {
    return this.#options.metadataOnly ? { accept: `application/json;as=${as};g=meta.k8s.io;v=v1` } : {};
  }

  async #list(client: KubeClient, signal: AbortSignal): Promise<string | undefined> {
    const { kind, labelSelector } = this.#options;
    const options = { query: { labelSelector }, headers: this.#headers('PartialObjectMetadataList'), signal };
    const objects: T[] = [];
    let version: string | undefined;
    for await (const page of client.pages<T>({ kind }, options)) {
      objects.push(...page.items.flatMap((item) => this.#kept(item) ?? []));
      version = page.resourceVersion;
    }
    this.#replaceAll(objects, true);
    return version;
  }

  async #watch(client: KubeClient, signal: AbortSignal): Promise<void> {
    const { kind, labelSelector } = this.#options;
    const query = {
      labelSelector,
      watch: 'true',
      allowWatchBookmarks: 'true',
      resourceVersion: this.#version,
      timeoutSeconds: String(watchSeconds),
    };
    const headers = this.#headers('PartialObjectMetadata');
    const lines = await client.lines(
      { kind },
      { query, headers, signal, timeoutMs: (watchSeconds + 5) * 1000 },
    );
    this.healthy = true;
    for await (const line of lines) {
      const event: WatchEvent<T> = JSON.parse(line);
      if (event.type === 'ERROR') throw new ApiError(event.object.code, event.object.message);
      if (event.type === 'DELETED') this.#remove(event.object);
      else if (event.type !== 'BOOKMARK') this.#advance(event.object);
      this.#version = event.object.metadata.resourceVersion;
    }
  }

  #kept(object: T): T | undefined {
    const { namespace, name } = object.metadata;
    return this.#options.keep({ ...object, kind: this.kind }, this.get(namespace, name));
  }

  #replaceAll(objects: readonly T[], served: boolean): void {
    const listed = new Set(objects.map(({ metadata }) => metadata.uid));
    for (const namespace of this.#byNamespace.keys()) {
      for (const old of this.in(namespace)) if (!listed.has(old.metadata.uid)) this.#remove(old);
    }
    for (const object of objects) this.#put(object);
    this.healthy = true;
    if (this.synced && this.served === served) return;
    this.synced = true;
    this.served = served;
    this.#options.onSynced();
  }

  /** A watch event can be older than the answer to a write. */
  #advance(object: T): void {
    const { namespace, name, resourceVersion } = object.metadata;
    if (Number(this.get(namespace, name)?.metadata.resourceVersion) >= Number(resourceVersion)) return;
    const kept = this.#kept(object);
    if (kept) this.#put(kept);
    else this.#remove(object);
  }

  #put(object: T): void {
    const { namespace = '', name, resourceVersion } = object.metadata;
    const before = this.get(namespace, name);
    if (before?.metadata.resourceVersion === resourceVersion) return;
    this.#byNamespace.set(
      namespace,
      (this.#byNamespace.get(namespace) ?? new Map<string, T>()).set(name, object),
    );
    this.#options.onChange(object, before);
  }

  #remove({ metadata: { namespace = '', name } }: T): void {
    const before = this.get(namespace, name);
    if (!before) return;
    const objects = this.#byNamespace.get(namespace);
    objects?.delete(name);
    if (objects?.size === 0) this.#byNamespace.delete(namespace);
    this.#options.onChange(undefined, before);
  }
}
