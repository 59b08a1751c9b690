import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { repository } from './paths.js';

export interface Outcome {
  readonly status: number;
  /** Standard output and standard error, as they came. */
  readonly output: string;
}

interface CommandOptions {
  readonly env?: NodeJS.ProcessEnv;
  /** Shows the output while the command runs. */
  readonly echo?: boolean;
  /** Cleaning up: neither Ctrl-C nor `stopCommands` cuts it short. */
  readonly uninterruptible?: boolean;
}

const interruptible = new Set<ChildProcess>();

export function stopCommands(): void {
  for (const child of interruptible) child.kill();
}

async function exitStatus(child: ChildProcess, uninterruptible = false): Promise<number> {
  if (!uninterruptible) interruptible.add(child);
  const [status] = (await once(child, 'close').finally(() => interruptible.delete(child))) as [number | null];
  return status ?? 1;
}

/** Runs a program from the repository's root, to its end. */
export async function runCommand(
  [program = '', ...args]: readonly string[],
  { env, echo, uninterruptible }: CommandOptions = {},
): Promise<Outcome> {
  const child = spawn(program, args, {
    cwd: repository,
    stdio: ['ignore', 'pipe', 'pipe'],
    env,
    detached: uninterruptible,
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      if (echo) process.stdout.write(text);
    });
  }
  const status = await exitStatus(child, uninterruptible);
  return { status, output };
}

/** As `runCommand`, but a failure is an error that carries the output. */
export async function mustRun(command: readonly string[], options: CommandOptions = {}): Promise<string> {
  const { status, output } = await runCommand(command, options);
  if (status !== 0) throw new Error(`${command.join(' ')} exited with ${status}:\n${output}`);
  return output;
}

/** Runs a program on this terminal, and returns its exit status. */
export function runAttached([program = '', ...args]: readonly string[]): Promise<number> {
  return exitStatus(spawn(program, args, { cwd: repository, stdio: 'inherit' }));
}

/** The command that runs one of our TypeScript files. */
export function typescript(file: string): string[] {
  return [process.execPath, '--import', 'tsx', file];
}
