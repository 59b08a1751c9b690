import type { KubeObject } from '../../api/objects/kube-object.js';
import type { LiveObject } from '../../api/objects/live-object.js';
import { isRecord } from '../../base/is-record.js';
import { type Findings, mergeFindings } from '../../base/problems/problem.js';
import type { Settings } from '../../core/model/settings.js';
import { unchecked } from '../../core/plan/verdict-book.js';
import { tolerate } from '../../kube/client.js';
import type { Aggregator } from '../../workloads/aggregator/aggregator.js';
import { checkEnvironment } from '../../workloads/aggregator/check.js';
import { withStoredSizes } from '../../workloads/aggregator/claim-sizes.js';
import { bindingOf, claimsAnnotation, releaseOf } from '../../workloads/aggregator/kept-claims.js';
import { monitorObjects } from '../../workloads/aggregator/monitoring.js';
import { aggregatorObjects, checkPrerequisites } from '../../workloads/aggregator/objects.js';
import { referencesTo } from '../../workloads/common/owner.js';
import { absentKindProblems } from '../../workloads/monitoring/absent-kinds.js';
import { absentMonitorKinds } from '../common/caches.js';
import { Children, type LoggingContext } from '../common/children.js';
import { Takeover } from '../takeover/takeover.js';
import { ClaimResizer } from './claim-resizer.js';
import { Drains } from './drains.js';

/** What follows from a Logging's settings alone. */
export interface Workloads {
  readonly aggregator: Aggregator;
  readonly environment: string;
  readonly forChecks: readonly KubeObject[];
  readonly core: readonly KubeObject[];
  readonly monitors: readonly KubeObject[];
}

export function workloadsOf(aggregator: Aggregator): Workloads {
  return {
    aggregator,
    environment: aggregator.loggingSpec.flowConfigCheckDisabled ? unchecked : checkEnvironment(aggregator),
    forChecks: checkPrerequisites(aggregator),
    core: aggregatorObjects(aggregator),
    monitors: monitorObjects(aggregator),
  };
}

export function isAmong(objects: readonly KubeObject[], kind: string, name: string): boolean {
  return objects.some((each) => each.kind === kind && each.metadata.name === name);
}

function withReplicas(object: KubeObject, replicas: number | undefined): KubeObject {
  const { kind, spec } = object;
  return kind === 'StatefulSet' && replicas !== undefined && isRecord(spec)
    ? { ...object, spec: { ...spec, replicas } }
    : object;
}

/** A Logging's Fluentd objects, from their takeover to the drain of their last volume. */
export class Rollout {
  readonly children: Children;
  readonly takeover: Takeover;
  readonly drains: Drains;
  readonly resizer: ClaimResizer;
  readonly #context: LoggingContext;

  constructor(context: LoggingContext) {
    this.#context = context;
    this.children = new Children(context);
    this.takeover = new Takeover(context);
    this.drains = new Drains(context);
    this.resizer = new ClaimResizer(context);
  }

  get exists(): boolean {
    return this.takeover.waiting || this.children.statefulSet !== undefined;
  }

  /** Paths start at the Fluentd spec. */
  findings({ aggregator }: Workloads): Findings {
    const problems = absentKindProblems(aggregator.fluentd, [], absentMonitorKinds(this.#context.caches));
    return mergeFindings({ problems }, this.drains.findings, this.resizer.findings);
  }

  /** `proposed` are for the check of settings that are not accepted yet, and never replace what is in use. */
  async prepareChecks({ forChecks }: Workloads, proposed: readonly KubeObject[]): Promise<void> {
    const { waiting, adopts } = this.takeover;
    const more = proposed.filter(({ kind, metadata }) => !isAmong(forChecks, kind, metadata.name));
    // kube-logging's pods still use their account and its roles.
    const objects = [...forChecks, ...more].filter(({ kind }) => !waiting || kind === 'ConfigMap');
    await this.children.apply(objects, { adopts });
  }

  /** Monitors go last, so that a refusal of one holds nothing else up. */
  async apply(
    workloads: Workloads,
    settings: Settings,
    isNeeded: (kind: string, name: string) => boolean,
  ): Promise<void> {
    const { aggregator, core, monitors } = workloads;
    const { children, takeover } = this;
    const recreate = aggregator.loggingSpec.enableRecreateWorkloadOnImmutableFieldChange === true;
    const options = { recreate, adopts: takeover.adopts };
    const counted = Boolean(aggregator.fluentd.scaling?.replicas);
    if (counted) children.forgetReplicas();
    const replicas = counted ? undefined : await children.leaveReplicas(aggregator);
    const fitted = core.map((object) => withReplicas(this.#fitted(object, settings, recreate), replicas));
    await children.apply(fitted, options);
    await children.replaceStuckPods();
    await children.prune(
      (kind, name) =>
        isAmong(core, kind, name) ||
        isAmong(monitors, kind, name) ||
        name === takeover.secretName ||
        isNeeded(kind, name),
    );
    await children.apply(monitors, options);
  }

  /** With what cannot change in the StatefulSet as it is stored: what was taken over, and the sizes of its claims. */
  #fitted(object: KubeObject, settings: Settings, recreate: boolean): KubeObject {
    const live = this.children.statefulSet;
    const fitted = this.takeover.fitted(object, settings);
    if (!live || live.metadata.deletionTimestamp || recreate || withStoredSizes(fitted, live) === fitted)
      return fitted;
    return this.takeover.fitted(withStoredSizes(object, live), settings);
  }

  /** Drains the claims of removed replicas, and sizes the others. Returns in how many milliseconds to call again. */
  async tendVolumes({ aggregator }: Workloads): Promise<number | undefined> {
    const live = this.takeover.waiting ? undefined : this.children.statefulSet;
    if (!live) await this.drains.cancel();
    const waits = [
      live && (await this.drains.advance(aggregator, live)),
      await this.resizer.advance(aggregator, live),
    ].filter((ms) => ms !== undefined);
    return waits.length > 0 ? Math.min(...waits) : undefined;
  }

  /** Whatever the settings are, so that a Logging which is deleted for being broken leaves its volumes too. */
  async keepClaims(): Promise<void> {
    const { client, caches, log, logging, namespace } = this.#context;
    if (this.takeover.waiting) return;
    const { annotations } = caches.resources.Logging.get('', logging.name)?.metadata ?? {};
    const [owner] =
      annotations?.[claimsAnnotation] === 'delete' ? referencesTo({ kind: 'Logging', ...logging }) : [];
    for (const claim of caches.claims.in(namespace)) {
      const patch = owner ? bindingOf(claim, owner) : releaseOf(claim, logging.name);
      if (!patch) continue;
      const address = { kind: 'PersistentVolumeClaim', namespace, name: claim.metadata.name } as const;
      const written = await client.mergePatch<LiveObject>(address, patch).catch(tolerate(404, 409));
      if (!written) continue;
      caches.claims.noteWrite(written);
      log.info(address, owner ? 'goes with its Logging' : 'kept');
    }
  }

  /** The buffer volumes stay. */
  async dismantle(): Promise<void> {
    await this.drains.cancel();
    this.children.forgetReplicas();
    await this.children.prune(() => false);
  }
}
