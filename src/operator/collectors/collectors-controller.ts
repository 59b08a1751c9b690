import { isDeepStrictEqual } from 'node:util';
import { controllerOf, type LiveObject } from '../../api/objects/live-object.js';
import { type EventTailer, type HostTailer, unsupportedKinds } from '../../api/resources.js';
import { type Findings, mergeFindings, noFindings, type Problem } from '../../base/problems/problem.js';
import { collectorsOf, type JudgedAgent, onLogging } from '../../core/collectors/collectors.js';
import type { Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import {
  assessResource,
  assessRoute,
  assessStray,
  assessUnsupported,
  waiting,
} from '../../core/status/assess-collectors.js';
import { type Assessment, notReady, type WantedCondition } from '../../core/status/assessment.js';
import type { KeylessCollectors } from '../../core/status/sender-findings.js';
import { agentNamespace, appName, objectName } from '../../workloads/collectors/agent.js';
import { agentObjects } from '../../workloads/collectors/objects.js';
import type { OwnerResource } from '../../workloads/common/owner.js';
import { judgeTailer } from '../../workloads/tailers/judge.js';
import { appOf } from '../../workloads/tailers/pod-template.js';
import { withSccAccess } from '../../workloads/tailers/scc-access.js';
import { absentMonitorKinds } from '../common/caches.js';
import { Loop } from '../common/loop.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import type { StatusWriter } from '../status/status-writer.js';
import { ClusterFactsReader, mountedSecrets } from './cluster-facts-reader.js';
import { InputGates } from './input-gates.js';
import { type ApplyResult, type DesiredObjects, WorkloadReconciler } from './workload-reconciler.js';
import { aggregatorApp, type WatchedWorkload, WorkloadHealth } from './workload-health.js';

/** What this operator answers for. */
interface Scope {
  readonly snapshot: Snapshot;
  readonly loggings: readonly Settings[];
  /** Whether a resource that belongs to no Logging counts. The namespace is '' for one that has none. */
  readonly includes: (namespace: string) => boolean;
}

const publisher = 'collectors';
const recreateFlag = 'enableRecreateWorkloadOnImmutableFieldChange';

function problemsOf(result: ApplyResult | undefined): Problem[] {
  return typeof result === 'object' ? [result] : [];
}

function conditionFor(result: ApplyResult, terminating: boolean): WantedCondition | undefined {
  if (terminating) return notReady('Waiting', 'The namespace of its pods is being deleted.');
  const message = "kube-logging's collectors go on until the Logging is taken over.";
  return result === 'inherited' ? notReady('Waiting', message) : undefined;
}

function workloadsOf(
  loggings: readonly Settings[],
  agents: readonly JudgedAgent[],
  tailers: readonly (HostTailer | EventTailer)[],
): WatchedWorkload[] {
  const targetsOf = ({ agent: { tenants, spec, logging } }: JudgedAgent): string[] => {
    const routed = loggings.filter(({ source }) => tenants.some(({ name }) => name === source.name));
    if (tenants.length > 0) return routed.map(({ source }) => source.uid);
    return spec.targetHost ? [] : [logging.uid];
  };
  return [
    ...loggings.map(({ source, spec }) => ({
      owner: source.uid,
      namespace: spec.controlNamespace,
      app: aggregatorApp,
      path: ['spec', 'fluentd'],
    })),
    ...agents.map((judged) => ({
      owner: judged.agent.owner.uid,
      namespace: agentNamespace(judged.agent),
      app: appName,
      path: judged.path,
      sendsTo: targetsOf(judged),
    })),
    ...tailers
      .map(judgeTailer)
      .map(({ owner, namespace }) => ({ owner: owner.uid, namespace, app: appOf(owner), path: ['spec'] })),
  ];
}

/** Runs Fluent Bit and the tailers, and writes the status of every resource that is in no Logging's plan. */
export class CollectorsController {
  readonly #cluster: ClusterAccess;
  readonly #statuses: StatusWriter;
  readonly #onProblems: (logging: string) => void;
  readonly #facts: ClusterFactsReader;
  readonly #gates: InputGates;
  readonly #loop: Loop;
  readonly #health: WorkloadHealth;
  /** By the owner's uid. */
  readonly #reconcilers = new Map<string, WorkloadReconciler>();
  /** A list of one for each resource, by uid, which stays the same object for as long as it says the same. */
  #published = new Map<string, readonly Assessment[]>();
  /** By the Logging's uid. */
  #findings = new Map<string, Findings & { readonly keyless: KeylessCollectors }>();
  #scope: Scope | undefined;

  /** `onProblems` gets the uid of a Logging whose `problems`, `warnings` or `keyless` have changed. */
  constructor(cluster: ClusterAccess, statuses: StatusWriter, onProblems: (logging: string) => void) {
    this.#cluster = cluster;
    this.#statuses = statuses;
    this.#onProblems = onProblems;
    this.#facts = new ClusterFactsReader(cluster);
    this.#gates = new InputGates(cluster, (ms) => this.#loop.wakeIn(ms));
    this.#loop = new Loop({ name: 'collectors', log: cluster.log, quietMs: 40, pass: () => this.#pass() });
    this.#health = new WorkloadHealth(cluster, () => this.#loop.wake());
  }

  get loops(): Loop[] {
    return [this.#loop, this.#health.loop, ...[...this.#reconcilers.values()].map(({ loop }) => loop)];
  }

  /** What a Logging's pods and collectors have run into. What is wrong with their specs is in its assessment already. */
  problems(logging: string): readonly Problem[] {
    return this.#findings.get(logging)?.problems ?? [];
  }

  warnings(logging: string): Findings['warnings'] {
    return this.#findings.get(logging)?.warnings ?? [];
  }

  keyless(logging: string): KeylessCollectors | undefined {
    return this.#findings.get(logging)?.keyless;
  }

  follow(scope: Scope): void {
    this.#scope = scope;
    this.#loop.wake();
  }

  notePod(): void {
    this.#health.loop.wake();
    if (this.#gates.waiting) this.#loop.wake();
  }

  noteChild(child: LiveObject): void {
    if (child.kind === 'StatefulSet' || child.kind === 'DaemonSet') this.notePod();
    // Collectors follow their aggregator's replica count.
    if (child.kind === 'StatefulSet') this.#loop.wake();
    this.#reconcilers.get(controllerOf(child)?.uid ?? '')?.loop.wake();
  }

  noteSecret(namespace: string, name: string): void {
    const agents = this.#scope ? collectorsOf(this.#scope.snapshot).agents : [];
    const mounts = ({ agent }: JudgedAgent): boolean =>
      agentNamespace(agent) === namespace && mountedSecrets(agent).some(([, mounted]) => mounted === name);
    if (agents.some(mounts) || this.#gates.has(namespace, name)) this.#loop.wake();
  }

  stop(): void {
    this.#scope = undefined;
    for (const loop of this.loops) loop.stop();
    this.#statuses.publish(publisher, []);
  }

  async #pass(): Promise<void> {
    const scope = this.#scope;
    if (!scope) return;
    const { snapshot, loggings, includes } = scope;
    const { agents, strays, routes } = collectorsOf(snapshot);
    const own = agents.filter(({ agent }) => loggings.some(({ source }) => source.uid === agent.logging.uid));
    await this.#gates.update(snapshot, loggings);
    // One agent's Secret that cannot be read must not hold up the others.
    const desiredByAgent = await Promise.allSettled(own.map((judged) => this.#desiredFor(judged)));
    if (!this.#scope) return;

    const tailers = (snapshot.collectors ?? [])
      .filter((resource) => resource.kind === 'HostTailer' || resource.kind === 'EventTailer')
      .filter((resource) => includes(judgeTailer(resource).namespace));
    for (const [index, { agent }] of own.entries()) {
      const desired = desiredByAgent[index];
      if (desired?.status === 'fulfilled') this.#reconcilerOf(agent.owner).want(desired.value);
    }
    for (const { source } of loggings.filter(({ spec }) => !spec.fluentbit)) this.#dismantle(source);
    this.#keepOnly([
      ...loggings.map(({ source }) => source),
      ...own.map(({ agent }) => agent.owner),
      ...tailers.map(({ metadata }) => metadata),
    ]);

    this.#health.follow(workloadsOf(loggings, own, tailers));

    const refs = loggings.map(({ spec }) => spec.loggingRef ?? '');
    this.#noteProblems(own, loggings);
    this.#publish([
      ...own.flatMap((judged) => this.#assessAgent(judged)),
      ...tailers.flatMap((tailer) => this.#runTailer(tailer)),
      ...(includes('') ? strays.map(assessStray) : []),
      ...routes.filter(({ source }) => includes('') || refs.includes(source)).map(assessRoute),
      ...unsupportedKinds.flatMap((kind) =>
        this.#cluster.caches.resources[kind]
          .everywhere()
          .filter(({ metadata }) => includes(metadata.namespace ?? ''))
          .map(({ metadata }) => assessUnsupported({ kind, metadata })),
      ),
    ]);
    const failure = desiredByAgent.find((desired) => desired.status === 'rejected');
    if (failure) throw failure.reason;
  }

  #reconcilerOf(owner: OwnerResource): WorkloadReconciler {
    const reconciler =
      this.#reconcilers.get(owner.uid) ??
      new WorkloadReconciler(this.#cluster, owner, () => this.#loop.wake());
    this.#reconcilers.set(owner.uid, reconciler);
    return reconciler;
  }

  /** The objects of an owner that is gone are the garbage collector's. */
  #keepOnly(owners: readonly { readonly uid?: string }[]): void {
    for (const [uid, reconciler] of this.#reconcilers) {
      if (owners.some((owner) => owner.uid === uid)) continue;
      reconciler.loop.stop();
      this.#reconcilers.delete(uid);
    }
  }

  #isTerminating(namespace: string): boolean {
    return this.#cluster.caches.namespaces.get('', namespace)?.metadata.deletionTimestamp !== undefined;
  }

  #circumstances(namespace: string): unknown[] {
    const { caches } = this.#cluster;
    return [caches.namespaces.get('', namespace)?.metadata.uid, absentMonitorKinds(caches)];
  }

  async #desiredFor({ agent, path, problems, waitsFor }: JudgedAgent): Promise<DesiredObjects> {
    const namespace = agentNamespace(agent);
    const running = this.#cluster.caches.children.DaemonSet.get(namespace, objectName(agent, appName));
    // First pods can wait for a Secret. Running ones must not be replaced by pods that wait.
    const stranding = running && this.#facts.missingSecrets(agent, path).length > 0;
    const blocked = problems.length > 0 || waitsFor || stranding;
    const remedy = `Undo the change, delete the DaemonSet, or set ${recreateFlag} on the Logging.`;
    return {
      objects: blocked
        ? undefined
        : agentObjects(agent, { ...(await this.#facts.of(agent)), gates: this.#gates.of(agent) }),
      app: appName,
      adopter: { owners: [agent.owner.uid, agent.logging.uid] },
      adopting: this.#facts.mayAdopt(agent),
      recreate: agent.loggingSpec[recreateFlag] === true,
      path,
      immutable: { path: [...path, 'labels'], remedy },
      circumstances: this.#circumstances(namespace),
    };
  }

  /** Removes what a Logging has left of an inline spec. */
  #dismantle({ name, uid }: Settings['source']): void {
    const path = ['spec'];
    this.#reconcilerOf({ kind: 'Logging', name, uid }).want({
      objects: [],
      app: appName,
      adopter: { owners: [] },
      adopting: false,
      recreate: false,
      path,
      immutable: { path, remedy: '' },
      circumstances: [],
    });
  }

  #problemsOf({ agent, path }: JudgedAgent): Problem[] {
    return [
      ...problemsOf(this.#reconcilers.get(agent.owner.uid)?.result),
      ...this.#facts.missingSecrets(agent, path),
      ...this.#facts.missingKinds(agent, path),
      ...this.#health.problems(agent.owner.uid, appName),
    ];
  }

  #noteProblems(own: readonly JudgedAgent[], loggings: readonly Settings[]): void {
    const before = this.#findings;
    this.#findings = new Map();
    for (const { name, uid } of loggings.map(({ source }) => source)) {
      const ofAgents = own
        .filter(({ agent }) => agent.logging.uid === uid)
        .flatMap(
          (judged) => onLogging(judged, { problems: this.#problemsOf(judged), warnings: [] }).problems,
        );
      const problems = [...this.#health.problems(uid, aggregatorApp), ...ofAgents];
      const findings = {
        ...mergeFindings({ problems }, this.#gates.findings(name)),
        keyless: this.#gates.keyless(name),
      };
      this.#findings.set(uid, findings);
      if (!isDeepStrictEqual(findings, before.get(uid) ?? { ...noFindings, keyless: {} }))
        this.#onProblems(uid);
    }
  }

  /** Until its objects have been tried, a resource's status stays as it was. */
  #assessAgent(judged: JudgedAgent): readonly Assessment[] {
    const { resource, agent } = judged;
    const result = this.#reconcilers.get(agent.owner.uid)?.result;
    if (!resource || !result) return this.#published.get(agent.owner.uid) ?? [];
    const findings = mergeFindings(judged, { problems: this.#problemsOf(judged) });
    return [
      assessResource(
        resource,
        findings,
        waiting(judged) ?? conditionFor(result, this.#isTerminating(agentNamespace(agent))),
      ),
    ];
  }

  #runTailer(resource: HostTailer | EventTailer): readonly Assessment[] {
    const judged = judgeTailer(resource);
    const { owner, namespace, objects, recreate } = judged;
    const reconciler = this.#reconcilerOf(owner);
    const agents = this.#scope ? collectorsOf(this.#scope.snapshot).agents.map(({ agent }) => agent) : [];
    reconciler.want({
      objects: objects && withSccAccess(objects, agents),
      app: appOf(owner),
      adopter: { owners: [owner.uid] },
      adopting: true,
      recreate,
      path: ['spec'],
      immutable:
        owner.kind === 'HostTailer'
          ? { path: ['spec'], remedy: `Delete the DaemonSet, or set ${recreateFlag}.` }
          : {
              path: ['spec', 'positionVolume'],
              remedy: 'Undo the change, or delete the StatefulSet and its claim.',
            },
      circumstances: this.#circumstances(namespace),
    });
    if (!reconciler.result) return this.#published.get(owner.uid) ?? [];
    const findings = mergeFindings(judged, {
      problems: [...problemsOf(reconciler.result), ...this.#health.problems(owner.uid, appOf(owner))],
    });
    return [
      assessResource(resource, findings, conditionFor(reconciler.result, this.#isTerminating(namespace))),
    ];
  }

  #publish(assessments: readonly Assessment[]): void {
    const before = this.#published;
    this.#published = new Map(
      assessments.map((assessment) => {
        const old = before.get(assessment.source.uid);
        return [assessment.source.uid, old && isDeepStrictEqual(old[0], assessment) ? old : [assessment]];
      }),
    );
    this.#statuses.publish(publisher, [...this.#published.values()]);
  }
}
