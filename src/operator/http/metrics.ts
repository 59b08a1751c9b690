import { Readable } from 'node:stream';
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import { kinds, type ObjectAddress } from '../../kube/kinds.js';
import type { ResourceState } from '../status/status-writer.js';
import { resourceSeries } from './resource-series.js';

/** Read at each scrape, so that a series goes when its resource does. */
export interface OperatorState {
  /** False on a standby replica, which says nothing about resources. */
  readonly leader: boolean;
  readonly stuck: boolean;
  readonly pendingStatuses: number;
  readonly resources: readonly ResourceState[];
  readonly watches: readonly { readonly kind: string; readonly healthy: boolean }[];
}

const checkOutcomes = ['passed', 'failed', 'inconclusive'];

export class Metrics {
  readonly #registry = new Registry();
  readonly #registers = [this.#registry];

  readonly #checks = new Counter({
    name: 'bulkhead_checks_total',
    help: 'Pieces of config that were given to a check pod, by outcome: passed, failed or inconclusive.',
    labelNames: ['logging', 'outcome'],
    registers: this.#registers,
  });
  readonly #reconciles = new Histogram({
    name: 'bulkhead_reconcile_duration_seconds',
    help: 'How long one pass over a Logging takes, with its writes.',
    buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10, 60],
    registers: this.#registers,
  });
  readonly #watches = new Gauge({
    name: 'bulkhead_watch_healthy',
    help: 'Whether the watch of a kind is connected and has had its first full list.',
    labelNames: ['kind'],
    registers: this.#registers,
  });
  readonly #requests = new Counter({
    name: 'bulkhead_api_requests_total',
    help: 'Answers from the API server.',
    labelNames: ['method', 'resource', 'code'],
    registers: this.#registers,
  });
  readonly #edits = new Histogram({
    name: 'bulkhead_edit_to_live_seconds',
    help: 'From when the operator sees a valid edit until every Fluentd pod runs it, config check included.',
    labelNames: ['kind'],
    buckets: [0.5, 1, 2, 5, 10, 20, 60, 120, 300],
    registers: this.#registers,
  });
  readonly #leader = new Gauge({
    name: 'bulkhead_leader',
    help: '1 on the replica that acts, and 0 on a standby.',
    registers: this.#registers,
  });
  readonly #stuck = new Gauge({
    name: 'bulkhead_stuck',
    help: '1 when a pass has run for five minutes.',
    registers: this.#registers,
  });
  readonly #pending = new Gauge({
    name: 'bulkhead_pending_statuses',
    help: 'Resources whose status waits for its turn to be written.',
    registers: this.#registers,
  });

  constructor() {
    // By default the event loop is sampled every 10 ms, which is nearly all that an idle operator does.
    collectDefaultMetrics({ register: this.#registry, eventLoopMonitoringPrecision: 100 });
    for (const kind of ['Flow', 'ClusterFlow', 'Output', 'ClusterOutput']) this.#edits.zero({ kind });
  }

  get contentType(): string {
    return this.#registry.contentType;
  }

  countChecks(logging: string, outcome: string, pieces: number): void {
    this.#checks.inc({ logging, outcome }, pieces);
  }

  timeReconcile(seconds: number): void {
    this.#reconciles.observe(seconds);
  }

  timeEdit(kind: string, seconds: number): void {
    this.#edits.observe({ kind }, seconds);
  }

  countRequest(method: string, { kind, subresource }: ObjectAddress, code: number): void {
    const resource = [kinds[kind].plural, subresource?.split('/')[0]].filter(Boolean).join('/');
    this.#requests.inc({ method, resource, code });
  }

  async scrape(scraped: OperatorState): Promise<Readable> {
    const { leader, stuck, pendingStatuses, resources, watches } = scraped;
    const own = leader ? resources : [];
    this.#leader.set(Number(leader));
    this.#stuck.set(Number(stuck));
    this.#pending.set(pendingStatuses);
    this.#watches.reset();
    for (const { kind, healthy } of watches) this.#watches.set({ kind }, Number(healthy));
    // A counter that is born at 1 shows no increase.
    for (const { source } of own.filter(({ source }) => source.kind === 'Logging'))
      for (const outcome of checkOutcomes) this.countChecks(source.name, outcome, 0);
    const general = await this.#registry.metrics();
    function* page(): Generator<string> {
      yield `${general}\n`;
      yield* resourceSeries(own, Date.now());
    }
    return Readable.from(page(), { objectMode: false });
  }
}
