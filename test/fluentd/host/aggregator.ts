/// <reference types="node" />
import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sumCounts } from '../../../src/core/inspection/sum-counts.js';
import { encode } from '../../../src/formats/codec.js';
import { type InputGate, inputGateFile } from '../../../src/formats/input-gate.js';
import type { FlowCounts, PodCounts } from '../../../src/formats/inspection.js';
import type { Files, Pipeline, Shard } from '../../../src/formats/pipeline.js';
import { type FlowReport, type Report, type SlotReport, tokenHeader } from '../../../src/formats/report.js';
import { rubyTuning } from '../../../src/workloads/aggregator/ruby-tuning.js';
import { type Outcome, runCommand } from '../../support/command.js';
import { fluentdInstall } from '../../support/fluentd-install.js';
import { ForwardClient } from '../../support/forward-client.js';
import { freePort } from '../../support/free-port.js';
import { HttpSink } from '../../support/http-sink.js';
import { LogSource, type PodIdentity } from '../../support/log-source.js';
import { inRepository } from '../../support/paths.js';
import { waitFor } from '../../support/wait-for.js';
import { flow, type FlowOptions, http, lines, slotId } from './pipelines.js';

export interface AggregatorOptions {
  /** Parameters of the host plugin. */
  readonly settings?: string;
  /** More of the forward input's section. */
  readonly input?: string;
  /** More of the main config. */
  readonly config?: string;
  readonly workers?: number;
  readonly buffers?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** The plugin folder of an earlier release, which runs under Fluentd's own supervisor. */
  readonly plugins?: string;
}

/** A real Fluentd with the host plugin, a destination and a sender. The first of its two shards has the pipelines. */
export class Aggregator {
  readonly dir = fs.mkdtempSync(join(tmpdir(), 'bulkhead-host-'));
  readonly pipelines = new Map<string, Pipeline>();
  readonly client: ForwardClient;
  files: Files = {};
  log = '';
  #flushedAt = 0;
  #child: ChildProcess | undefined;

  private constructor(
    readonly sink: HttpSink,
    readonly port: number,
    readonly reportPort: number,
    public options: AggregatorOptions,
  ) {
    this.client = new ForwardClient({ port });
    for (const name of ['shards', 'buffers']) fs.mkdirSync(join(this.dir, name));
    fs.writeFileSync(join(this.dir, 'token'), 'token');
    this.writeShard(0, {});
    this.writeShard(1, {});
  }

  static async create(options: AggregatorOptions = {}): Promise<Aggregator> {
    return new Aggregator(await HttpSink.start(), await freePort(), await freePort(), options);
  }

  get buffers(): string {
    return this.options.buffers ?? join(this.dir, 'buffers');
  }

  /** The supervisor's. */
  get pid(): number {
    return this.#child?.pid ?? Number.NaN;
  }

  /** The supervisor's children, by their names: `intake`, `cell 0` and so on, and `suspects`. */
  processes(): Map<string, number> {
    const pids = fs.readFileSync(`/proc/${this.pid}/task/${this.pid}/children`, 'utf8').split(' ');
    const titled = pids.filter(Boolean).map((pid) => {
      const title = fs.readFileSync(`/proc/${pid}/cmdline`, 'utf8');
      return [/bulkhead: ([\w ]*\w)/.exec(title)?.[1] ?? '', Number(pid)] as const;
    });
    return new Map(titled);
  }

  get running(): boolean {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  /** What the kernel has received on the input's connections, and Fluentd has not read. */
  unreadBytes(): number {
    const port = this.port.toString(16).toUpperCase().padStart(4, '0');
    const sockets = fs.readFileSync('/proc/net/tcp', 'utf8').matchAll(/: \w+:(\w+) \S+ 01 \w+:(\w+)/g);
    return [...sockets].reduce((sum, [, own, bytes]) => sum + (own === port ? Number(`0x${bytes}`) : 0), 0);
  }

  /** Runs a drain Job's command on the buffer volume, to its end. */
  drain(seconds = 60): Promise<Outcome> {
    const { ruby, env } = fluentdInstall();
    const drain = [ruby, inRepository('runtime/drain.rb'), this.buffers, String(seconds)];
    return runCommand([...drain, ruby, ...this.#arguments()], {
      env: { ...env, BULKHEAD_SHARDS_DIR: join(this.dir, 'shards') },
    });
  }

  launch(): void {
    const { ruby, env } = fluentdInstall();
    this.#child = spawn(ruby, this.#arguments(), {
      env: { ...env, ...rubyTuning, ...this.options.env },
      detached: true,
    });
    for (const stream of [this.#child.stdout, this.#child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => (this.log += text));
    }
  }

