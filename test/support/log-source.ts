import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { ForwardClient } from './forward-client.js';

export type LogRecord = Readonly<Record<string, unknown>>;

export interface PodIdentity {
  readonly namespace: string;
  readonly pod?: string;
  readonly container?: string;
  readonly host?: string;
  readonly labels?: Readonly<Record<string, string>>;
}

export interface Tally {
  /** Acknowledged, and not among the records. */
  readonly lost: number;
  readonly duplicated: number;
  /** From another namespace. */
  readonly foreign: number;
}

/** One container's log: records numbered from 1 in `seq`, with the metadata that Fluent Bit adds. */
export class LogSource {
  /** In each record as `source`. */
  readonly id = randomUUID();
  acknowledged = 0;
  readonly #client: Pick<ForwardClient, 'send'>;
  readonly #identity: Required<PodIdentity>;
  #numbered = 0;
  #flowing: { readonly stop: AbortController; readonly done: Promise<void> } | undefined;

  constructor(client: Pick<ForwardClient, 'send'>, identity: PodIdentity) {
    this.#client = client;
    this.#identity = { pod: 'app-0', container: 'app', host: 'node', labels: { app: 'app' }, ...identity };
  }

  /** Sends the next `count` records as one chunk, each with `fields`, and waits for the acknowledgement. */
  send(count = 1, fields: LogRecord = {}): Promise<void> {
    return this.sendEach(Array.from({ length: count }, () => fields));
  }

  async sendEach(allFields: readonly LogRecord[]): Promise<void> {
    const { namespace, pod, container, host, labels } = this.#identity;
    const kubernetes = { namespace_name: namespace, pod_name: pod, container_name: container, host, labels };
    const records = allFields.map((fields) => {
      const seq = ++this.#numbered;
      return { message: `line ${seq}`, source: this.id, seq, kubernetes, ...fields };
    });
    await this.#client.send(`kubernetes.var.log.containers.${pod}_${namespace}_${container}-0.log`, records);
    this.acknowledged += records.length;
  }

  /** Sends a record every `intervalMs` until `stop`, or until the client is closed. */
  start(intervalMs = 200): this {
    const stop = new AbortController();
    const flow = async (): Promise<void> => {
      while (!stop.signal.aborted) {
        await this.send();
        await delay(intervalMs);
      }
    };
    this.#flowing = { stop, done: flow().catch(() => undefined) };
    return this;
  }

  /** Resolves once the record under way has been acknowledged. */
  async stop(): Promise<void> {
    this.#flowing?.stop.abort();
    await this.#flowing?.done;
  }

  /** Compares what a destination received with what was acknowledged so far. */
  tally(received: readonly LogRecord[]): Tally {
    const numbers = received.filter(({ source }) => source === this.id).map(({ seq }) => Number(seq));
    const distinct = new Set(numbers);
    return {
      lost: this.acknowledged - [...distinct].filter((seq) => seq <= this.acknowledged).length,
      duplicated: numbers.length - distinct.size,
      foreign: received.filter((record) => namespaceOf(record) !== this.#identity.namespace).length,
    };
  }
}

export function namespaceOf(record: LogRecord): string | undefined {
  return (record['kubernetes'] as { namespace_name?: string } | undefined)?.namespace_name;
}
