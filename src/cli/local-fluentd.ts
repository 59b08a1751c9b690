/** Runs our Ruby on the Fluentd of this machine, in a temporary folder. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { access, constants, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { messageOf } from '../base/message-of.js';
import { packageFile } from '../base/package-file.js';
import { unsupportedPrefix } from '../formats/verdict.js';
import { CommandError } from './arguments.js';
import { interruptible } from './interruptible.js';
import type { Terminal } from './terminal.js';

type Env = Terminal['env'];

export interface LocalFluentd {
  readonly ruby: string;
  readonly env: Env;
}

interface Scratch {
  readonly folder: string;
  readonly signal: AbortSignal;
}

export const howToGetFluentd =
  '"gem install fluentd" gets one, on Ruby 3.2 or newer, and so does a package from https://www.fluentd.org/download.';

const runtime = fileURLToPath(packageFile('runtime'));

/** The `fluentd` on PATH. A packaged Fluentd brings its own Ruby, and names it in its first line. */
export async function findFluentd(env: Env): Promise<LocalFluentd | undefined> {
  for (const folder of (env['PATH'] ?? '').split(delimiter).filter(Boolean)) {
    const path = join(folder, 'fluentd');
    const script = await access(path, constants.X_OK)
      .then(() => readFile(path, 'utf8'))
      .catch(() => undefined);
    if (script !== undefined) return { ruby: /^#!\s*(\S*\/ruby[\d.]*)\s/m.exec(script)?.[1] ?? 'ruby', env };
  }
  return undefined;
}

/** The folder is removed however `work` ends. */
export function inScratch<T>(work: (scratch: Scratch) => Promise<T>): Promise<T> {
  return interruptible(async (signal) => {
    const folder = await mkdtemp(resolve(tmpdir(), 'bulkhead-')).catch((error: unknown) => {
      throw new CommandError(`Cannot make a temporary folder: ${messageOf(error)}. Set TMPDIR.`);
    });
    return work({ folder, signal }).finally(() =>
      rm(folder, { recursive: true, force: true, maxRetries: 3 }),
    );
  });
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid !== undefined) process.kill(-pid, 'SIGKILL');
  } catch {
    // All of it has ended already.
  }
}

/** Runs a script of `runtime` to its end, and returns what it printed. */
export async function runRuby(
  { ruby, env }: LocalFluentd,
  [script, ...args]: readonly [string, ...string[]],
  { folder, signal }: Scratch,
): Promise<string> {
  signal.throwIfAborted();
  // In a process group of its own, so that its forks end with it.
  const child = spawn(ruby, [join(runtime, script), ...args], {
    env: { ...env, TMPDIR: folder },
    cwd: folder,
    detached: true,
  });
  const kill = (): void => killGroup(child.pid);
  signal.addEventListener('abort', kill);
  child.once('exit', kill);
  const [out, err] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')])
    .catch((error: unknown) => {
      throw new CommandError(`Cannot start the Ruby of the fluentd on PATH: ${messageOf(error)}`);
    })
    .finally(() => signal.removeEventListener('abort', kill));
  signal.throwIfAborted();
  const [, old, problem] =
    new RegExp(`^${unsupportedPrefix}(the image has )?(.*)`, 'm').exec(out + err) ?? [];
  if (problem)
    throw new CommandError(`The fluentd on PATH is ${old ? 'too old' : 'unsupported'}: ${problem}.`);
  if (child.exitCode === 0) return out;
  const cause = (err.trim() || out.trim()).split('\n', 1).join().slice(0, 600);
  throw new CommandError(
    `The fluentd on PATH ended with ${child.signalCode ?? `status ${child.exitCode}`}${cause ? `: ${cause}` : '.'}`,
  );
}
