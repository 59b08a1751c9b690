import type { Condition, LoggingStatus, ResourceStatus } from '../../../src/api/resources.js';
import { waitFor } from '../wait-for.js';
import type { Address, Json, Kube, KubeObject } from './kube.js';

type Status = ResourceStatus & LoggingStatus;

export interface LoggingObject extends KubeObject {
  readonly spec: Json;
  readonly status?: Status;
}

export interface KubeEvent {
  readonly type: string;
  readonly reason: string;
  readonly message: string;
  readonly involvedObject: { readonly uid: string };
}

/** For waits that ask the API server: gentle on it, and long enough for a busy machine. */
export const apiPace = { intervalMs: 300, timeoutMs: 120_000 };

/** A Logging, Flow or Output, or one of their cluster-wide kinds, whether or not it exists yet. */
export class Resource {
  readonly address: Address;
  readonly #kube: Kube;
  readonly #defaults: Json;

  constructor(kube: Kube, address: Address, defaults: Json = {}) {
    this.address = address;
    this.#kube = kube;
    this.#defaults = defaults;
  }

  /** Replaces the whole spec. */
  apply(spec: Json = {}): Promise<LoggingObject> {
    return this.#kube.apply(this.address, { spec: { ...this.#defaults, ...spec } });
  }

  get(): Promise<LoggingObject> {
    return this.#kube.get(this.address);
  }

  async delete(): Promise<void> {
    await this.#kube.delete(this.address);
  }

  async status(): Promise<Status> {
    return (await this.get()).status ?? {};
  }

  async problems(): Promise<readonly string[]> {
    return (await this.status()).problems ?? [];
  }

  /** Waits for a status that is about the current spec, where the CRD can say so, and that passes `test`. */
  until(what: string, test: (status: Status) => unknown): Promise<Status> {
    const { kind, namespace = '', name } = this.address;
    const probe = async (): Promise<Status> => {
      const { metadata, status } = await this.get();
      const isCurrent = (status?.observedGeneration ?? metadata.generation) === metadata.generation;
      if (status && isCurrent && test(status)) return status;
      throw new Error(`generation ${metadata.generation} has the status ${JSON.stringify(status)}`);
    };
    return waitFor(`${what} on ${kind} ${namespace}/${name}`, probe, apiPace);
  }

  /** A busy API server's watches of two kinds can be seconds apart, so order holds only after this. */
  untilSeen(): Promise<Status> {
    return this.until('a status', () => true);
  }

  /** `state` is `True`, `False` or a reason. */
  untilCondition(type: string, state: string): Promise<Status> {
    return this.until(`${type}=${state}`, (status) => {
      const condition = conditionOf(status, type);
      return condition?.status === state || condition?.reason === state;
    });
  }

  untilReady(): Promise<Status> {
    return this.untilCondition('Ready', 'True');
  }

  untilProblem(pattern: RegExp): Promise<Status> {
    return this.until(`a problem like ${pattern}`, ({ problems }) =>
      problems?.some((problem) => pattern.test(problem)),
    );
  }

  /** But for a backlog from a crowd or a process's new start, which a busy machine brings about. */
  async warningEvents(): Promise<KubeEvent[]> {
    const { uid } = (await this.get()).metadata;
    const events = await this.#kube.list<KubeEvent>({ kind: 'Event', namespace: this.address.namespace });
    return events
      .filter(({ type, involvedObject }) => type === 'Warning' && involvedObject.uid === uid)
      .filter(({ message }) => !/behind.*: (Fluentd has restarted|Fluentd is short of)/.test(message));
  }

  untilEvent(reason: string): Promise<KubeEvent> {
    const probe = async (): Promise<KubeEvent | undefined> =>
      (await this.warningEvents()).find((event) => event.reason === reason);
    return waitFor(`a ${reason} event on ${this.address.kind} ${this.address.name}`, probe, apiPace);
  }
}

export function conditionOf(status: Status, type: string): Condition | undefined {
  return status.conditions?.find((condition) => condition.type === type);
}
