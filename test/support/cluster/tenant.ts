import type { ForwardClient } from '../forward-client.js';
import type { HttpSink } from '../http-sink.js';
import { type LogRecord, LogSource, type PodIdentity, type Tally } from '../log-source.js';
import { waitFor } from '../wait-for.js';
import type { Json, Kind, Kube } from './kube.js';
import { apiPace, Resource } from './resource.js';
import { httpOutput, stamp } from './specs.js';

interface TenantContext {
  readonly kube: Kube;
  readonly sink: HttpSink;
  /** Also the loggingRef. */
  readonly name: string;
  readonly input: ForwardClient;
}

/** A namespace and what is in it. Unless a test names others, its Flow is `app` and its Output `sink`. */
export class Tenant {
  readonly namespace: string;
  readonly #stack: TenantContext;

  constructor(stack: TenantContext, namespace: string) {
    this.#stack = stack;
    this.namespace = namespace;
  }

  flow(name = 'app'): Resource {
    return this.#resource('Flow', name);
  }

  output(name = 'sink'): Resource {
    return this.#resource('Output', name);
  }

  clusterFlow(name: string): Resource {
    return this.#resource('ClusterFlow', name);
  }

  clusterOutput(name: string): Resource {
    return this.#resource('ClusterOutput', name);
  }

  /** The path on the sink that stands for one of this tenant's destinations. */
  path(destination = 'sink'): string {
    return `/${this.namespace}/${destination}`;
  }

  /** The spec of an Output that delivers to `destination`. */
  outputTo(destination = 'sink', fields: Json = {}, buffer: Json = {}): Json {
    return httpOutput(this.#stack.sink.url(this.path(destination)), fields, buffer);
  }

  async applyOutput(name = 'sink'): Promise<void> {
    await this.output(name).apply(this.outputTo(name));
  }

  /** Applies the Flow `app`, which stamps its records with `version`. */
  async applyFlow(version: string, spec: Json = {}): Promise<void> {
    await this.flow().apply({ filters: [stamp(version)], localOutputRefs: ['sink'], ...spec });
  }

  async applySecret(name: string, stringData: Readonly<Record<string, string>>): Promise<void> {
    await this.#stack.kube.apply({ kind: 'Secret', namespace: this.namespace, name }, { stringData });
  }

  /** A working Output and Flow at version `v1`, live in the aggregator. */
  async deploy(): Promise<this> {
    await this.applyOutput();
    await this.output().untilSeen();
    await this.applyFlow('v1');
    await this.flow().untilReady();
    return this;
  }

  source(pod: Omit<PodIdentity, 'namespace'> = {}): LogSource {
    return new LogSource(this.#stack.input, { namespace: this.namespace, ...pod });
  }

  received(destination = 'sink'): LogRecord[] {
    return this.#stack.sink.records(this.path(destination));
  }

  /** Sends one record, and returns it as `destination` got it. */
  async roundTrip(destination = 'sink'): Promise<LogRecord> {
    const source = this.source();
    await source.send();
    return this.untilRecord(`a record`, (record) => record['source'] === source.id, destination);
  }

  untilRecord(what: string, test: (record: LogRecord) => boolean, destination = 'sink'): Promise<LogRecord> {
    const probe = (): LogRecord | undefined => this.received(destination).find(test);
    return waitFor(`${what} at ${this.path(destination)}`, probe, { timeoutMs: apiPace.timeoutMs });
  }

  /** Needs a source that is running. */
  untilVersion(version: string): Promise<LogRecord> {
    return this.untilRecord(`version ${version}`, (record) => record['version'] === version);
  }

  /** Stops the source and waits for its records. The tally has what is still lost when the time is up. */
  async settle(source: LogSource, destination = 'sink'): Promise<Tally> {
    await source.stop();
    if (source.acknowledged === 0) throw new Error(`No record of ${this.namespace} was acknowledged.`);
    const tally = (): Tally => source.tally(this.received(destination));
    await waitFor('every record', () => tally().lost === 0).catch(() => undefined);
    return tally();
  }

  #resource(kind: Kind, name: string): Resource {
    return new Resource(
      this.#stack.kube,
      { kind, namespace: this.namespace, name },
      { loggingRef: this.#stack.name },
    );
  }
}

/** The tally of a tenant that got each of its records once, and no one else's. */
export const intact: Tally = { lost: 0, duplicated: 0, foreign: 0 };
