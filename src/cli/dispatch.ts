import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { packageFile } from '../base/package-file.js';
import { printableLine } from '../base/printable.js';
import { didYouMean } from '../base/problems/near-miss.js';
import { quoted } from '../base/problems/problem.js';
import { CommandError, Interrupted, UsageError } from './arguments.js';
import { commandHelp, overview } from './help.js';
import { guarded, type Terminal } from './terminal.js';

type Command = (args: string[], terminal: Terminal) => Promise<number>;

/** Each is loaded when it is called, so that none pays for another's libraries. */
const commands = new Map<string, () => Promise<Command>>([
  ['validate', async () => (await import('./validate/validate.js')).validate],
  ['try', async () => (await import('./try/try.js')).tryOut],
  ['render', async () => (await import('./render.js')).render],
  ['explain', async () => (await import('./explain/explain.js')).explain],
  ['status', async () => (await import('./status/status.js')).status],
  ['tail', async () => (await import('./tail.js')).tail],
  ['preflight', async () => (await import('./preflight/preflight.js')).preflight],
  ['run', async () => (await import('./run/run.js')).run],
]);

function version(): string {
  const manifest: { version: string } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  return manifest.version;
}

const isHelpFlag = (arg: string): boolean => arg === '--help' || arg === '-h';

async function runCommand([name = '', ...args]: readonly string[], terminal: Terminal): Promise<number> {
  if (name === 'help' && args[0] !== undefined) return runCommand([args[0], '--help'], terminal);
  if (name === 'help' || isHelpFlag(name)) {
    terminal.out(overview);
    return 0;
  }
  if (name === '--version' || name === 'version') {
    terminal.out(`bulkhead ${version()}\n`);
    return 0;
  }
  const load = commands.get(name);
  if (!load) {
    const advice = name.startsWith('-') ? ' Flags go after the command.' : didYouMean(name, commands.keys());
    throw new UsageError(`There is no command ${quoted(name)}.${advice}`);
  }
  const help = commandHelp.get(name);
  if (help && args.some(isHelpFlag)) {
    terminal.out(help);
    return 0;
  }
  return (await load())(args, terminal);
}

/** Runs a command line, and returns its exit status. */
export async function dispatch(args: readonly string[], given: Terminal): Promise<number> {
  const terminal = guarded(given);
  const [name] = args;
  if (name === undefined) {
    terminal.err(overview);
    return 2;
  }
  try {
    return await runCommand(args, terminal);
  } catch (error) {
    if (error instanceof Interrupted) return 128 + constants.signals[error.signal];
    if (!(error instanceof CommandError)) throw error;
    terminal.err(`bulkhead: ${printableLine(error.message)}\n`);
    if (error instanceof UsageError)
      terminal.err(`See "bulkhead ${commands.has(name) ? `${name} ` : ''}--help".\n`);
    return 2;
  }
}
