import { join } from 'node:path';
import { Readable } from 'node:stream';
import type { Flow, ResourceStatus } from '../../src/api/resources.js';
import { messageOf } from '../../src/base/message-of.js';
import { dispatch } from '../../src/cli/dispatch.js';
import type { KubeClient } from '../../src/kube/client.js';
import type { ClusterChoice } from '../../src/kube/credentials.js';
import { type ApiKind, kinds, type ObjectAddress } from '../../src/kube/kinds.js';
import type { Pod } from '../../test/support/cluster/aggregator.js';
import { Metrics } from '../../test/support/cluster/metrics.js';
import type { KubeEvent } from '../../test/support/cluster/resource.js';
import { freePort } from '../../test/support/free-port.js';
import type { LogRecord } from '../../test/support/log-source.js';
import { Child } from './child.js';
import { relay, relayPod, relayService } from './relay-objects.js';
import { until, untilGone } from './until.js';
import { resourceNames, type Teams, type Venue } from './venue.js';

export interface Names {
  /** Of the Logging, its loggingRef and its control namespace. */
  readonly name: string;
  readonly teams: Teams;
}

export interface LoggingExtras {
  readonly fluentd?: object;
  readonly [field: string]: unknown;
}

/** Long enough to pull the image. */
const startMs = 600_000;

/** A Logging and namespaces of the demo's own. Everything goes through the API server. */
export class ClusterVenue implements Venue, Names {
  readonly name: string;
  readonly teams: Teams;
  /** The Logging watches the namespaces that have its name under this label. */
  readonly label = 'demo.bulkhead/logging';
  operatorUrl = '';
  readonly #created: ObjectAddress[] = [];
  readonly #closed = new AbortController();
  #operator: Child | undefined;
  /** The API server of another machine could not reach an operator on this one, so the command is told its URL. */
  #operatorFlags: readonly string[] = [];
  readonly #clusterFlags: readonly string[];