  async start(): Promise<this> {
    this.launch();
    await this.until('readiness', async () => !this.running || (await this.get('/ready')).ok);
    if (!this.running) throw new Error(`Fluentd has ended:\n${this.#lastLines()}`);
    return this;
  }

  async stop(signal: 'SIGTERM' | 'SIGKILL' = 'SIGTERM'): Promise<void> {
    if (!this.#child || !this.running) return;
    const closed = once(this.#child, 'close');
    process.kill(signal === 'SIGKILL' ? -this.pid : this.pid, signal);
    await closed;
  }

  /** For a probe to call. Each signal has every Output flush, so a stream of them would swamp Fluentd. */
  keepFlushing(): void {
    if (performance.now() - this.#flushedAt < 500) return;
    this.#flushedAt = performance.now();
    process.kill(this.pid, 'SIGUSR1');
  }

  /** Fails if the host plugin logged an error of its own. */
  async dispose(): Promise<void> {
    this.client.close();
    await this.stop('SIGKILL');
    await this.sink.down();
    fs.rmSync(this.dir, { recursive: true, force: true });
    const bugs = this.log.match(/^.*(met an error, and goes on|job failed|terminated with exception).*$/gm);
    if (bugs) throw new Error(bugs.slice(0, 5).join('\n'));
  }

  writeShard(index: number, content: Partial<Shard>): void {
    const shard = { version: 1, fragments: [], files: {}, movedTo: {}, movedFrom: {}, ...content };
    const path = join(this.dir, 'shards', `0${index}.json.gz`);
    fs.writeFileSync(`${path}.new`, gzipSync(JSON.stringify(shard)));
    fs.renameSync(`${path}.new`, path);
  }

  writeGate(gate: InputGate): void {
    const path = join(this.dir, 'shards', inputGateFile);
    fs.writeFileSync(`${path}.new`, encode(gate));
    fs.renameSync(`${path}.new`, path);
  }

  /** Waits until a running aggregator has taken the pipelines up. */
  async deploy(...pipelines: readonly Pipeline[]): Promise<void> {
    for (const pipeline of pipelines) this.pipelines.set(pipeline.id, pipeline);
    this.writeShard(0, { fragments: [...this.pipelines.values()], files: this.files });
    if (!this.running) return;
    await this.until('the pipelines to be taken up', async () => {
      const { flows } = await this.report();
      return pipelines.every(({ id, hash }) => flows[id]?.hash === hash);
    });
  }

  async remove(id: string): Promise<void> {
    this.pipelines.delete(id);
    await this.deploy();
    await this.until(`${id} to go`, async () => !(await this.report()).flows[id]);
  }

  /** Deploys a Flow that sends its namespace to the path of that name. */
  async tenant(namespace: string, options: FlowOptions = {}): Promise<LogSource> {
    await this.deploy(flow(namespace, { sink: http(this.url(namespace)) }, options));
    return this.source(namespace);
  }

  source(namespace: string, identity: Partial<PodIdentity> = {}): LogSource {
    return new LogSource(this.client, { namespace, ...identity });
  }

  async sendOverNewConnection(namespace: string): Promise<LogSource> {
    const client = new ForwardClient({ port: this.port });
    const source = new LogSource(client, { namespace });
    await source.send();
    client.close();
    return source;
  }

  url(name: string): string {
    return this.sink.url(`/${name}`);
  }

  records(name: string): ReturnType<HttpSink['records']> {
    return this.sink.records(`/${name}`);
  }

  /** Waits until all that was acknowledged has arrived, and returns the tally. */
  async delivered(source: LogSource, name: string): Promise<ReturnType<LogSource['tally']>> {
    await this.until(`all records at /${name}`, () => {
      const { lost } = source.tally(this.records(name));
      if (lost > 0) throw new Error(`${lost} are missing`);
      return true;
    });
    return source.tally(this.records(name));
  }

  get(path: string, token = 'token'): Promise<Response> {
    return fetch(`http://127.0.0.1:${this.reportPort}${path}`, {
      headers: { [tokenHeader]: token },
    });
  }

  async report(query = ''): Promise<Report> {
    return (await (await this.get(`/report${query}`)).json()) as Report;
  }

  async counts(namespace: string): Promise<FlowCounts> {
    return sumCounts([(await (await this.get(`/counts?flow=flow:${namespace}:logs`)).json()) as PodCounts]);
  }

  flowWhere(id: string, test: (report: FlowReport) => unknown): Promise<FlowReport> {
    return this.until(`the report of ${id}`, async () => {
      const report = (await this.report()).flows[id];
      if (report && test(report)) return report;
      throw new Error(JSON.stringify(report));
    });
  }

  async slotIn(
    state: SlotReport['state'],
    namespace: string,
    name = 'sink',
  ): Promise<SlotReport | undefined> {
    const id = slotId(namespace, name);
    return (await this.flowWhere(`flow:${namespace}:logs`, ({ outputs }) => outputs[id]?.state === state))
      .outputs[id];
  }

  /** On a busy machine a slow start is reported first, so the cause is waited for too. */
  async slotFailing(namespace: string, cause: RegExp, name = 'sink'): Promise<void> {
    await this.flowWhere(`flow:${namespace}:logs`, ({ outputs }) => {
      const report = outputs[slotId(namespace, name)];
      return report?.state === 'failing' && cause.test(report.message ?? '');
    });
  }

  /** Waits until all that was acknowledged has been routed, and is in buffers or holds. */
  async routed(): Promise<void> {
    await this.until('the inboxes to go', () => !this.filesOnDisk().some((name) => name.includes('/v2/')));
  }

  /** Relative to the buffer volume, and less its locks. */
  filesOnDisk(): string[] {
    // Node's own listing throws when Fluentd removes a folder meanwhile.
    const find = [this.buffers, '-type', 'f', '!', '-name', '*.lock', '-print0'];
    const paths = spawnSync('find', find, { encoding: 'utf8', maxBuffer: Infinity }).stdout.split('\0');
    return paths.filter(Boolean).map((path) => path.slice(this.buffers.length + 1));
  }

  until<T>(what: string, probe: Parameters<typeof waitFor<T>>[1]): Promise<T> {
    return waitFor(what, probe, { timeoutMs: 45_000 }).catch((error: Error) => {
      throw new Error(`${error.message}\n${this.#lastLines()}`);
    });
  }

  #lastLines(): string {
    return this.log
      .replaceAll(/^ .*:\d+:in .*\n|.*(using configuration file|retry_times=\d\d).*\n/gm, '')
      .slice(-1500);
  }

  #arguments(): string[] {
    const config = join(this.dir, 'fluent.conf');
    fs.writeFileSync(config, this.#config());
    const { plugins } = this.options;
    const own = plugins ? ['-p', plugins] : ['-r', inRepository('runtime/supervise.rb')];
    return [fluentdInstall().fluentd, '-c', config, ...own, '-p', inRepository('test/fluentd/host/plugins')];
  }

  #config(): string {
    const { settings = '', input = '', config = '', workers = 1 } = this.options;
    return lines(
      [
        `<system>; root_dir ${this.buffers}; workers ${workers}; </system>`,
        `<source>; @type forward; bind 127.0.0.1; port ${this.port}; ${input}; </source>; ${config}`,
        '<label @FLUENT_LOG>; <match **>; @type null; </match>; </label>',
        `<match **>; @type bulkhead; @id main; shards_dir ${this.dir}/shards; shard_count 2`,
        `files_dir ${this.dir}/files; buffers_dir ${this.buffers}; token_path ${this.dir}/token`,
        `report_port ${this.reportPort}; failing_after 2; retry_wait 0.2; ${settings}; </match>`,
      ].join('; '),
    );
  }
}

export const intact = { lost: 0, duplicated: 0, foreign: 0 };
