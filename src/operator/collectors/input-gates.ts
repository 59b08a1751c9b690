import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { controllerOf, type Pod } from '../../api/objects/live-object.js';
import { messageOf } from '../../base/message-of.js';
import { type Findings, noFindings } from '../../base/problems/problem.js';
import { collectorsOf } from '../../core/collectors/collectors.js';
import {
  type InputDelay,
  type InputSituation,
  lackingKey,
  nextGate,
  stillOpen,
} from '../../core/collectors/input-gate.js';
import { allSettings, isUsable, type Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import type { KeylessCollectors } from '../../core/status/sender-findings.js';
import { type InputGate, inputGateFile, inputKeyFile } from '../../formats/input-gate.js';
import { hasInputGate, inputGateName } from '../../workloads/aggregator/input-gate.js';
import { aggregatorName } from '../../workloads/aggregator/names.js';
import { type Agent, agentNamespace, appName, objectName } from '../../workloads/collectors/agent.js';
import { loggingsServedBy } from '../../workloads/collectors/input-keys.js';
import { mayWrite } from '../../workloads/common/permissions.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { StoredDocument } from '../common/stored-document.js';

interface GateState {
  readonly settings: Settings;
  readonly document: StoredDocument<InputGate>;
  /** As it is stored. */
  gate?: InputGate | undefined;
  /** Set until the Secret has been read once. */
  unread?: Error | undefined;
  delay?: (InputDelay & { readonly since: number }) | undefined;
  /** While the input is closed, the collectors that may lack its key. */
  keyless?: readonly Agent[];
}

/** Longer than most rolls take. */
const patienceMs = 10 * 60_000;
const retryMs = 5000;

/** Keeps the Secret that says who may write to each of this operator's Loggings, and reads those of the others. */
export class InputGates {
  readonly #cluster: ClusterAccess;
  readonly #wakeIn: (ms: number) => void;
  /** By the Logging's name. */
  #states = new Map<string, GateState>();

  constructor(cluster: ClusterAccess, wakeIn: (ms: number) => void) {
    this.#cluster = cluster;
    this.#wakeIn = wakeIn;
  }

  /** Whether it matters to an input that a pod comes or goes. */
  get waiting(): boolean {
    return [...this.#states.values()].some(({ delay, keyless }) => delay?.passing || keyless?.length);
  }

  has(namespace: string, name: string): boolean {
    return [...this.#states.values()].some(
      ({ settings: { spec, source } }) =>
        spec.controlNamespace === namespace && inputGateName(source) === name,
    );
  }

  /** Throws while one is unknown, since collectors must not lose a key that they have. */
  of(agent: Agent): Map<string, InputGate> {
    return new Map(
      loggingsServedBy(agent).flatMap((name) => {
        const { gate, unread } = this.#states.get(name) ?? {};
        if (unread) throw unread;
        return gate ? [[name, gate]] : [];
      }),
    );
  }

  findings(name: string): Findings {
    const { document, delay } = this.#states.get(name) ?? {};
    if (!document) return noFindings;
    const lasts = delay && (!delay.passing || Date.now() - delay.since >= patienceMs);
    return { problems: document.problems, warnings: lasts ? [stillOpen(delay)] : [] };
  }

  keyless(name: string): KeylessCollectors {
    const pods = (this.#states.get(name)?.keyless ?? []).flatMap((agent) =>
      this.#pods('DaemonSet', agentNamespace(agent), objectName(agent, appName)),
    );
    return Object.fromEntries(
      pods.flatMap(({ metadata, status }) =>
        status?.podIP ? [[status.podIP, `${metadata.namespace}/${metadata.name}`]] : [],
      ),
    );
  }

  async update(snapshot: Snapshot, own: readonly Settings[]): Promise<void> {
    const isOwn = (name: string): boolean => own.some(({ source }) => source.name === name);
    const agents = collectorsOf(snapshot).agents.filter(({ agent }) => isOwn(agent.logging.name));
    const served = new Set(agents.flatMap(({ agent }) => loggingsServedBy(agent)));
    const states = allSettings(snapshot)
      .filter(({ source }) => isOwn(source.name) || served.has(source.name))
      .filter(({ spec }) => this.#cluster.caches.namespaces.get('', spec.controlNamespace))
      .map((settings) => this.#stateOf(settings));
    this.#states = new Map(states.map((state) => [state.settings.source.name, state]));
    const tend = async (state: GateState): Promise<void> => {
      const logging = state.settings.source.name;
      try {
        const read = await state.document.readIfChanged();
        Object.assign(state, { unread: undefined }, read && { gate: read.value });
        const writable = mayWrite(this.#cluster.writeNamespaces, state.settings.spec.controlNamespace);
        if (isOwn(logging) && writable) await this.#advance(state, snapshot);
      } catch (error) {
        this.#cluster.log.warn({ logging, error: messageOf(error) }, "the input's Secret is tried again");
        if (!state.unread) this.#delay(state, { until: 'its Secret can be written', passing: true });
        this.#wakeIn(retryMs);
      }
    };
    await Promise.all(states.map(tend));
  }

  #stateOf(settings: Settings): GateState {
    const { client, caches } = this.#cluster;
    const { source: logging, spec } = settings;
    const before = this.#states.get(logging.name);
    if (before?.settings.source.uid === logging.uid) return { ...before, settings };
    const home = { client, cache: caches.children.Secret, logging, namespace: spec.controlNamespace };
    const name = inputGateName(logging);
    const document = new StoredDocument<InputGate>(home, name, inputGateFile, ['trustedSenders']);
    return { settings, document, unread: new Error(`Secret ${name} has not been read yet`) };
  }

  async #advance(state: GateState, snapshot: Snapshot): Promise<void> {
    const { settings, document, gate: before } = state;
    const { source: logging, spec, fluentd } = settings;
    if (!fluentd || !isUsable(settings) || document.isOtherVersion) return this.#delay(state, undefined);
    const situation = this.#situation(settings, snapshot);
    const { gate, delay } = nextGate(before, situation, () => randomBytes(16).toString('hex'));
    state.keyless = gate?.state === 'closed' ? lackingKey(situation, gate) : [];
    if (gate && !(document.secret.owned && isDeepStrictEqual(gate, before))) {
      const aggregator = {
        logging,
        namespace: spec.controlNamespace,
        loggingSpec: spec,
        fluentd,
        runtime: {},
      };
      await document.write(aggregator, gate, { [inputKeyFile]: Buffer.from(gate.key) });
      state.gate = gate;
      if (gate.state !== before?.state)
        this.#cluster.log.info({ logging: logging.name }, `the input is ${gate.state}`);
    }
    this.#delay(state, delay);
  }

  #delay(state: GateState, delay: InputDelay | undefined): void {
    state.delay = delay && { ...delay, since: state.delay?.since ?? Date.now() };
    const left = state.delay ? state.delay.since + patienceMs - Date.now() : 0;
    if (left > 0) this.#wakeIn(left);
  }

  #situation({ source, spec }: Settings, snapshot: Snapshot): InputSituation {
    const { StatefulSet, DaemonSet } = this.#cluster.caches.children;
    const { agents, routes } = collectorsOf(snapshot);
    const [namespace, setName] = [spec.controlNamespace, aggregatorName(source)];
    const set = StatefulSet.get(namespace, setName);
    const pods = [...(set ? [set.spec.template] : []), ...this.#pods('StatefulSet', namespace, setName)];
    const isCurrent = pods.every((pod) => pod.spec.volumes?.some(hasInputGate));
    const collectors = agents
      .filter(({ agent }) => loggingsServedBy(agent).includes(source.name))
      .map(({ agent }) => {
        const place = [agentNamespace(agent), objectName(agent, appName)] as const;
        const all = [DaemonSet.get(...place)?.spec?.template, ...this.#pods('DaemonSet', ...place)];
        return { agent, annotations: all.map((pod) => pod?.metadata?.annotations) };
      });
    return {
      name: source.name,
      spec,
      aggregator: pods.length === 0 ? 'absent' : isCurrent ? 'current' : 'older',
      collectors,
      brokenRoute: routes.find(({ broken }) => broken)?.resource.metadata.name,
    };
  }

  /** By name, so that those of kube-logging's workloads count, and those of one that was made again. */
  #pods(kind: string, namespace: string, name: string): Pod[] {
    return this.#cluster.caches.workloadPods.in(namespace).filter((pod) => {
      const controller = controllerOf(pod);
      return controller?.kind === kind && controller.name === name;
    });
  }
}
