import type { KubeObject } from '../../api/objects/kube-object.js';
import type { Pod } from '../../api/objects/live-object.js';
import { messageOf } from '../../base/message-of.js';
import { unsupportedPrefix, type Verdict, verdictPrefix } from '../../formats/verdict.js';
import { pause } from '../../kube/back-off.js';
import { type KubeClient, tolerate } from '../../kube/client.js';
import type { CheckObjects } from '../../workloads/aggregator/check.js';
import { containerName } from '../../workloads/aggregator/names.js';
import { type Progress, progressOf } from './pod-progress.js';

/** Kept on the pod, so that an operator that has restarted can take the check over. */
export interface CheckOrder {
  /** A digest of how the pod is built. When the Logging asks for another, the pod is out of date. */
  readonly template: string;
  readonly hashes: readonly string[];
}

interface RunOptions {
  readonly client: KubeClient;
  readonly namespace: string;
  readonly name: string;
  readonly order: CheckOrder;
  readonly deadlineSeconds: number;
  readonly onVerdict: (hash: string, verdict: Verdict) => void;
  readonly onEnd: () => void;
}

export interface Interruption {
  readonly why: string;
  readonly unsupported?: boolean;
}

const orderAnnotation = 'logging.banzaicloud.io/check';

/** Time for a cluster autoscaler to notice the pod, and for the watch to show a new one. */
const patienceMs = 10_000;
/** The checker gives up on a piece sooner than this. Only the deadline bounds its start, which a busy node slows. */
const longestSilenceMs = 30_000;

export function orderOf({ metadata }: Pod): CheckOrder | undefined {
  const text = metadata.annotations?.[orderAnnotation];
  try {
    return text ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** One check pod, from its creation to its last verdict. */
export class CheckRun {
  readonly options: RunOptions;
  readonly outstanding: Set<string>;
  readonly began = Date.now();
  ended = false;
  /** Why it ended with pieces outstanding. */
  interruption: Interruption | undefined;
  /** When the checker's container was seen to have started. */
  started: number | undefined;
  #lastVerdict: number | undefined;
  #progress: Progress | undefined;
  #creating = false;
  readonly #stop = new AbortController();

  constructor(options: RunOptions) {
    this.options = options;
    this.outstanding = new Set(options.order.hashes);
  }

  /** Whether the pod and its Secret can be deleted with no risk of their being made afterwards. */
  get finished(): boolean {
    return this.ended && !this.#creating;
  }

  async create({ secret, pod, alternatives }: CheckObjects): Promise<void> {
    const { client, namespace } = this.options;
    this.#creating = true;
    try {
      await client.create({ kind: 'Secret', namespace }, secret);
      await this.#createPod(pod, alternatives);
    } catch (error) {
      this.end({
        why: `the pod could not be made: ${messageOf(error)}`,
      });
    }
    this.#creating = false;
  }

  observe(pod: Pod | undefined): void {
    if (this.ended || this.#creating) return;
    const age = Date.now() - this.began;
    if (!pod || pod.metadata.deletionTimestamp) {
      if (pod || this.#progress || age > patienceMs) this.end({ why: 'the pod was deleted' });
      return;
    }
    const progress = (this.#progress = progressOf(pod));
    if (progress.stage === 'started' && this.started === undefined) void this.#follow();
    const why = this.#overdue(progress, age);
    if (why) this.end({ why });
  }

  end(interruption?: Interruption): void {
    if (this.ended) return;
    this.ended = true;
    this.interruption = interruption;
    this.#stop.abort();
    this.options.onEnd();
  }

  /** Only the API server knows what a namespace's quotas and LimitRanges add up to. */
  async #createPod(pod: KubeObject, [next, ...rest]: readonly KubeObject[]): Promise<void> {
    const { client, namespace, order } = this.options;
    const annotations = { ...pod.metadata.annotations, [orderAnnotation]: JSON.stringify(order) };
    const made = client.create(
      { kind: 'Pod', namespace },
      { ...pod, metadata: { ...pod.metadata, annotations } },
    );
    if (!next) await made;
    else if (!(await made.catch(tolerate(403, 422)))) await this.#createPod(next, rest);
  }

  #overdue(progress: Progress, age: number): string | undefined {
    const { deadlineSeconds } = this.options;
    if (progress.stage === 'unstartable' || (progress.stage === 'unschedulable' && age > patienceMs))
      return progress.why;
    if (age > deadlineSeconds * 1000)
      return `the pod was not done within its deadline of ${deadlineSeconds} s`;
    const silent = Date.now() - (this.#lastVerdict ?? Date.now()) > longestSilenceMs;
    return silent ? `the checker gave no verdict for ${longestSilenceMs / 1000} s` : undefined;
  }

  /** A log that breaks off is read again from its start, until one has been read after the checker's end. */
  async #follow(): Promise<void> {
    const { client, namespace, name, deadlineSeconds } = this.options;
    const { signal } = this.#stop;
    const query = { container: containerName, follow: 'true' };
    this.started = Date.now();
    while (!signal.aborted) {
      const exit = this.#progress?.stage === 'started' ? this.#progress.why : undefined;
      try {
        const log = await client.lines(
          { kind: 'Pod', namespace, name, subresource: 'log' },
          { query, signal, timeoutMs: deadlineSeconds * 1000 },
        );
        for await (const line of log) this.#hear(line);
        if (exit) this.end({ why: exit });
      } catch (error) {
        if (exit && Date.now() - this.started > patienceMs)
          this.end({ why: `${exit}, and its log is unreadable: ${String(error)}` });
      }
      await pause(250, signal);
    }
  }

  #hear(line: string): void {
    if (line.startsWith(unsupportedPrefix))
      this.end({ why: line.slice(unsupportedPrefix.length), unsupported: true });
    if (this.ended || !line.startsWith(verdictPrefix)) return;
    const { hash, ...verdict }: Verdict & { readonly hash: string } = JSON.parse(
      line.slice(verdictPrefix.length),
    );
    if (!this.outstanding.delete(hash)) return;
    this.#lastVerdict = Date.now();
    this.options.onVerdict(hash, verdict);
    if (this.outstanding.size === 0) this.end();
  }
}
