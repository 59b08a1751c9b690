import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import type { Server } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { waitFor } from '../../../support/wait-for.js';

interface Program {
  readonly path: string;
  readonly env: NodeJS.ProcessEnv;
}

interface Running {
  /** Standard output and standard error so far. */
  output: string;
}

/** The destinations of one test file, and their folders. */
export class Servers {
  readonly #root = mkdtempSync(join(tmpdir(), 'bulkhead-servers-'));
  readonly #children = new Map<ChildProcess, Running>();
  readonly #standIns: Server[] = [];

  folder(): string {
    return mkdtempSync(join(this.#root, 'server-'));
  }

  async run(
    { path, env }: Program,
    args: readonly string[],
    isReady: (output: string) => boolean | Promise<boolean>,
  ): Promise<Running> {
    const child = spawn(path, args, { env, cwd: this.#root });
    const running = { output: '' };
    this.#children.set(child, running);
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => (running.output += text));
    }
    const settled = (): boolean | Promise<boolean> => hasEnded(child) || isReady(running.output);
    await waitFor(`${basename(path)} to start`, settled, { timeoutMs: 115_000 });
    if (hasEnded(child)) throw new Error(`${basename(path)} has ended:\n${running.output}`);
    return running;
  }

  async listen(server: Server, port: number): Promise<void> {
    this.#standIns.push(server);
    await once(server.listen(port, '127.0.0.1'), 'listening');
  }

  lastLines(): string {
    return [...this.#children.values()].map(({ output }) => output.slice(-500)).join('\n');
  }

  async stop(): Promise<void> {
    for (const server of this.#standIns) server.close().closeAllConnections();
    const alive = [...this.#children.keys()].filter((child) => !hasEnded(child));
    await Promise.all(alive.filter((child) => child.kill('SIGKILL')).map((child) => once(child, 'exit')));
    rmSync(this.#root, { recursive: true });
  }
}

function hasEnded({ exitCode, signalCode }: ChildProcess): boolean {
  return exitCode !== null || signalCode !== null;
}

/** Only finished lines count, since a writer may be in the middle of the last. */
export function jsonLines<T>(text: string): T[] {
  return text
    .split('\n')
    .slice(0, -1)
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line) as T);
}
