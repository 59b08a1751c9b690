import { isDeepStrictEqual } from 'node:util';
import pLimit from 'p-limit';
import {
  collectorKinds,
  type CollectorResource,
  type FlowOrOutput,
  type Logging,
} from '../../api/resources.js';
import { OmittedSpec } from '../../api/spec-size.js';
import { areSame } from '../../base/memo.js';
import { messageOf } from '../../base/message-of.js';
import type { Problem } from '../../base/problems/problem.js';
import { sharing } from '../../base/sharing.js';
import { VersionedMap } from '../../base/versioned-map.js';
import { namedSecrets } from '../../core/model/read-limits.js';
import { controlNamespaceOf } from '../../core/model/settings.js';
import { flowsAndOutputsOf, type NamespaceSnapshot, type Snapshot } from '../../core/model/snapshot.js';
import { leastReadBytes, limitsOf } from '../../core/model/tenancy.js';
import { tolerate } from '../../kube/client.js';
import { objectLimitOf, specOf } from '../common/caches.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { NamedSecrets } from './named-secrets.js';
import { chooserFor, lacksSpec, reuseUnchanged } from './resource-lists.js';

const noSecrets: NamespaceSnapshot['secrets'] = new Map();
const overtaken: Problem = {
  reason: 'InternalError',
  path: [],
  message: 'It changed while it was being fetched.',
};
const retryMs = 5000;
/**
 * Reading, planning and assessing a namespace each go over all its Flows and Outputs. So one that has many is read again
 * only after a rest, and the cost of its changes does not grow with their rate.
 */
const rest = { fromResources: 250, msForEach: 0.3 };

/**
 * Turns the caches into snapshots. What has to be fetched for a namespace is fetched in the background, so a slow or
 * failing one holds up no other.
 */
export class Snapshots {
  /** Absent until the first `refresh`. */
  current: Snapshot | undefined;
  readonly #cluster: ClusterAccess;
  readonly #onChange: () => void;
  readonly #stale = new Set<string>();
  readonly #loading = new Set<string>();
  readonly #retrying = new Set<string>();
  readonly #resting = new Set<string>();
  readonly #namespaces = new Map<string, NamespaceSnapshot>();
  /** What has changed in `#namespaces` since `current` was made. */
  readonly #unpublished = new Map<string, NamespaceSnapshot | undefined>();
  /** For the namespaces that name any. */
  readonly #secrets = new Map<string, NamedSecrets>();
  readonly #turns = pLimit(8);
  #loggings: readonly Logging[] = [];

  /** `onChange` asks for a `refresh`. */
  constructor(cluster: ClusterAccess, onChange: () => void) {
    this.#cluster = cluster;
    this.#onChange = onChange;
  }

  noteChange(namespace: string): void {
    if (namespace !== '') this.#stale.add(namespace);
    this.#onChange();
  }

