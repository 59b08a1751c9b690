import { randomUUID } from 'node:crypto';
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { apiVersion, type Logging, type ResourceStatus } from '../../src/api/resources.js';
import type { LocalFluentd } from '../../src/cli/local-fluentd.js';
import { checkLocally } from '../../src/cli/validate/local-check.js';
import { allSettings } from '../../src/core/model/settings.js';
import { Planner } from '../../src/core/plan/planner.js';
import type { ShardWrite } from '../../src/core/shards/placement.js';
import { emptyStore, storeOf } from '../../src/core/shards/store.js';
import { assess, AssessmentMemo } from '../../src/core/status/assess.js';
import type { PlanOutcome } from '../../src/core/status/outcome.js';
import { statusOf } from '../../src/core/status/status-patch.js';
import { encode } from '../../src/formats/codec.js';
import { type Report, tokenHeader } from '../../src/formats/report.js';
import type { Verdict } from '../../src/formats/verdict.js';
import { type PlannedResource, snapshotOf } from '../../src/offline/manifests/snapshot.js';
import { ForwardClient } from '../../test/support/forward-client.js';
import { freePort } from '../../test/support/free-port.js';
import { HttpSink } from '../../test/support/http-sink.js';
import type { LogRecord } from '../../test/support/log-source.js';
import { inRepository } from '../../test/support/paths.js';
import { Child } from './child.js';
import { until } from './until.js';
import { resourceNames, teamNames, type Venue } from './venue.js';

const logging: Logging = {
  apiVersion,
  kind: 'Logging',
  metadata: { name: 'demo', uid: 'demo' },
  spec: { controlNamespace: 'logging', skipInvalidResources: true, fluentd: {} },
};

function mainConfig(inputPort: number, reportPort: number): string {
  return `<system>
  root_dir "#{Dir.pwd}/buffers"
</system>
<source>
  @type forward
  bind 127.0.0.1
  port ${inputPort}
</source>
<label @FLUENT_LOG>
  <match **>
    @type null
  </match>
</label>
<match **>
  @type bulkhead
  @id main
  shards_dir "#{Dir.pwd}/shards"
  files_dir "#{Dir.pwd}/files"
  buffers_dir "#{Dir.pwd}/buffers"
  token_path "#{Dir.pwd}/token"
  report_port ${reportPort}
</match>
`;
}

/** The operator's plan, checker, host plugin and status, with a map in place of the API server. */
export class LocalVenue implements Venue {
  readonly teams = teamNames;
  readonly #folder = mkdtempSync(join(tmpdir(), 'bulkhead-demo-'));
  readonly #token = randomUUID();
  readonly #resources = new Map<string, PlannedResource>();
  readonly #verdicts = new Map<string, Verdict>();
  readonly #inTurn = pLimit(1);
  #store = emptyStore;
  #checks: Promise<void> = Promise.resolve();
  #failure: Error | undefined;
  #reportPort = 0;
  #sink: HttpSink | undefined;
  #input: ForwardClient | undefined;
  #fluentd: Child | undefined;

  constructor(readonly install: LocalFluentd) {}

