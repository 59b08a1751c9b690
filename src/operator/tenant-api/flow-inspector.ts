import type { Secret } from '../../api/objects/live-object.js';
import type { Flow } from '../../api/resources.js';
import { Memo } from '../../base/memo.js';
import { sumCounts } from '../../core/inspection/sum-counts.js';
import { allSettings, covers, type Settings } from '../../core/model/settings.js';
import type { Snapshot } from '../../core/model/snapshot.js';
import { whyUnwatched } from '../../core/status/unwatched.js';
import { idOf } from '../../formats/ids.js';
import type { FlowCounts, FlowRecords, PodCounts, PodRecords } from '../../formats/inspection.js';
import { tokenKey, tokenName } from '../../workloads/aggregator/names.js';
import { Children } from '../common/children.js';
import type { ClusterAccess } from '../common/owned-objects.js';
import { askWorker, readyWorkers, type Worker, type WorkerRequest } from '../reports/worker-request.js';
import { refuse } from './refused.js';

type Question = Pick<WorkerRequest, 'resource' | 'query'>;

const timeoutMs = 5000;

/** Asks a Flow's Fluentd pods about it. It needs no controller, so a standby can do that too. */
export class FlowInspector {
  readonly #cluster: ClusterAccess;
  readonly #inCluster: boolean;
  /** By the cached Secret. */
  readonly #tokens = new Memo<{ value?: string }>();
  /** The cached pods whose address is out of reach. */
  readonly #unreachable = new WeakSet<object>();

  constructor(cluster: ClusterAccess, inCluster: boolean) {
    this.#cluster = cluster;
    this.#inCluster = inCluster;
  }

  async counts(snapshot: Snapshot, flow: Flow): Promise<FlowCounts> {
    return sumCounts(await this.#ask<PodCounts>(snapshot, flow, { resource: 'counts', query: {} }));
  }

  async records(snapshot: Snapshot, flow: Flow, watcher: string, rejected: boolean): Promise<FlowRecords> {
    const query = { watcher, rejected: String(rejected) };
    const answers = await this.#ask<PodRecords>(snapshot, flow, { resource: 'records', query });
    if (answers.some((answer) => answer?.refused))
      refuse(409, 'Four others watch records of this namespace already. Try again in 10 seconds.');
    return {
      samples: answers.flatMap((answer) => answer?.samples ?? []),
      skipped: answers.reduce((sum, answer) => sum + (answer?.skipped ?? 0), 0),
      complete: answers.length > 0 && answers.every((answer) => answer !== undefined),
    };
  }

  /** Gives `undefined` for each pod or worker that has no answer. */
  async #ask<T>(snapshot: Snapshot, flow: Flow, { resource, query }: Question): Promise<(T | undefined)[]> {
    const { namespace = '', name } = flow.metadata;
    const home = snapshot.namespaces.get(namespace);
    const loggings = allSettings(snapshot).filter((settings) => home && covers(settings, flow, home));
    if (loggings.length === 0) refuse(409, whyUnwatched(flow));
    const question = { resource, query: { ...query, flow: idOf({ kind: 'Flow', namespace, name }) } };
    return (await Promise.all(loggings.map((settings) => this.#askLogging<T>(settings, question)))).flat();
  }

  async #askLogging<T>(settings: Settings, question: Question): Promise<(T | undefined)[]> {
    const { source: logging, spec } = settings;
    const { pods } = new Children({ ...this.#cluster, logging, namespace: spec.controlNamespace });
    const request = { ...question, token: await this.#tokenOf(settings), timeoutMs };
    const answers = pods.flatMap((pod) => {
      const workers = readyWorkers(pod);
      return workers.length > 0
        ? workers.map((worker) => this.#askWorker<T>(pod, worker, request))
        : [Promise.resolve(undefined)];
    });
    return Promise.all(answers);
  }

  async #askWorker<T>(pod: object, worker: Worker, request: WorkerRequest): Promise<T | undefined> {
    const { client } = this.#cluster;
    const tryDirect = this.#inCluster && !this.#unreachable.has(pod);
    const direct =
      tryDirect && (await askWorker<T>(client, worker, 'direct', request).catch(() => undefined));
    if (direct) return direct;
    const proxied = await askWorker<T>(client, worker, 'proxy', request).catch(() => undefined);
    if (proxied) this.#unreachable.add(pod);
    return proxied;
  }

  async #tokenOf({ source, spec }: Settings): Promise<string> {
    const address = { kind: 'Secret', namespace: spec.controlNamespace, name: tokenName(source) } as const;
    const cached = this.#cluster.caches.children.Secret.get(address.namespace, address.name);
    if (!cached) return '';
    const token = this.#tokens.get(cached, [], () => ({}));
    token.value ??= atob((await this.#cluster.client.get<Secret>(address)).data?.[tokenKey] ?? '');
    return token.value;
  }
}