  noteSecret(namespace: string, secret: string): void {
    if (this.#secrets.get(namespace)?.noteChange(secret)) this.noteChange(namespace);
  }

  refresh(): void {
    const { resources } = this.#cluster.caches;
    const before = this.#loggings;
    this.#loggings = reuseUnchanged(
      before,
      resources.Logging.in('').filter(({ metadata }) => !metadata.deletionTimestamp),
    );
    const hasNewLoggings = this.#loggings !== before;
    // A Logging has every namespace's limits, and may name other Secrets.
    if (hasNewLoggings) for (const name of this.#namespaces.keys()) this.#stale.add(name);
    for (const name of this.#stale) {
      if (!hasNewLoggings && this.#isResting(name)) continue;
      if (this.#loading.has(name)) this.#noteDeletions(name);
      else if (this.#stale.delete(name)) this.#read(name);
      this.#rest(name);
    }
    for (const name of hasNewLoggings ? this.#loggings.map(controlNamespaceOf) : []) {
      const namespace = this.#loading.has(name) && this.#namespaces.get(name);
      if (namespace) this.#set(name, { ...namespace, loading: true });
    }
    const collectors = collectorKinds.flatMap<CollectorResource>((kind) => resources[kind].everywhere());
    this.current = {
      loggings: this.#loggings,
      collectors: reuseUnchanged(
        this.current?.collectors,
        collectors.filter(({ metadata }) => !metadata.deletionTimestamp),
      ),
      namespaces: VersionedMap.from(this.current?.namespaces ?? new Map()).with(this.#unpublished),
      partial: false,
    };
    this.#unpublished.clear();
  }

  #set(name: string, namespace: NamespaceSnapshot | undefined): void {
    if (namespace) this.#namespaces.set(name, namespace);
    else this.#namespaces.delete(name);
    this.#unpublished.set(name, namespace);
  }

  /** The end of the namespace itself does not wait. */
  #isResting(name: string): boolean {
    const live = this.#cluster.caches.namespaces.get('', name);
    return this.#resting.has(name) && this.#namespaces.get(name)?.uid === live?.metadata.uid;
  }

  #rest(name: string): void {
    const { flows = [], outputs = [] } = this.#namespaces.get(name) ?? {};
    const count = flows.length + outputs.length;
    if (count < rest.fromResources || this.#resting.has(name)) return;
    this.#resting.add(name);
    setTimeout(() => {
      this.#resting.delete(name);
      if (this.#stale.has(name)) this.#onChange();
    }, count * rest.msForEach).unref();
  }

  #read(name: string): void {
    const cached = this.#fromCaches(name);
    if (!cached) {
      this.#set(name, undefined);
      this.#secrets.delete(name);
      return;
    }
    if (!flowsAndOutputsOf(cached).some(lacksSpec) && (this.#wantSecrets(cached)?.isLoaded ?? true))
      return this.#store(cached);
    this.#noteDeletions(name);
    this.#loading.add(name);
    void this.#load(cached)
      .catch((error: unknown) => {
        this.#cluster.log.warn(
          { namespace: name, error: messageOf(error) },
          'specs not fetched, trying again',
        );
        this.#retry(name);
      })
      .finally(() => {
        this.#loading.delete(name);
        this.#onChange();
      });
  }

  /** While a namespace loads, its last version stands, less what has been deleted. */
  #noteDeletions(name: string): void {
    const before = this.#namespaces.get(name);
    const { resources, namespaces } = this.#cluster.caches;
    if (before && before.uid === namespaces.get('', name)?.metadata.uid) {
      const left = <T extends FlowOrOutput>(list: readonly T[]): readonly T[] =>
        list.filter(
          ({ kind, metadata }) => resources[kind].get(name, metadata.name)?.metadata.uid === metadata.uid,
        );
      const { flows, outputs, clusterFlows, clusterOutputs } = before;
      const now = {
        ...before,
        flows: left(flows),
        outputs: left(outputs),
        clusterFlows: left(clusterFlows),
        clusterOutputs: left(clusterOutputs),
      };
      if (flowsAndOutputsOf(now).length < flowsAndOutputsOf(before).length) this.#set(name, now);
      return;
    }
    const names = this.#fromCaches(name);
    this.#set(name, names && { ...names, loading: true });
  }

  async #load(cached: NamespaceSnapshot): Promise<void> {
    const namespace = {
      ...cached,
      flows: await this.#withSpecs(cached.flows),
      outputs: await this.#withSpecs(cached.outputs),
    };
    await this.#wantSecrets(namespace)?.load(this.#turns);
    this.#store(namespace);
    this.#noteDeletions(namespace.name);
  }

  /** One that has changed meanwhile stays unread. Its problem is never shown, since the watch brings a newer generation. */
  async #withSpecs<T extends FlowOrOutput>(resources: readonly T[]): Promise<readonly T[]> {
    const whole: T[] = [];
    for (const resource of resources) {
      const { kind, metadata } = resource;
      const fetch = (): Promise<T | undefined> =>
        this.#cluster.client
          .get<T>({ kind, namespace: metadata.namespace, name: metadata.name })
          .catch(tolerate(404));
      if (!lacksSpec(resource)) {
        whole.push(resource);
        continue;
      }
      const live = await this.#turns(fetch);
      const isSame =
        live && live.metadata.uid === metadata.uid && live.metadata.generation === metadata.generation;
      whole.push({
        ...resource,
        spec: isSame ? live.spec : new OmittedSpec(resource.spec, { bytes: 0, problem: overtaken }),
      });
    }
    return areSame(whole, resources) ? resources : whole;
  }

  #store(namespace: NamespaceSnapshot): void {
    const { name } = namespace;
    const before = this.#namespaces.get(name);
    const { secrets = noSecrets, secretErrors } = this.#secrets.get(name)?.contents ?? {};
    const isSame =
      before?.secrets.size === secrets.size &&
      [...secrets].every(([key, data]) => before.secrets.get(key) === data);
    const now = {
      ...namespace,
      secrets: isSame ? before.secrets : secrets,
      secretErrors: secretErrors?.size ? secretErrors : undefined,
    };
    // Another object would have the tenant planned again.
    if (!before || !haveSameContent(before, now)) this.#set(name, now);
    if (now.secretErrors) this.#retry(name);
  }