  async open(signal: AbortSignal): Promise<void> {
    this.#sink = await HttpSink.start();
    const port = await freePort();
    this.#reportPort = await freePort();
    mkdirSync(join(this.#folder, 'shards'));
    for (const [index, shard] of this.#store.shards.entries()) this.#write({ index, shard });
    writeFileSync(join(this.#folder, 'token'), this.#token);
    writeFileSync(join(this.#folder, 'fluent.conf'), mainConfig(port, this.#reportPort));

    const { ruby, env } = this.install;
    const fluentd = ['-e', "require 'fluent/command/fluentd'", '--'];
    const plugins = ['-p', inRepository('runtime/plugin'), '-r', inRepository('scripts/demo/loopback.rb')];
    const child = new Child(ruby, [...fluentd, '--no-supervisor', '-c', 'fluent.conf', ...plugins], {
      cwd: this.#folder,
      env: { ...env, TMPDIR: this.#folder, SERVERENGINE_SOCKETMANAGER_SOCK_DIR: '.' },
    });
    this.#fluentd = child;
    await until('Fluentd to start', async () => !child.isRunning || (await this.#ask('/ready')).ok, signal);
    if (!child.isRunning) throw new Error(`Fluentd ended as it started:\n${child.lastLines}`);
    this.#input = new ForwardClient({ port });
  }

  async close(): Promise<void> {
    this.#input?.close();
    await Promise.all([this.#fluentd?.stop(), this.#sink?.down(), this.#checks]);
    rmSync(this.#folder, { recursive: true, force: true });
  }

  destination(team: string): string {
    return this.#sink?.url(`/${team}`) ?? '';
  }

  async apply(kind: keyof typeof resourceNames, namespace: string, spec: object): Promise<void> {
    const uid = `${kind}/${namespace}`;
    const generation = (this.#resources.get(uid)?.metadata.generation ?? 0) + 1;
    const metadata = { name: resourceNames[kind], namespace, uid, generation };
    this.#resources.set(uid, { apiVersion, kind, metadata, spec });
    this.#deploy();
    this.#checks = this.#inTurn(() => this.#check()).catch((error: Error) => void (this.#failure = error));
  }

  async status(team: string): Promise<ResourceStatus | undefined> {
    if (this.#failure) throw this.#failure;
    const { flows } = (await (await this.#ask('/report')).json()) as Report;
    const reports = Object.entries(flows).map(([id, report]) => [id, report ? [report] : []] as const);
    const observed = { workers: 1, flows: new Map(reports) };
    const { lists } = assess({ ...this.#deploy(), observed, problems: [] }, new AssessmentMemo());
    const assessment = [...lists.values()].flat().find(({ source }) => source.uid === `Flow/${team}`);
    return assessment && statusOf(assessment, undefined, new Date());
  }

  async send(tag: string, records: readonly unknown[]): Promise<void> {
    if (!this.#input || !this.#fluentd?.isRunning) throw new Error('Fluentd is not running.');
    await this.#input.send(tag, records);
  }

  async received(team: string): Promise<LogRecord[]> {
    return this.#sink?.records(`/${team}`) ?? [];
  }

  async fluentdLog(): Promise<string> {
    return this.#fluentd?.log ?? '';
  }

  async incarnation(): Promise<string> {
    return ((await (await this.#ask('/report')).json()) as Report).epoch;
  }

  #ask(path: string): Promise<Response> {
    return fetch(`http://127.0.0.1:${this.#reportPort}${path}`, { headers: { [tokenHeader]: this.#token } });
  }

  /** One pass of the operator: plan, and write the shards that change. */
  #deploy(): Pick<PlanOutcome, 'snapshot' | 'loggings' | 'plan' | 'store'> {
    const resources = [logging, ...this.#resources.values()];
    const snapshot = snapshotOf({ resources, labels: new Map(), secrets: new Map(), partial: false });
    const loggings = allSettings(snapshot);
    const [settings] = loggings;
    if (!settings) throw new Error('The snapshot has lost its Logging.');
    const verdictFor = (hash: string): Verdict | undefined => this.#verdicts.get(hash);
    const input = { settings, snapshot, store: this.#store, verdictFor, imageChanged: false };
    const planned = new Planner().plan(input);
    for (const write of planned.writes) this.#write(write);
    return { snapshot, loggings, plan: planned, store: this.#store };
  }

  async #check(): Promise<void> {
    const verdicts = await checkLocally(this.install, this.#deploy().plan.checks, 1);
    for (const [hash, verdict] of verdicts) this.#verdicts.set(hash, verdict);
    this.#deploy();
  }

  #write({ index, shard }: ShardWrite): void {
    const path = join(this.#folder, 'shards', `${String(index).padStart(2, '0')}.json.gz`);
    writeFileSync(`${path}.new`, encode(shard));
    renameSync(`${path}.new`, path);
    this.#store = storeOf(this.#store.shards.with(index, shard));
  }
}
