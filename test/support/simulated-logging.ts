import assert from 'node:assert';
import type { Logging, Resource } from '../../src/api/resources.js';
import { noTimer, type Timer } from '../../src/base/steps.js';
import { VersionedMap } from '../../src/base/versioned-map.js';
import { allSettings } from '../../src/core/model/settings.js';
import type { NamespaceSnapshot, Snapshot } from '../../src/core/model/snapshot.js';
import type { Plan } from '../../src/core/plan/plan.js';
import { Planner, type PlannerOptions } from '../../src/core/plan/planner.js';
import { VerdictBook } from '../../src/core/plan/verdict-book.js';
import { emptyShard, emptyStore, type ShardStore, storeOf } from '../../src/core/shards/store.js';
import { assess, type Assessed, AssessmentMemo } from '../../src/core/status/assess.js';
import { nothingObserved, type Observed } from '../../src/core/status/assessment.js';
import { type LiveStatus, statusOf } from '../../src/core/status/status-patch.js';
import { decode, encode } from '../../src/formats/codec.js';
import type { Piece, Pipeline, Shard } from '../../src/formats/pipeline.js';
import type { FlowReport } from '../../src/formats/report.js';
import type { StoredVerdicts } from '../../src/formats/stored-verdicts.js';
import type { Verdict } from '../../src/formats/verdict.js';
import type { OddNamespace } from './odd-specs.js';
import { withWrites } from './shards.js';

const lists = {
  Flow: 'flows',
  Output: 'outputs',
  ClusterFlow: 'clusterFlows',
  ClusterOutput: 'clusterOutputs',
} as const;

export type Kind = keyof typeof lists;

/** Text that the simulated checker refuses: everywhere, or only on the image of that name. */
export const refusedText = 'REFUSED';

export function stamped(version: string, outputs = ['sink']): object {
  return { filters: [{ record_transformer: { records: [{ version }] } }], localOutputRefs: outputs };
}

export function endpoint(path: string, more = {}): object {
  return { http: { endpoint: `https://sink.example.test/${path}`, ...more } };
}

/** The pure core, driven as the controller drives it, with the API server and the check pods in memory. */
export class SimulatedLogging {
  store: ShardStore = emptyStore;
  image = 'first';
  closedShards: ReadonlySet<number> = new Set();
  observed: Observed = nothingObserved;
  /** The text of every piece that was given to a check, in order. */
  readonly checked: string[] = [];
  readonly statuses = new Map<string, LiveStatus>();
  #namespaces = new VersionedMap<string, NamespaceSnapshot>();
  #logging!: Logging;
  #storedVerdicts: StoredVerdicts | undefined;
  #book = new VerdictBook();
  readonly #options: PlannerOptions;
  #memos: { plan: Planner; status: AssessmentMemo };
  #serial = 0;

  constructor(spec = {}, options: PlannerOptions = {}) {
    this.#options = options;
    this.#memos = { plan: new Planner(options), status: new AssessmentMemo() };
    this.configure(spec);
    this.namespace('logging');
  }

  configure(spec: object): void {
    this.#logging = {
      kind: 'Logging',
      metadata: { name: 'main', uid: 'main', generation: ++this.#serial },
      spec: { controlNamespace: 'logging', skipInvalidResources: true, fluentd: {}, ...spec },
    };
  }

