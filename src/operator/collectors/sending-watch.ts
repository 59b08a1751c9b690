import type { Pod } from '../../api/objects/live-object.js';
import { sortedBy } from '../../base/order.js';
import { whyNotSending } from '../../core/status/collector-log.js';
import type { KubeClient } from '../../kube/client.js';
import { collectorContainer } from '../../workloads/collectors/agent.js';

export const lookEveryMs = 15_000;
const podsInLook = 10;
/** Longer than a replica takes to be replaced. */
const failingAfterMs = 40_000;
/** A collector that cannot send says so at least every 15 s. */
const recent = { container: collectorContainer, sinceSeconds: '20', tailLines: '50', limitBytes: '32768' };

interface SendingFailure {
  readonly pod: string;
  readonly cause: string;
  readonly since: number;
}

/** Reads the logs of one DaemonSet's collectors, a few in each look, and stays with those that cannot send. */
export class SendingWatch {
  readonly #client: KubeClient;
  /** By the pod's name. */
  #failing = new Map<string, SendingFailure>();
  #lastName = '';
  #lookedAt = 0;

  constructor(client: KubeClient) {
    this.#client = client;
  }

  /** One that has gone on for long enough. */
  get failure(): SendingFailure | undefined {
    return [...this.#failing.values()].find(({ since }) => this.#lookedAt - since >= failingAfterMs);
  }

  async look(pods: readonly Pod[]): Promise<void> {
    const byName = sortedBy(pods, ({ metadata }) => metadata.name);
    const suspects = byName.filter(({ metadata }) => this.#failing.has(metadata.name)).slice(0, podsInLook);
    if (suspects.length === 0) this.#failing.clear();
    if (Date.now() - this.#lookedAt < lookEveryMs) return;
    const due = [...byName.filter(({ metadata }) => metadata.name > this.#lastName), ...byName];
    const chosen = [...new Set([...suspects, ...due])].slice(0, podsInLook);
    const now = Date.now();
    const failures = await Promise.all(chosen.map((pod) => this.#failureOf(pod, now)));
    this.#failing = new Map(failures.flatMap((failure) => (failure ? [[failure.pod, failure]] : [])));
    this.#lastName = chosen.at(-1)?.metadata.name ?? '';
    this.#lookedAt = now;
  }

  /** A log that cannot be read changes nothing. */
  async #failureOf({ metadata: { namespace, name } }: Pod, now: number): Promise<SendingFailure | undefined> {
    const before = this.#failing.get(name);
    const lines: string[] = [];
    try {
      const address = { kind: 'Pod', namespace, name, subresource: 'log' } as const;
      for await (const line of await this.#client.lines(address, { query: recent, timeoutMs: 5000 }))
        lines.push(line);
    } catch {
      return before;
    }
    const cause = whyNotSending(lines);
    return cause === undefined ? undefined : (before ?? { pod: name, cause, since: now });
  }
}
