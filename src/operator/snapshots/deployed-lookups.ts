import { setTimeout as sleep } from 'node:timers/promises';
import type { Flow, Output } from '../../api/resources.js';
import { Changes } from '../../base/changes.js';
import { Memo } from '../../base/memo.js';
import { messageOf } from '../../base/message-of.js';
import { VersionedMap } from '../../base/versioned-map.js';
import type { Settings } from '../../core/model/settings.js';
import type { NamespaceSnapshot, Snapshot } from '../../core/model/snapshot.js';
import type { ShardStore } from '../../core/shards/store.js';
import type { ClusterAccess } from '../common/owned-objects.js';

type StandIn = Flow | Output;

const retryMs = 5000;

/**
 * Where the caches have left Flows or Outputs out, one that is deployed and missing need not be deleted. The API server
 * is asked for each in the background. Until it has answered, the namespace counts as loading and has their names.
 */
export class DeployedLookups {
  readonly #cluster: ClusterAccess;
  readonly #onNews: () => void;
  /** By namespace: the uids that are deployed and known to be deleted. */
  readonly #deleted = new Map<string, ReadonlySet<string>>();
  readonly #changes = new Changes<string, NamespaceSnapshot>();
  /** The namespaces of which the caches have left something out. */
  readonly #crowded = new Map<string, NamespaceSnapshot>();
  readonly #asking = new Set<string>();
  readonly #missing = new Memo<readonly StandIn[]>();
  readonly #loading = new Memo<NamespaceSnapshot>();

  constructor(cluster: ClusterAccess, onNews: () => void) {
    this.#cluster = cluster;
    this.#onNews = onNews;
  }

  /** The snapshot to plan with: all that is deployed is in it, unless it has been deleted. */
  complete(snapshot: Snapshot, { byTenant }: ShardStore, settings: Settings): Snapshot {
    for (const name of this.#changes.since(snapshot.namespaces)) {
      const namespace = snapshot.namespaces.get(name);
      if (namespace?.leftOut) this.#crowded.set(name, namespace);
      else for (const map of [this.#crowded, this.#deleted]) map.delete(name);
    }
    const waiting: [string, NamespaceSnapshot][] = [];
    for (const namespace of this.#crowded.values()) {
      const deployed = byTenant.get(namespace.name);
      if (!deployed) continue;
      const { name } = namespace;
      const missing = this.#missing.get(namespace, [deployed, settings], () =>
        missingFrom(namespace, deployed, settings),
      );
      const deleted = this.#deleted.get(name);
      const unknown = missing.filter((standIn) => !deleted?.has(uidOf(standIn)));
      if (unknown.length === 0) continue;
      if (!this.#asking.has(name)) void this.#ask(name, missing);
      waiting.push([name, this.#loading.get(missing, unknown, () => withStandIns(namespace, unknown))]);
    }
    return waiting.length > 0
      ? { ...snapshot, namespaces: VersionedMap.from(snapshot.namespaces).with(waiting) }
      : snapshot;
  }

  async #ask(namespace: string, missing: readonly StandIn[]): Promise<void> {
    this.#asking.add(namespace);
    const hasNews = await this.#lookUp(namespace, missing).catch(async (error: unknown) => {
      this.#cluster.log.warn(
        { namespace, error: messageOf(error) },
        'deployed resources not looked up, trying again',
      );
      return sleep(retryMs, true, { ref: false });
    });
    this.#asking.delete(namespace);
    if (hasNews) this.#onNews();
  }

  /** One that exists gets into the cache, and so into a later snapshot. Returns whether any had to be asked for. */
  async #lookUp(namespace: string, missing: readonly StandIn[]): Promise<boolean> {
    const { client, caches } = this.#cluster;
    const known = this.#deleted.get(namespace);
    const deleted = new Set(missing.map(uidOf).filter((uid) => known?.has(uid)));
    this.#deleted.set(namespace, deleted);
    let hasAsked = false;
    for (const standIn of missing) {
      const [cache, name, uid] = [caches.resources[standIn.kind], standIn.metadata.name, uidOf(standIn)];
      if (deleted.has(uid) || cache.get(namespace, name)?.metadata.uid === uid) continue;
      hasAsked = true;
      if ((await cache.lookUp(client, namespace, name)) !== uid) deleted.add(uid);
    }
    return hasAsked;
  }
}

function uidOf({ metadata }: StandIn): string {
  return metadata.uid ?? '';
}

function missingFrom(
  { name: namespace, flows, outputs }: NamespaceSnapshot,
  deployed: ShardStore['entries'],
  { spec: { loggingRef } }: Settings,
): StandIn[] {
  const seen = new Set([...flows, ...outputs].map(uidOf));
  const missing: StandIn[] = [];
  for (const { pipeline } of deployed.values()) {
    for (const { source } of [pipeline, ...pipeline.outputs]) {
      const { kind, name, uid } = source;
      if ((kind !== 'Flow' && kind !== 'Output') || seen.has(uid)) continue;
      seen.add(uid);
      missing.push({ kind, metadata: { namespace, name, uid }, spec: { loggingRef } });
    }
  }
  return missing;
}

function withStandIns(namespace: NamespaceSnapshot, standIns: readonly StandIn[]): NamespaceSnapshot {
  return {
    ...namespace,
    loading: true,
    flows: [...namespace.flows, ...standIns.filter((each) => each.kind === 'Flow')],
    outputs: [...namespace.outputs, ...standIns.filter((each) => each.kind === 'Output')],
  };
}
