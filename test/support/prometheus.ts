import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from './free-port.js';
import { inCache } from './paths.js';
import { waitFor } from './wait-for.js';

export const promtool = inCache('prometheus/root/usr/bin/promtool');

interface Result {
  readonly labels: Readonly<Record<string, string>>;
  readonly value: number;
}

interface Answer {
  readonly error?: string;
  readonly data: { readonly result: readonly { metric: Result['labels']; value: [number, string] }[] };
}

/** A real server, which scrapes and evaluates its rules every few seconds. */
export class Prometheus {
  readonly #folder = mkdtempSync(join(tmpdir(), 'prometheus-'));
  #child: ChildProcess | undefined;
  #url = '';

  async start(scrapes: readonly object[], groups: readonly object[]): Promise<void> {
    const global = { scrape_interval: '3s', evaluation_interval: '1s' };
    const config = { global, rule_files: ['rules.json'], scrape_configs: scrapes };
    writeFileSync(join(this.#folder, 'rules.json'), JSON.stringify({ groups }));
    writeFileSync(join(this.#folder, 'config.json'), JSON.stringify(config));
    const address = `127.0.0.1:${await freePort()}`;
    this.#url = `http://${address}`;
    const command = [
      ['--pdeathsig', 'KILL', inCache('prometheus/root/usr/bin/prometheus')],
      [
        '--config.file=config.json',
        '--storage.tsdb.path=data',
        `--web.listen-address=${address}`,
        '--log.level=error',
      ],
    ].flat();
    this.#child = spawn('setpriv', command, { cwd: this.#folder, stdio: ['ignore', 'ignore', 'inherit'] });
    await waitFor(
      'every target to be scraped',
      async () => (await this.query('up == 1')).length === scrapes.length,
      { intervalMs: 250 },
    );
  }

  async query(query: string): Promise<Result[]> {
    const response = await fetch(`${this.#url}/api/v1/query`, {
      method: 'POST',
      body: new URLSearchParams({ query }),
    });
    const { error, data } = (await response.json()) as Answer;
    if (error) throw new Error(`${error} in ${query}`);
    return data.result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
  }

  async stop(): Promise<void> {
    if (this.#child?.kill('SIGKILL')) await once(this.#child, 'close');
    rmSync(this.#folder, { recursive: true, force: true });
  }
}
