import { parseArgs, type ParseArgsConfig } from 'node:util';
import { messageOf } from '../base/message-of.js';
import { didYouMean } from '../base/problems/near-miss.js';
import { quoted } from '../base/problems/problem.js';

/** The command could not do its job, so it has no verdict to give: exit status 2. */
export class CommandError extends Error {}

/** A `CommandError` that the command's help would have prevented. */
export class UsageError extends CommandError {}

/** A signal came, and the command has cleaned up. */
export class Interrupted extends Error {
  constructor(readonly signal: NodeJS.Signals) {
    super(signal);
  }
}

type Flags = NonNullable<ParseArgsConfig['options']>;
type ParsedArguments<F extends Flags> = ReturnType<typeof parseArgs<{ options: F; allowPositionals: true }>>;

export const commonFlags = {
  namespace: { type: 'string', short: 'n' },
  output: { type: 'string', short: 'o', default: 'text' },
} as const;

export const clusterFlags = { kubeconfig: { type: 'string' }, context: { type: 'string' } } as const;

export function parseArguments<const F extends Flags>(args: string[], options: F): ParsedArguments<F> {
  // kubectl takes -o=json too.
  const spaced = args.flatMap((arg) => (/^-[a-z]=/i.test(arg) ? [arg.slice(0, 2), arg.slice(3)] : [arg]));
  try {
    return parseArgs({ args: spaced, options, allowPositionals: true });
  } catch (error) {
    const unknown = /^Unknown option '([^']*)'/.exec(messageOf(error))?.[1];
    if (unknown === undefined) throw new UsageError(messageOf(error));
    const known = Object.keys(options).map((name) => `--${name}`);
    throw new UsageError(`There is no flag ${quoted(unknown)}.${didYouMean(unknown, known)}`);
  }
}

export function outputFormat<const Format extends string>(given: string, formats: readonly Format[]): Format {
  const format = formats.find((candidate) => candidate === given);
  if (!format) throw new UsageError(`--output must be one of ${formats.join(', ')}.`);
  return format;
}
