import { messageOf } from '../../base/message-of.js';
import { sharing } from '../../base/sharing.js';
import type { FlowReport, Report } from '../../formats/report.js';
import { backOffMs, pause } from '../../kube/back-off.js';
import type { KubeClient } from '../../kube/client.js';
import { askWorker, type Worker, type WorkerPath } from './worker-request.js';

export interface PollerOptions {
  readonly client: KubeClient;
  /** Outside the cluster, a pod's address may be some other machine's. */
  readonly inCluster: boolean;
  readonly token: () => string;
  /** The pipelines that the worker has said something new about. None is given when its state has changed. */
  readonly onChange: (ids?: readonly string[]) => void;
}

const waitSeconds = 25;
const answerMs = 4000;
const failuresUntilSilent = 5;

/** Follows one worker's reports with long polls. */
export class WorkerPoller {
  state: 'new' | 'reporting' | 'interrupted' | 'silent' = 'new';
  lastError = '';
  readonly flows = new Map<string, FlowReport>();
  readonly #stop = new AbortController();
  #position: Pick<Report, 'epoch' | 'cursor'> | undefined;

  constructor(
    readonly worker: Worker,
    readonly options: PollerOptions,
  ) {
    void this.#run();
  }

  stop(): void {
    this.#stop.abort();
  }

  async #run(): Promise<void> {
    const { signal } = this.#stop;
    let failures = 0;
    while (!signal.aborted) {
      try {
        const path = await this.#connect();
        failures = 0;
        while (!signal.aborted) this.#take(await this.#poll(path));
      } catch (error) {
        if (signal.aborted) return;
        // A dropped connection is no news until the next one fails too.
        if (++failures === 1) continue;
        if (this.state !== 'silent') this.lastError = messageOf(error);
        this.#become(failures < failuresUntilSilent ? 'interrupted' : 'silent');
        await pause(backOffMs(failures, 5000), signal);
      }
    }
  }

  /** Fetches a full report, and returns the path that the following polls keep to. */
  async #connect(): Promise<WorkerPath> {
    this.#position = undefined;
    const direct = this.options.inCluster ? await this.#poll('direct').catch(() => undefined) : undefined;
    this.#take(direct ?? (await this.#poll('proxy')));
    return direct ? 'direct' : 'proxy';
  }

  #poll(path: WorkerPath): Promise<Report> {
    const { client, token } = this.options;
    const position = this.#position;
    const query: Record<string, string> = position
      ? { epoch: position.epoch, cursor: String(position.cursor), wait: String(waitSeconds) }
      : {};
    const timeoutMs = answerMs + (position ? waitSeconds * 1000 : 0);
    const request = {
      resource: 'report',
      query,
      token: token(),
      timeoutMs,
      signal: this.#stop.signal,
    } as const;
    return askWorker(client, this.worker, path, request);
  }

  #take({ version, epoch, cursor, full, flows }: Report): void {
    if (this.#stop.signal.aborted) return;
    if (version !== 1) throw new Error('the report has a format that this operator does not know');
    this.#position = { epoch, cursor };
    for (const id of full ? this.flows.keys() : []) if (!Object.hasOwn(flows, id)) this.flows.delete(id);
    for (const [id, report] of Object.entries(flows)) {
      if (report) this.flows.set(id, sharing(report, this.flows.get(id)));
      else this.flows.delete(id);
    }
    this.state = 'reporting';
    const ids = Object.keys(flows);
    if (full || ids.length > 0) this.options.onChange(full ? undefined : ids);
  }

  #become(state: WorkerPoller['state']): void {
    if (this.state === state) return;
    this.state = state;
    this.options.onChange();
  }
}