  #retry(name: string): void {
    if (this.#retrying.has(name)) return;
    this.#retrying.add(name);
    setTimeout(() => {
      this.#retrying.delete(name);
      if (!this.#loading.has(name)) this.#secrets.get(name)?.forgetErrors();
      this.noteChange(name);
    }, retryMs).unref();
  }

  #wantSecrets(namespace: NamespaceSnapshot): NamedSecrets | undefined {
    const { name } = namespace;
    const loggings = this.#loggings.filter((logging) => controlNamespaceOf(logging) === name);
    const named = namedSecrets([...flowsAndOutputsOf(namespace), ...loggings]);
    if (named.size === 0) return void this.#secrets.delete(name);
    const secrets = this.#secrets.get(name) ?? new NamedSecrets(this.#cluster, name);
    this.#secrets.set(name, secrets);
    secrets.want(named, this.#limitOf(name));
    return secrets;
  }

  /** The highest that any Logging gives the namespace. Each Logging's plan applies its own. */
  #limitOf(name: string): number {
    const { ClusterFlow, ClusterOutput } = this.#cluster.caches.resources;
    const limits = this.#loggings.map((logging) => {
      const spec = specOf(logging);
      const isHome =
        spec.allowClusterResourcesFromAllNamespaces &&
        ClusterFlow.in(name).length + ClusterOutput.in(name).length > 0;
      return spec.controlNamespace === name || isHome ? Infinity : limitsOf(spec, name).readBytes;
    });
    return Math.max(leastReadBytes, ...limits);
  }

  /** Without Secrets, and perhaps without some specs. */
  #fromCaches(name: string): NamespaceSnapshot | undefined {
    const { resources, namespaces } = this.#cluster.caches;
    const namespace = namespaces.get('', name)?.metadata;
    if (!namespace) return undefined;
    const before = this.#namespaces.get(name);
    const [flows, outputs] = [resources.Flow.in(name), resources.Output.in(name)];
    const choose = chooserFor([...flows, ...outputs], this.#limitOf(name));
    const kinds = (['Flow', 'Output'] as const).filter((kind) => resources[kind].overflow(name));
    return {
      name,
      uid: namespace.uid ?? '',
      labels: sharing(namespace.labels ?? {}, before?.labels),
      flows: reuseUnchanged(before?.flows, flows, choose),
      outputs: reuseUnchanged(before?.outputs, outputs, choose),
      clusterFlows: reuseUnchanged(before?.clusterFlows, resources.ClusterFlow.in(name)),
      clusterOutputs: reuseUnchanged(before?.clusterOutputs, resources.ClusterOutput.in(name)),
      fluentdConfigs: reuseUnchanged(before?.fluentdConfigs, resources.FluentdConfig.in(name)),
      secrets: noSecrets,
      leftOut: kinds.length > 0 ? { kinds, limit: objectLimitOf(resources, name) } : undefined,
    };
  }
}

function haveSameContent(a: NamespaceSnapshot, b: NamespaceSnapshot): boolean {
  const same = [
    'uid',
    'loading',
    'flows',
    'outputs',
    'clusterFlows',
    'clusterOutputs',
    'fluentdConfigs',
    'secrets',
  ] as const;
  return (
    same.every((key) => a[key] === b[key]) &&
    isDeepStrictEqual([a.labels, a.secretErrors, a.leftOut], [b.labels, b.secretErrors, b.leftOut])
  );
}