  namespace(name: string, change: Partial<NamespaceSnapshot> = {}): NamespaceSnapshot {
    const empty = {
      labels: {},
      flows: [],
      outputs: [],
      clusterFlows: [],
      clusterOutputs: [],
      fluentdConfigs: [],
    };
    const before = this.#namespaces.get(name) ?? {
      ...empty,
      name,
      uid: `uid-${++this.#serial}`,
      secrets: new Map(),
    };
    const namespace = { ...before, ...change };
    this.#namespaces = this.#namespaces.with([[name, namespace]]);
    return namespace;
  }

  deleteNamespace(name: string): void {
    this.#namespaces = this.#namespaces.with([[name, undefined]]);
  }

  /** `spec` is `undefined` to delete it. */
  apply(kind: Kind, path: string, spec: object | undefined): void {
    const [namespace = '', name = ''] = path.split('/');
    const all: readonly Resource[] = this.namespace(namespace)[lists[kind]];
    const created = {
      uid: `uid-${++this.#serial}`,
      creationTimestamp: new Date(this.#serial * 1000).toISOString(),
    };
    const before = all.find(({ metadata }) => metadata.name === name);
    const metadata = { ...created, ...before?.metadata, name, namespace, generation: this.#serial };
    const others = all.filter((resource) => resource !== before);
    this.namespace(namespace, { [lists[kind]]: spec ? [...others, { kind, metadata, spec }] : others });
  }

  /** Many at once, which one by one would take the square of their number. */
  applyAll(namespace: string, { resources, secrets }: Pick<OddNamespace, 'resources' | 'secrets'>): void {
    for (const [name, key] of Object.entries(secrets)) this.secret(`${namespace}/${name}`, { key });
    const made = resources.map(({ kind, name, spec }) => {
      const creationTimestamp = new Date(++this.#serial * 1000).toISOString();
      return {
        kind,
        spec,
        metadata: { name, namespace, uid: `uid-${this.#serial}`, generation: 1, creationTimestamp },
      };
    });
    const { flows, outputs } = this.namespace(namespace);
    this.namespace(namespace, {
      flows: [
        ...flows,
        ...made.flatMap((each) => (each.kind === 'Flow' ? [{ ...each, kind: each.kind }] : [])),
      ],
      outputs: [
        ...outputs,
        ...made.flatMap((each) => (each.kind === 'Output' ? [{ ...each, kind: each.kind }] : [])),
      ],
    });
  }

  secret(path: string, values: Record<string, string | Buffer> | undefined): void {
    const [namespace = '', name = ''] = path.split('/');
    const secrets = new Map(this.namespace(namespace).secrets);
    if (values)
      secrets.set(name, new Map(Object.entries(values).map(([key, value]) => [key, Buffer.from(value)])));
    else secrets.delete(name);
    this.namespace(namespace, { secrets });
  }

  /** A Flow `app` with an Output `sink`, settled. */
  tenant(namespace: string): void {
    this.apply('Output', `${namespace}/sink`, endpoint(namespace));
    this.apply('Flow', `${namespace}/app`, stamped(`${namespace}-v1`));
    this.settle();
  }

  plan(planner = this.#memos.plan): Plan {
    const snapshot = this.snapshot();
    if (this.#book.environment !== this.image) this.#book.open(this.image, this.store);
    const { imageChanged } = this.#book;
    const [settings] = allSettings(snapshot);
    assert(settings);
    const input = {
      settings,
      snapshot,
      store: this.store,
      imageChanged,
      closedShards: this.closedShards,
      mayBeRunning: (id: string) => this.observed.flows.has(id),
    };
    const planned = planner.plan({
      ...input,
      verdictFor: this.#book.verdictFor,
      arrivals: this.#book.arrivals,
    });
    // A tenant's failure would otherwise hide a bug from every test.
    if (!this.#options.planTenant) assert.deepEqual(planned.failures, []);
    return planned;
  }

  /** One pass of the controller. */
  pass(): Plan {
    const planned = this.plan();
    if (planned.writes.length > 0) this.store = storeOf(withWrites(this.store, planned.writes), this.store);
    this.#storedVerdicts = this.#book.recordAfter(planned, this.store) ?? this.#storedVerdicts;
    this.#book.noteStored(this.#storedVerdicts);
    const before = new Map(this.statuses);
    this.statuses.clear();
    for (const assessment of [...this.assess(planned).lists.values()].flat()) {
      const { kind, namespace, name } = assessment.source;
      const key = `${kind} ${namespace}/${name}`;
      this.statuses.set(key, statusOf(assessment, before.get(key), new Date(0)));
    }
    return planned;
  }

  assess(planned: Plan, memo = this.#memos.status): Assessed {
    const snapshot = this.snapshot();
    const outcome = { plan: planned, store: this.store, observed: this.observed, problems: [] };
    const assessed = assess({ ...outcome, snapshot, loggings: allSettings(snapshot) }, memo);
    assert.deepEqual(memo.failures, []);
    return assessed;
  }

  verdictOn({ config }: Piece): Verdict {
    const refused = new RegExp(`${refusedText}(?!-on-)|${refusedText}-on-${this.image}`).test(config);
    return refused ? { outcome: 'failed', message: 'no such thing' } : { outcome: 'passed' };
  }

  check(piece: Piece): void {
    this.checked.push(piece.config);
    this.#book.record(piece.hash, this.verdictOn(piece));
  }

  settle(): Plan {
    for (let passes = 0; passes < 10_000; passes++) {
      const planned = this.pass();
      const isResting = (planned.resumeInMs ?? Infinity) > 1000;
      if (isResting && planned.checks.length + planned.writes.length === 0) return planned;
      for (const { piece } of planned.checks) this.check(piece);
    }
    throw new Error('The plan does not converge.');
  }

  /** Keeps only what the API server would. */
  restart(): void {
    this.store = storeOf(
      this.store.shards.map((shard) => decode<Shard>(encode(shard), ['fragments']).value ?? emptyShard),
    );
    this.#memos = { plan: new Planner(this.#options), status: new AssessmentMemo() };
    this.#book = new VerdictBook();
    this.#book.noteStored(
      this.#storedVerdicts && decode<StoredVerdicts>(encode(this.#storedVerdicts), ['verdicts']).value,
    );
  }

  /** One worker says that it runs every stored pipeline, with `change` applied to each report. */
  report(change: (report: FlowReport, pipeline: Pipeline) => FlowReport = (report) => report): void {
    const flows = [...this.store.entries].map(([id, { pipeline }]): [string, FlowReport[]] => {
      const slots = pipeline.outputs.map((slot) => [
        slot.id,
        { state: slot.stage ? 'ok' : 'held', piece: slot.stage?.piece.hash },
      ]);
      const state = pipeline.filters ? 'running' : 'holding';
      return [id, [change({ hash: pipeline.hash, state, outputs: Object.fromEntries(slots) }, pipeline)]];
    });
    this.observed = { workers: 1, flows: new Map(flows) };
    this.pass();
  }

  pipeline(path: string, kind = 'flow'): Pipeline | undefined {
    return this.store.entries.get(`${kind}:${path.replace('/', ':')}`)?.pipeline;
  }

  /** The text that runs for a Flow: its filters, then each Output's. What is held reads `held`. */
  running(path: string, kind = 'flow'): string[] {
    const pipeline = this.pipeline(path, kind);
    if (!pipeline?.filters) return pipeline ? ['held'] : [];
    return [pipeline.filters, ...pipeline.outputs.map(({ stage }) => stage)].map(
      (stage) => stage?.piece.config ?? 'held',
    );
  }

  status(kind: Kind | 'Logging', path = '/main'): LiveStatus & { readonly reasons: Record<string, string> } {
    const status = this.statuses.get(`${kind} ${path}`) ?? {};
    return {
      ...status,
      reasons: Object.fromEntries((status.conditions ?? []).map(({ type, reason }) => [type, reason])),
    };
  }

  snapshot(): Snapshot {
    return { loggings: [this.#logging], namespaces: this.#namespaces, partial: false };
  }
}

/** Each look at it takes a millisecond, so a round has the same number of steps on every machine. */
export function countingTimer(): Timer & { skip: (ms: number) => number } {
  let now = 0;
  return { ...noTimer, now: () => ++now, skip: (ms) => (now += ms) };
}
