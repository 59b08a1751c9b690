/** Finds and merges kubeconfig files by kubectl's rules. The library lets the last file win, and refuses repeated names. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { load, YAMLException } from 'js-yaml';
import { isRecord } from '../base/is-record.js';

export interface ExecConfig {
  readonly apiVersion?: string;
  readonly command: string;
  readonly args?: readonly string[] | null;
  readonly env?: readonly { readonly name: string; readonly value: string }[] | null;
  readonly installHint?: string;
  readonly interactiveMode?: string;
  readonly provideClusterInfo?: boolean;
}

export interface ClusterEntry {
  readonly server?: string;
  readonly 'certificate-authority'?: string;
  readonly 'certificate-authority-data'?: string;
  readonly 'insecure-skip-tls-verify'?: boolean;
  readonly 'proxy-url'?: string;
  readonly extensions?: readonly { readonly name: string; readonly extension?: unknown }[];
}

export interface UserEntry {
  readonly 'client-certificate'?: string;
  readonly 'client-key'?: string;
  readonly tokenFile?: string;
  readonly exec?: ExecConfig;
  readonly 'as-uid'?: string;
  readonly 'as-groups'?: readonly string[];
}

interface ContextEntry {
  readonly cluster?: string;
  readonly user?: string;
  readonly namespace?: string;
}

interface KubeconfigFile {
  readonly folder: string;
  readonly 'current-context'?: string;
  readonly clusters?: readonly { readonly name: string; readonly cluster?: ClusterEntry }[];
  readonly users?: readonly { readonly name: string; readonly user?: UserEntry }[];
  readonly contexts?: readonly { readonly name: string; readonly context?: ContextEntry }[];
}

/** One context, with every path in it absolute. */
export interface ChosenContext {
  readonly name: string;
  readonly cluster: ClusterEntry & { readonly server: string };
  readonly user: UserEntry;
  readonly namespace: string | undefined;
}

function parseFile(path: string): unknown {
  try {
    return load(readFileSync(path, 'utf8'), { json: true }) ?? {};
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    // oxlint-disable-next-line preserve-caught-error -- it quotes the lines around the fault, which hold credentials
    throw new Error(`${path}, line ${error.mark.line + 1}: ${error.reason}`);
  }
}

function readFile(path: string): KubeconfigFile {
  const content = parseFile(path);
  if (!isRecord(content)) throw new Error(`${path} is not a kubeconfig.`);
  for (const list of ['clusters', 'users', 'contexts']) {
    const entries = content[list] ?? [];
    if (!Array.isArray(entries) || !entries.every(isRecord))
      throw new Error(`${path}: ${list} must be a list of named entries.`);
    const names = entries.map(({ name }) => String(name));
    const repeated = names.find((name, index) => names.indexOf(name) < index);
    if (repeated) throw new Error(`${path}: two ${list} are named "${repeated}".`);
  }
  return { ...content, folder: dirname(resolve(path)) };
}

/** Only a file that was named by a flag has to exist. */
function pathsFor(given: string | undefined): string[] {
  if (given) return [given];
  const listed = process.env['KUBECONFIG'] || join(homedir(), '.kube', 'config');
  return listed.split(delimiter).filter((path) => existsSync(path));
}

/** The first entry of a name wins as a whole. Its paths start at its own file. */
function firstNamed<Entry extends { readonly name: string }>(
  files: readonly KubeconfigFile[],
  listOf: (file: KubeconfigFile) => readonly Entry[] | undefined,
  name: string | undefined,
): (Entry & { readonly absolute: (path: string | undefined) => string | undefined }) | undefined {
  for (const file of files) {
    const entry = listOf(file)?.find((each) => each.name === name);
    if (entry) return { ...entry, absolute: (path) => path && resolve(file.folder, path) };
  }
  return undefined;
}

function userNamed(files: readonly KubeconfigFile[], name: string | undefined): UserEntry {
  const { user, absolute } = firstNamed(files, ({ users }) => users, name) ?? {};
  if (!user || !absolute) return {};
  const { exec } = user;
  if (exec && !exec.command) throw new Error(`The exec plugin of user "${name}" has no command.`);
  return {
    ...user,
    'client-certificate': absolute(user['client-certificate']),
    'client-key': absolute(user['client-key']),
    tokenFile: absolute(user.tokenFile),
    // A bare name is looked for on the PATH.
    exec:
      exec && basename(exec.command) !== exec.command
        ? { ...exec, command: absolute(exec.command) ?? '' }
        : exec,
  };
}

/** Absent where no file chooses a context. */
export function readContext(
  given: string | undefined,
  chosen: string | undefined,
): ChosenContext | undefined {
  const files = pathsFor(given).map(readFile);
  const name = chosen || files.map((file) => file['current-context']).find(Boolean);
  if (!name) return undefined;
  const context = firstNamed(files, ({ contexts }) => contexts, name)?.context;
  if (!context) throw new Error(`The kubeconfig has no context "${name}".`);
  const { cluster, absolute } = firstNamed(files, ({ clusters }) => clusters, context.cluster) ?? {};
  if (!cluster?.server || !absolute) throw new Error(`The kubeconfig has no cluster for context "${name}".`);
  return {
    name,
    cluster: {
      ...cluster,
      server: cluster.server,
      'certificate-authority': absolute(cluster['certificate-authority']),
    },
    user: userNamed(files, context.user),
    namespace: context.namespace || undefined,
  };
}
