import { isDeepStrictEqual } from 'node:util';
import type { Pod } from '../../api/objects/live-object.js';
import { sortedBy } from '../../base/order.js';
import type { Problem } from '../../base/problems/problem.js';
import { VersionedMap } from '../../base/versioned-map.js';
import type { Observed } from '../../core/status/assessment.js';
import { stillFailing } from '../../core/status/still-failing.js';
import type { FlowReport } from '../../formats/report.js';
import { type PollerOptions, WorkerPoller } from './worker-poller.js';
import { readyWorkers } from './worker-request.js';

/** What the workers of one aggregator's ready pods say, put together. */
export class Reports {
  readonly #options: PollerOptions;
  readonly #pollers = new Map<string, WorkerPoller>();
  #flows = new VersionedMap<string, readonly FlowReport[]>();

  constructor(options: PollerOptions) {
    this.#options = options;
  }

  /** Whether some worker has not been heard from, nor given up on. What is observed is about to change. */
  get awaited(): boolean {
    return this.#inState('new').length > 0;
  }

  get observed(): Observed {
    const workers = this.#inState('reporting').length;
    const missing = this.#pollers.size - workers - this.#inState('new').length;
    return { workers: missing > 0 ? 0 : workers, flows: this.#flows };
  }

  problems(): Problem[] {
    const [silent] = this.#inState('silent');
    if (!silent) return [];
    const { pod, port, meshed } = silent.worker;
    const hint = meshed
      ? `. The pod is in an Istio mesh: put the operator in it too, or exempt port ${port} from mutual TLS.`
      : '';
    const message = `Pod ${pod} does not report, so the state of Flows and Outputs is unknown: ${silent.lastError}${hint}`;
    return [{ reason: 'AggregatorUnavailable', path: ['spec', 'fluentd'], message }];
  }

  follow(pods: readonly Pod[]): void {
    const wanted = new Map(
      pods.flatMap((pod) =>
        readyWorkers(pod).map((worker) => [`${pod.metadata.uid} ${worker.ip} ${worker.port}`, worker]),
      ),
    );
    for (const [key, poller] of this.#pollers) {
      if (wanted.has(key)) continue;
      poller.stop();
      this.#pollers.delete(key);
      this.#merge();
    }
    const onChange = (ids?: readonly string[]): void => {
      this.#merge(ids);
      this.#options.onChange();
    };
    for (const [key, worker] of wanted) {
      if (!this.#pollers.has(key))
        this.#pollers.set(key, new WorkerPoller(worker, { ...this.#options, onChange }));
    }
  }

  #inState(state: WorkerPoller['state']): WorkerPoller[] {
    return [...this.#pollers.values()].filter((poller) => poller.state === state);
  }

  #merge(ids?: readonly string[]): void {
    const reporting = sortedBy(this.#inState('reporting'), ({ worker }) => `${worker.pod} ${worker.port}`);
    // While the aggregator is away its last word stands, so that a restart clears no problem.
    if (reporting.length === 0) return;
    const all = (): Set<string> =>
      new Set([...this.#flows.keys(), ...reporting.flatMap(({ flows }) => [...flows.keys()])]);
    this.#flows = this.#flows.with(
      [...(ids ?? all())].map((id) => {
        const before = this.#flows.get(id) ?? [];
        const reports = reporting.flatMap(({ flows }) => flows.get(id) ?? []);
        const now = reports.map((report) => stillFailing(report, before));
        // A full report, as after a dropped connection, is news only where it differs.
        return [id, isDeepStrictEqual(now, before) ? this.#flows.get(id) : now[0] && now];
      }),
    );
  }
}
