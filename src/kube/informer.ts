import type { Logger } from 'pino';
import { backOffMs, pause } from './back-off.js';
import { ApiError, asMetadata, type KubeClient, tolerate } from './client.js';
import type { ApiKind } from './kinds.js';
import { Overflow, type Room } from './overflow.js';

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
  /** Without it, a namespace can have any number of objects in the cache. */
  readonly room?: Room | undefined;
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
/** Between two looks at the namespaces that overflow: at least this long, and so many times as long as the last took. */
const refillRest = { ms: 1000, factor: 4 };

/** A cache of one kind that lists, then watches, and starts over after every kind of failure. */
export class Informer<T extends Watched> {
  /** Until the first full list, an empty cache says nothing about the cluster. */
  synced = false;
  healthy = false;
  /** The API server has the kind, and its objects have been listed since it came. */
  served = false;
  readonly #options: InformerOptions<T>;
  readonly #byNamespace = new Map<string, Map<string, T>>();
  readonly #overflows = new Map<string, Overflow>();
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

  /** Present while the cache may lack some of the namespace's objects. None that it has is ever dropped for room. */
  overflow(namespace: string): Pick<Overflow, 'serial'> | undefined {
    return this.#overflows.get(namespace);
  }

  /** Asks the API server for an object's uid. If it was left out, the cache takes it though there is no room. */
  async lookUp(client: KubeClient, namespace: string, name: string): Promise<string | undefined> {
    const overflow = this.#overflows.get(namespace) ?? new Overflow();
    const options = { headers: this.#headers('PartialObjectMetadata') };
    return overflow.during(name, async (overtaken) => {
      const object = await client.get<T>({ kind: this.kind, namespace, name }, options).catch(tolerate(404));
      if (object && this.#isFollowing(namespace, overflow) && !overtaken.has(name)) this.#advance(object);
      return object?.metadata.uid;
    });
  }

  async run(client: KubeClient, log: Logger, signal: AbortSignal): Promise<void> {
    await Promise.all([this.#follow(client, log, signal), this.#keepRefilling(client, log, signal)]);
  }

  async #follow(client: KubeClient, log: Logger, signal: AbortSignal): Promise<void> {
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
      this.#replaceAll([], new Set(), false);
      await pause(absentKindRetryMs, signal);
    } else if (status !== 410) {
      this.healthy = false;
      log.warn({ kind: this.kind, error: String(error) }, 'watch failed, trying again');
    }
  }

  #headers(as: string): Record<string, string> {
    return this.#options.metadataOnly ? asMetadata(as) : {};
  }

  async #list(client: KubeClient, signal: AbortSignal): Promise<string | undefined> {
    const { kind, labelSelector } = this.#options;
    const options = { query: { labelSelector }, headers: this.#headers('PartialObjectMetadataList'), signal };
    const objects: T[] = [];
    const newcomers = new Map<string, number>();
    const overflowing = new Set<string>();
    const fits = ({ metadata: { namespace = '', name } }: T): boolean => {
      if (!this.#options.room || this.get(namespace, name)) return true;
      const earlier = newcomers.get(namespace) ?? 0;
      const hasRoom = !overflowing.has(namespace) && this.#hasRoom(namespace, earlier);
      if (hasRoom) newcomers.set(namespace, earlier + 1);
      else overflowing.add(namespace);
      return hasRoom;
    };
    let version: string | undefined;
    for await (const page of client.pages<T>({ kind }, options)) {
      objects.push(...page.items.filter(fits).flatMap((item) => this.#kept(item) ?? []));
      version = page.resourceVersion;
    }
    this.#replaceAll(objects, overflowing, true);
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
      if (event.type === 'DELETED') this.#noteDeleted(event.object);
      else if (event.type !== 'BOOKMARK') this.#noteChanged(event.object);
      this.#version = event.object.metadata.resourceVersion;
    }
  }

  #noteDeleted(object: T): void {
    const { namespace = '', name } = object.metadata;
    const overflow = this.#overflows.get(namespace);
    overflow?.noteDeleted(name);
    if (overflow && !this.get(namespace, name)) this.#options.room?.onLeftOut?.(namespace, name);
    this.#remove(object);
  }

  #noteChanged(object: T): void {
    const { namespace = '', name } = object.metadata;
    const known = this.#overflows.get(namespace);
    if (this.get(namespace, name) || this.#hasRoom(namespace) || known?.isSought(name))
      return this.#advance(object);
    (known ?? this.#markOverflow(namespace)).noteTurnedAway(name);
    this.#options.room?.onLeftOut?.(namespace, name);
  }

  #hasRoom(namespace: string, promised = 0): boolean {
    const { room } = this.#options;
    const used = (this.#byNamespace.get(namespace)?.size ?? 0) + promised;
    return !room || used < room.least || used < room.of(namespace);
  }

  #markOverflow(namespace: string): Overflow {
    const overflow = new Overflow();
    this.#overflows.set(namespace, overflow);
    this.#options.room?.onOverflow(namespace);
    return overflow;
  }

  #clearOverflow(namespace: string): void {
    this.#overflows.delete(namespace);
    this.#options.room?.onOverflow(namespace);
  }

  /** Whether the watch will bring every change to what has been fetched since `overflow` was looked at. */
  #isFollowing(namespace: string, overflow: Overflow): boolean {
    return this.#version !== undefined && this.#overflows.get(namespace) === overflow;
  }

