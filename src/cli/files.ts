import { getSystemErrorMap } from 'node:util';
import { loadManifests, type Manifests } from '../offline/manifests/load.js';
import { isNamespaceName } from '../offline/manifests/objects.js';
import { CommandError, UsageError } from './arguments.js';
import { readSources } from './read-sources.js';
import type { Terminal } from './terminal.js';

interface FileFlags {
  readonly namespace?: string | undefined;
  readonly partial?: boolean | undefined;
}

const hasContent = /^(?!---\s*$)[ \t]*[^#\s]/m;

/** For `catch`. `what` is named when the error has no path. */
export function unreadable(what: string): (error: NodeJS.ErrnoException) => never {
  return (error) => {
    const cause = getSystemErrorMap().get(error.errno ?? 0)?.[1] ?? error.message;
    throw new CommandError(`Cannot read ${error.path ?? what}: ${cause}.`);
  };
}

export async function readManifests(
  paths: readonly string[],
  flags: FileFlags,
  terminal: Terminal,
): Promise<Manifests> {
  const { namespace = 'default', partial = false } = flags;
  if (paths.length === 0) throw new UsageError('Name at least one file or folder, or - for standard input.');
  if (!isNamespaceName(namespace))
    throw new UsageError('--namespace must be the name of a namespace, such as team-a.');
  const sources = await readSources(paths, terminal.stdin).catch(unreadable('the input'));
  if (sources.sources.length + sources.errors.length === 0) {
    throw new CommandError(`There is no .yaml, .yml or .json file in ${paths.join(', ')}.`);
  }
  // As from a `helm template` that failed, which must not pass for a clean result.
  if (sources.errors.length === 0 && !sources.sources.some(({ text }) => hasContent.test(text))) {
    throw new CommandError('The input is empty: it has no manifest of any kind.');
  }
  return loadManifests(sources, { namespace, partial });
}
