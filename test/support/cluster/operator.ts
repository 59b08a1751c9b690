import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freePort } from '../free-port.js';
import { waitFor } from '../wait-for.js';
import type { Environment } from './environment.js';
import { Metrics } from './metrics.js';
import { operatorAccount, unconfinedAccount } from './operator-role.js';

/** What the Dockerfile sets that bears on the operator's memory. */
const imageEnv = { MALLOC_ARENA_MAX: '1', NODE_OPTIONS: '--max-semi-space-size=4' };

export interface OperatorOptions {
  /** The one Logging to serve. Leave it out only in a cluster that no other test uses. */
  readonly logging?: string;
  /** That Logging's name when absent, which is a stack's control namespace. With neither, it is unconfined. */
  readonly writeNamespaces?: readonly string[];
  /** A ServiceAccount beside the chart's, to run as instead. */
  readonly account?: string;
  /** More flags of `run`. */
  readonly flags?: readonly string[];
  readonly nodeFlags?: readonly string[];
  /** A kubeconfig of the test's own making. */
  readonly kubeconfig?: string;
}

/** `bulkhead run` as a process, with no more rights than the chart gives it. */
export class Operator {
  /** Of every start so far. */
  log = '';
  readonly #environment: Environment;
  readonly #options: OperatorOptions;
  readonly #folder: string;
  #port = 0;
  #child: ChildProcess | undefined;

  constructor(environment: Environment, options: OperatorOptions) {
    this.#environment = environment;
    this.#options = { writeNamespaces: options.logging ? [options.logging] : undefined, ...options };
    this.#folder = mkdtempSync(join(environment.build, 'operator-'));
  }

  get pid(): number | undefined {
    return this.#child?.pid;
  }

  get url(): string {
    return `http://127.0.0.1:${this.#port}`;
  }

  /** Resolves once `probe` answers 200. */
  async start(probe: '/readyz' | '/healthz' = '/readyz'): Promise<void> {
    const { logging, writeNamespaces, flags = [], nodeFlags = [], kubeconfig } = this.#options;
    const { node = process.execPath } = this.#environment;
    this.#port = await freePort();
    const command = [
      // Ends the operator with this process, however that ends.
      ['--pdeathsig', 'KILL', node, ...nodeFlags],
      ['--heapsnapshot-signal=SIGUSR2', join(this.#environment.build, 'dist/main.js'), 'run'],
      ['--metrics-addr', `127.0.0.1:${this.#port}`],
      logging ? ['--watch-logging-name', logging] : [],
      writeNamespaces ? ['--write-namespaces', writeNamespaces.join()] : [],
      flags,
    ].flat();
    const env = {
      ...imageEnv,
      PATH: process.env['PATH'],
      KUBECONFIG: kubeconfig ?? (await this.#writeKubeconfig()),
    };
    const child = spawn('setpriv', command, { cwd: this.#folder, env, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr])
      stream.on('data', (text: Buffer) => (this.log += text.toString()));
    this.#child = child;
    await waitFor(
      `the operator's ${probe}`,
      async () => !this.isRunning || (await this.probe(probe)) === 200,
      { intervalMs: 100 },
    );
    if (!this.isRunning) throw new Error(`The operator ended as it started:\n${this.log}`);
  }

  get isRunning(): boolean {
    return this.#child?.exitCode === null && this.#child.signalCode === null;
  }

  /** Returns the exit status, or `null` if the signal ended the process. */
  async stop(signal: NodeJS.Signals = 'SIGKILL'): Promise<number | null> {
    if (!this.#child || !this.isRunning) return null;
    this.#child.kill(signal);
    const [status] = (await once(this.#child, 'close')) as [number | null];
    return status;
  }

  async probe(path: string): Promise<number> {
    const response = await fetch(this.url + path);
    await response.arrayBuffer();
    return response.status;
  }

  async metrics(): Promise<Metrics> {
    return new Metrics(await (await fetch(`${this.url}/metrics`)).text());
  }

  /** The requests that could change something, since the last start, as `PATCH flows/status` with a count. */
  async writes(): Promise<Record<string, number>> {
    const requests = (await this.metrics()).series('bulkhead_api_requests_total');
    if (requests.length === 0) throw new Error('The operator exports no bulkhead_api_requests_total.');
    const counts: Record<string, number> = {};
    for (const { labels, value } of requests) {
      if (labels['method'] === 'GET' || labels['resource'] === 'subjectaccessreviews') continue;
      const request = `${labels['method']} ${labels['resource']}`;
      counts[request] = (counts[request] ?? 0) + value;
    }
    return counts;
  }

  /** The outcome of each check of a namespace's pieces, or of a main config, over all of its starts. */
  checksOf(tenant: string, of: 'pieces' | 'main' = 'pieces'): string[] {
    const line = new RegExp(`"tenant":"${tenant}","of":"${of}","outcome":"(\\w+)"`, 'g');
    return [...this.log.matchAll(line)].map(([, outcome]) => outcome ?? '');
  }

  async reconciles(): Promise<number> {
    return (await this.metrics()).sum('bulkhead_reconcile_duration_seconds_count');
  }

  /** Everything that the process keeps alive, as the text of a heap snapshot. */
  async heap(): Promise<string> {
    this.#child?.kill('SIGUSR2');
    const file = await waitFor('a heap snapshot', () =>
      readdirSync(this.#folder).find((name) => name.endsWith('.heapsnapshot')),
    );
    // The snapshot is written in one go, so the next answer comes after its end.
    await waitFor('the end of the snapshot', () => this.probe('/healthz'));
    return readFileSync(join(this.#folder, file), 'latin1');
  }

  async #writeKubeconfig(): Promise<string> {
    const { kube } = this.#environment;
    const { writeNamespaces, account = writeNamespaces ? operatorAccount : unconfinedAccount } =
      this.#options;
    const token = await kube.token(operatorAccount, account);
    const file = join(this.#folder, 'kubeconfig');
    writeFileSync(file, JSON.stringify({ ...kube.config, users: [{ name: 'test', user: { token } }] }));
    return file;
  }
}