  async #keepRefilling(client: KubeClient, log: Logger, signal: AbortSignal): Promise<void> {
    const { room, kind } = this.#options;
    if (!room) return;
    while (!signal.aborted) {
      const began = performance.now();
      for (const [namespace, overflow] of this.#overflows) {
        const most = room.of(namespace);
        if (overflow.exceeds === most) continue;
        overflow.exceeds = most;
        try {
          if (await this.#hasAtMost(most, client, namespace, signal))
            await this.#refill(client, namespace, overflow, signal);
        } catch (error) {
          overflow.exceeds = undefined;
          if (!signal.aborted)
            log.warn({ kind, namespace, error: String(error) }, 'list failed, trying again');
        }
      }
      await pause(Math.max(refillRest.ms, refillRest.factor * (performance.now() - began)), signal);
    }
  }

  async #hasAtMost(
    most: number,
    client: KubeClient,
    namespace: string,
    signal: AbortSignal,
  ): Promise<boolean> {
    const { kind, labelSelector } = this.#options;
    const options = { query: { labelSelector }, headers: asMetadata('PartialObjectMetadataList'), signal };
    let count = 0;
    for await (const { items } of client.pages({ kind, namespace }, options))
      if ((count += items.length) > most) return false;
    return true;
  }

  /** Takes in what was left out of a namespace, and ends its overflow if that was all. */
  async #refill(
    client: KubeClient,
    namespace: string,
    overflow: Overflow,
    signal: AbortSignal,
  ): Promise<void> {
    const { kind, labelSelector } = this.#options;
    const options = { query: { labelSelector }, headers: this.#headers('PartialObjectMetadataList'), signal };
    const { turnedAway } = overflow;
    const isWhole = await overflow.during(undefined, async (overtaken) => {
      for await (const { items } of client.pages<T>({ kind, namespace }, options)) {
        if (!this.#isFollowing(namespace, overflow)) return false;
        for (const item of items) {
          const { name } = item.metadata;
          if (this.get(namespace, name) || overtaken.has(name)) continue;
          if (!this.#hasRoom(namespace)) return false;
          this.#advance(item);
        }
      }
      return true;
    });
    if (isWhole && overflow.turnedAway === turnedAway) this.#clearOverflow(namespace);
    else overflow.exceeds = undefined;
  }

  #kept(object: T): T | undefined {
    const { namespace, name } = object.metadata;
    return this.#options.keep({ ...object, kind: this.kind }, this.get(namespace, name));
  }

  #replaceAll(objects: readonly T[], overflowing: ReadonlySet<string>, served: boolean): void {
    for (const namespace of this.#overflows.keys())
      if (!overflowing.has(namespace)) this.#clearOverflow(namespace);
    for (const namespace of overflowing) this.#markOverflow(namespace);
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
