import { isDeepStrictEqual } from 'node:util';
import type { KubeObject } from '../../api/objects/kube-object.js';
import { controllerOf, type LiveObject, type StatefulSet } from '../../api/objects/live-object.js';
import { type Findings, noFindings, type Problem, type Warning } from '../../base/problems/problem.js';
import type { Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { Plan } from '../../core/plan/plan.js';
import type { ShardStore } from '../../core/shards/store.js';
import { sortBuffers } from '../../core/takeover/former-buffers.js';
import { gateOf } from '../../core/takeover/gate.js';
import { isInherited, takeoverAnnotation } from '../../core/takeover/kube-logging.js';
import type { RunningConfig } from '../../core/takeover/running-config.js';
import { keepsStored, overruled, withStoredFields } from '../../core/takeover/stored-fields.js';
import { type FormerBuffers, formerBuffersKey } from '../../formats/former-buffers.js';
import { backOffMs } from '../../kube/back-off.js';
import { tolerate } from '../../kube/client.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { aggregatorName, takeoverName } from '../../workloads/aggregator/names.js';
import { statefulSet } from '../../workloads/aggregator/stateful-set.js';
import { loggingLabel } from '../../workloads/common/names.js';
import { isOurs } from '../common/caches.js';
import type { LoggingContext } from '../common/children.js';
import { StoredDocument } from '../common/stored-document.js';
import { adopterOf, appSecretName, fetchRunningConfig } from './kube-logging-objects.js';
import { LeftoverSweep } from './leftover-sweep.js';

interface TakeoverInput {
  readonly aggregator: Aggregator;
  readonly plan: Plan;
  /** With the plan's writes. */
  readonly store: ShardStore;
  readonly snapshot: Snapshot;
}

/** kube-logging sets it also on a volume that still has the chunks of several workers. */
const drainedLabel = 'logging.banzaicloud.io/drain-status';
const rollPollMs = 2000;

/** Takes one Logging's Fluentd over from kube-logging. Each step follows from what exists, so none can be half done. */
export class Takeover {
  /** kube-logging's StatefulSet still runs. */
  waiting = false;
  readonly #context: LoggingContext;
  readonly #record: StoredDocument<FormerBuffers>;
  readonly #sweep: LeftoverSweep;
  #live: StatefulSet | undefined;
  #running: { readonly version: string; readonly config: RunningConfig | undefined } | undefined;
  #recorded: FormerBuffers | undefined;
  #aggregator: Aggregator | undefined;
  #gate: Findings = noFindings;
  #overruled: readonly Warning[] = [];
  #formerPods = false;
  #sweeps = { count: 0, due: 0 };

  constructor(context: LoggingContext) {
    const { client, caches, logging, namespace } = context;
    const home = { client, cache: caches.children.Secret, logging, namespace };
    this.#context = context;
    this.#record = new StoredDocument(home, this.secretName, formerBuffersKey, ['buffers']);
    this.#sweep = new LeftoverSweep(context);
  }

  readonly adopts = (live: LiveObject): boolean => isInherited(live, adopterOf(this.#context.logging));

  get secretName(): string {
    return takeoverName(this.#context.logging);
  }

  /** Some pod is still kube-logging's. */
  get rolling(): boolean {
    return this.waiting || this.#formerPods;
  }

  get problems(): readonly Problem[] {
    return [...this.#gate.problems, ...this.#record.problems];
  }

  get warnings(): readonly Warning[] {
    return [...this.#gate.warnings, ...this.#overruled];
  }

  async look(): Promise<void> {
    const { client, caches, logging, namespace } = this.#context;
    const address = { kind: 'StatefulSet', namespace, name: aggregatorName(logging) } as const;
    const cached = caches.children.StatefulSet.get(namespace, address.name);
    const live =
      cached && isOurs(cached) ? cached : await client.get<StatefulSet>(address).catch(tolerate(404));
    this.waiting = live !== undefined && this.adopts(live);
    this.#live = live && (this.waiting || controllerOf(live)?.uid === logging.uid) ? live : undefined;
    this.#formerPods = this.waiting || (this.#formerPods && live !== undefined);
    if (this.waiting) this.#sweeps = { count: 0, due: 0 };
    else this.#gate = noFindings;

    // Also without a StatefulSet, which may have been deleted to make way: its volumes are still there.
    const app = caches.children.Secret.get(namespace, appSecretName(logging));
    const version = this.waiting || !live ? app?.metadata.resourceVersion : undefined;
    if (version === undefined) this.#running = undefined;
    else if (version !== this.#running?.version)
      this.#running = { version, config: await fetchRunningConfig(client, logging, namespace) };
  }

  /** Whether Bulkhead's objects may be applied. What its pods need to know is stored before that. */
  async admit({ aggregator, plan, store, snapshot }: TakeoverInput): Promise<boolean> {
    this.#aggregator = aggregator;
    const config = this.#running?.config;
    if (this.waiting && this.#live) {
      const logging = snapshot.loggings.find(({ metadata }) => metadata.uid === aggregator.logging.uid);
      const succession = {
        predecessor: { statefulSet: this.#live, config },
        plan,
        wanted: statefulSet(aggregator),
      };
      const gate = gateOf(succession, store, logging?.metadata.annotations?.[takeoverAnnotation]);
      this.#gate = gate;
      if (!gate.open) return false;
    }
    if (config) await this.#recordBuffers(aggregator, config);
    if (this.waiting) await this.#doubtDrains();
    return true;
  }

  fitted(object: KubeObject, { source, fluentdConfigs }: Settings): KubeObject {
    if (object.kind !== 'StatefulSet') return object;
    this.#overruled = [];
    if (!this.#live) return object;
    const owners = [source.uid, ...fluentdConfigs.map(({ resource }) => resource.metadata.uid ?? '')];
    const fitting = { live: this.#live, inherited: this.waiting, owners };
    const advice = 'It was taken over with the StatefulSet, and cannot change unless that is deleted.';
    this.#overruled = (keepsStored(object, fitting) ? overruled(object, this.#live) : []).map((sentence) => ({
      reason: 'Adjusted',
      path: [],
      message: `${sentence} ${advice}`,
    }));
    return withStoredFields(object, fitting);
  }

  /** To be called when all objects have been applied. Returns in how many milliseconds to call again. */
  async tidy(): Promise<number | undefined> {
    const live = this.#live;
    // A StatefulSet that has just been applied starts another pass.
    if (this.waiting || !live || this.#sweeps.due === Infinity) return undefined;
    if (Date.now() < this.#sweeps.due) return this.#sweeps.due - Date.now();

    this.#formerPods = await this.#sweep.pods(live);
    if (this.#formerPods) return rollPollMs;
    const collectorNamespace =
      this.#aggregator?.loggingSpec.fluentBitAgentNamespace || this.#context.namespace;
    const more = await this.#sweep.objects(live, collectorNamespace);
    const count = this.#sweeps.count + 1;
    const wait = more ? backOffMs(count + 2, 300_000) : undefined;
    this.#sweeps = { count, due: Date.now() + (wait ?? Infinity) };
    return wait;
  }

  /** The record stays for good, since the volume of a removed replica can come back at any time. */
  async #recordBuffers(aggregator: Aggregator, config: RunningConfig): Promise<void> {
    const { former } = sortBuffers(config.buffers);
    const read = await this.#record.readIfChanged();
    if (read) this.#recorded = read.value;
    if (former.buffers.length === 0 && !this.#record.secret.version) return;
    if (!isDeepStrictEqual(this.#recorded, former)) await this.#record.write(aggregator, former);
    this.#recorded = former;
  }

  async #doubtDrains(): Promise<void> {
    const { client, caches, log, logging, namespace } = this.#context;
    for (const claim of caches.claims.in(namespace)) {
      const { name, uid, labels, deletionTimestamp } = claim.metadata;
      if (labels?.[loggingLabel] !== logging.name || deletionTimestamp || !(drainedLabel in labels)) continue;
      const metadata = { uid, labels: { [drainedLabel]: null } };
      const address = { kind: 'PersistentVolumeClaim', namespace, name } as const;
      const written = await client.mergePatch<typeof claim>(address, { metadata }).catch(tolerate(404));
      if (written) caches.claims.noteWrite(written);
      log.info(address, 'adopted');
    }
  }
}
