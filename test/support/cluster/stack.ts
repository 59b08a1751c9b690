import { randomBytes } from 'node:crypto';
import { ForwardClient } from '../forward-client.js';
import { HttpSink } from '../http-sink.js';
import { Aggregator } from './aggregator.js';
import { CheckHistory } from './check-history.js';
import { type Environment, nodeAddress } from './environment.js';
import type { Json, Kube } from './kube.js';
import { permitWrites } from './operator-role.js';
import { Operator, type OperatorOptions } from './operator.js';
import { Resource } from './resource.js';
import { Tenant } from './tenant.js';

/** A Logging watches the namespaces that have its name under this label. */
export const stackLabel = 'test.bulkhead/logging';

/** The default request is half a core, which would leave room for three aggregators on a small node. */
export const smallFluentd = { resources: { requests: { cpu: '50m', memory: '100M' } } };

export function uniqueName(label: string): string {
  return `${label}-${randomBytes(2).toString('hex')}`;
}

/** A Logging with an operator, a control namespace, a loggingRef and a destination, all of its own. */
export class Stack {
  /** Of the Logging, its loggingRef and its control namespace. */
  readonly name: string;
  readonly kube: Kube;
  readonly operator: Operator;
  readonly aggregator: Aggregator;
  /** Applying a spec keeps the settings that set this stack apart from others. */
  readonly logging: Resource;
  /** The control namespace. */
  readonly admin: Tenant;
  readonly checks = new CheckHistory();
  readonly namespaces = new Set<string>();
  #sink: HttpSink | undefined;
  #input: ForwardClient | undefined;

  constructor(environment: Environment, name: string, spec: Json = {}, operator: OperatorOptions = {}) {
    this.name = name;
    this.kube = environment.kube;
    this.operator = new Operator(environment, { logging: name, ...operator });
    this.aggregator = new Aggregator(this.kube, name, name);
    this.admin = new Tenant(this, name);
    this.logging = new Resource(
      this.kube,
      { kind: 'Logging', name },
      {
        loggingRef: name,
        controlNamespace: name,
        watchNamespaceSelector: { matchLabels: { [stackLabel]: name } },
        skipInvalidResources: true,
        fluentd: smallFluentd,
        ...spec,
      },
    );
  }

  get sink(): HttpSink {
    if (!this.#sink) throw new Error('The stack has not been created.');
    return this.#sink;
  }

  /** Sends to the aggregator's Service. */
  get input(): ForwardClient {
    if (!this.#input) throw new Error('The stack is not connected to its aggregator.');
    return this.#input;
  }

  /** Everything, up to a Logging that is ready. */
  async start(): Promise<void> {
    await this.create();
    await this.operator.start();
    await this.connect();
  }

  /** The namespace, the Logging and the sink. No operator runs yet. */
  async create(sinkPort?: number): Promise<void> {
    this.#sink = await HttpSink.start(nodeAddress, sinkPort);
    await this.#applyNamespace(this.name, {});
    await permitWrites(this.kube, this.name);
    await this.checks.follow(this.kube, this.name);
    await this.logging.apply();
  }

  /** Waits for the aggregator, and points `input` at its present Service. */
  async connect(): Promise<void> {
    await this.logging.untilReady();
    this.#input?.close();
    this.#input = new ForwardClient({ host: await this.aggregator.clusterIP(), port: 24240 });
  }

  /** Makes the namespace `<stack>-<label>`, or sets its labels. */
  tenant(label: string, labels: Json = {}): Promise<Tenant> {
    return this.tenantNamed(`${this.name}-${label}`, labels);
  }

  async tenantNamed(namespace: string, labels: Json = {}): Promise<Tenant> {
    await this.#applyNamespace(namespace, labels);
    return new Tenant(this, namespace);
  }

  /** Ends what runs in and below this process, and leaves the cluster as it is. */
  async close(): Promise<void> {
    this.checks.stop();
    this.#input?.close();
    await Promise.all([this.operator.stop(), this.#sink?.down()]);
  }

  async remove(): Promise<void> {
    await this.close();
    await this.logging.delete();
    await Promise.all([...this.namespaces].map((name) => this.kube.delete({ kind: 'Namespace', name })));
  }

  async #applyNamespace(name: string, labels: Json): Promise<void> {
    this.namespaces.add(name);
    await this.kube.apply(
      { kind: 'Namespace', name },
      { metadata: { labels: { [stackLabel]: this.name, ...labels } } },
    );
  }
}