  constructor(
    readonly client: KubeClient,
    { name, teams }: Names,
    { kubeconfig, context }: ClusterChoice,
  ) {
    this.#clusterFlags = [
      ...(kubeconfig ? [`--kubeconfig=${kubeconfig}`] : []),
      ...(context ? [`--context=${context}`] : []),
    ];
    this.name = name;
    this.teams = teams;
  }

  get operatorLog(): string {
    return this.#operator?.log ?? '';
  }

  get exists(): boolean {
    return this.#created.some(({ kind }) => kind === 'Logging');
  }

  /** Fails on a name that is taken, so that `remove` never meets an object of someone else's. */
  async create(signal: AbortSignal, extras: LoggingExtras = {}): Promise<void> {
    const { name } = this;
    const labels = { [this.label]: name };
    for (const namespace of [name, ...this.teams])
      await this.#create({ kind: 'Namespace', name: namespace }, { metadata: { name: namespace, labels } });
    const fluentd = {
      disablePvc: true,
      metrics: {},
      resources: { requests: { cpu: '50m', memory: '100M' } },
      ...extras.fluentd,
    };
    const scope = {
      loggingRef: name,
      controlNamespace: name,
      watchNamespaceSelector: { matchLabels: labels },
    };
    const spec = { ...scope, skipInvalidResources: true, ...extras, fluentd };
    await this.#create({ kind: 'Logging', name }, { metadata: { name }, spec });

    const account: ObjectAddress = { kind: 'ServiceAccount', namespace: name, name: 'default' };
    await until('the default ServiceAccount', () => this.client.get<object>(account), signal);
    await this.client.create({ kind: 'Service', namespace: name }, typed('Service', relayService));
    await this.client.create({ kind: 'Pod', namespace: name }, typed('Pod', relayPod(`${name}-fluentd`)));
  }

  /** On this machine, and for the demo's Logging alone. */
  async startOperator(build: string, signal: AbortSignal): Promise<void> {
    const [address, forTenants] = [`127.0.0.1:${await freePort()}`, `127.0.0.1:${await freePort()}`];
    this.#operatorFlags = [`--operator=http://${forTenants}`];
    const operator = new Child(process.execPath, [
      join(build, 'dist/main.js'),
      'run',
      `--metrics-addr=${address}`,
      `--watch-logging-name=${this.name}`,
      `--tenant-addr=${forTenants}`,
      ...this.#clusterFlags,
    ]);
    this.#operator = operator;
    this.operatorUrl = `http://${address}`;
    const isReady = async (): Promise<boolean> => (await fetch(`${this.operatorUrl}/readyz`)).ok;
    await until(
      'the operator to read the cluster',
      async () => !operator.isRunning || isReady(),
      signal,
      60_000,
    );
    if (!operator.isRunning) throw new Error('The operator ended as it started.');
  }

  async untilReady(signal: AbortSignal): Promise<void> {
    for (const name of [relay.name, this.#fluentdPod]) {
      const isReady = async (): Promise<boolean> => {
        const { conditions = [] } = (await this.#pod(name)).status;
        return conditions.some(({ type, status }) => type === 'Ready' && status === 'True');
      };
      await until(`pod ${this.name}/${name} to be ready`, isReady, signal, startMs);
    }
  }

  /** Ends what runs on this machine, and leaves the cluster as it is. */
  async close(): Promise<void> {
    this.#closed.abort();
    await this.#operator?.stop();
  }

  /** Deletes what `create` made, and waits until it is gone. */
  async remove(): Promise<void> {
    await this.close();
    for (const address of this.#created.toReversed()) await this.client.delete(address);
    for (const address of this.#created) await untilGone(this.client, address);
  }

  destination(team: string): string {
    return `http://${relay.name}.${this.name}.svc:${relay.port}/store/${team}`;
  }

  async apply(kind: keyof typeof resourceNames, namespace: string, spec: object): Promise<void> {
    const metadata = { namespace, name: resourceNames[kind] };
    const body = typed(kind, { metadata, spec: { loggingRef: this.name, ...spec } });
    await this.client.apply({ kind, ...metadata }, body);
  }

  async status(namespace: string): Promise<ResourceStatus | undefined> {
    const { metadata, status } = await this.client.get<Flow>({
      kind: 'Flow',
      namespace,
      name: resourceNames.Flow,
    });
    return (status?.observedGeneration ?? metadata.generation) === metadata.generation ? status : undefined;
  }

  async send(tag: string, records: readonly unknown[]): Promise<void> {
    const attempt = (): Promise<object> => this.client.mergePatch(this.#relay('send'), { tag, records });
    await until('Fluentd to take a record', attempt, this.#closed.signal);
  }

  received(team: string): Promise<LogRecord[]> {
    return this.client.get(this.#relay(`store/${team}`));
  }

  async fluentdLog(): Promise<string> {
    const address: ObjectAddress = {
      kind: 'Pod',
      namespace: this.name,
      name: this.#fluentdPod,
      subresource: 'log',
    };
    const lines = [];
    for await (const line of await this.client.lines(address, { query: { container: 'fluentd' } }))
      lines.push(line);
    return lines.join('\n');
  }

  async incarnation(): Promise<string> {
    const { metadata, status } = await this.#pod(this.#fluentdPod);
    return `${metadata.uid} ${status.containerStatuses?.map(({ restartCount }) => restartCount).join()}`;
  }

  async events(namespace: string): Promise<string[]> {
    const events = await this.client.list<KubeEvent>('Event', namespace);
    return events.map(({ reason }) => reason);
  }

  async command(team: string, args: readonly string[]): Promise<string> {
    const printed = { out: '', err: '' };
    const status = await dispatch(
      [...args, `--namespace=${team}`, ...this.#clusterFlags, ...this.#operatorFlags],
      {
        stdin: () => Readable.from([]),
        out: (text) => (printed.out += text),
        err: (text) => (printed.err += text),
        colour: false,
        closed: AbortSignal.any([this.#closed.signal, AbortSignal.timeout(60_000)]),
        env: {},
      },
    );
    if (status !== 0) throw new Error(printed.err);
    return printed.out;
  }

  metrics(): Promise<Metrics> | undefined {
    if (!this.#operator) return undefined;
    return fetch(`${this.operatorUrl}/metrics`).then(async (response) => new Metrics(await response.text()));
  }

  /** What someone needs to see when the story did not go as it should. */
  async diagnostics(): Promise<string> {
    const warnings = async (): Promise<string> =>
      (await this.client.list<KubeEvent>('Event', this.name))
        .flatMap(({ type, reason, message }) => (type === 'Warning' ? [`${reason}: ${message}`] : []))
        .join('\n');
    const logging = this.client.get<{ status?: object }>({ kind: 'Logging', name: this.name });
    const sections = {
      "The Logging's status": logging.then(({ status }) => JSON.stringify(status ?? {})),
      [`Warnings in namespace ${this.name}`]: warnings(),
      "The operator's log": Promise.resolve(this.#operator?.lastLines ?? ''),
      "Fluentd's log": this.fluentdLog(),
    };
    const texts = Object.entries(sections).map(
      async ([title, text]) => `\n${title}:\n${(await text.catch(messageOf)).slice(-4000)}`,
    );
    return (await Promise.all(texts)).join('\n');
  }

  get #fluentdPod(): string {
    return `${this.name}-fluentd-0`;
  }

  #pod(name: string): Promise<Pod> {
    return this.client.get({ kind: 'Pod', namespace: this.name, name });
  }

  #relay(path: string): ObjectAddress {
    return {
      kind: 'Pod',
      namespace: this.name,
      name: `${relay.name}:${relay.port}`,
      subresource: `proxy/${path}`,
    };
  }

  async #create(address: ObjectAddress, body: object): Promise<void> {
    await this.client.create(address, typed(address.kind, body));
    this.#created.push(address);
  }
}

function typed(kind: ApiKind, body: object): object {
  return { apiVersion: kinds[kind].apiVersion, kind, ...body };
}
