import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { homedir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import type { KubeConfig } from '@kubernetes/client-node';
import { load } from 'js-yaml';

export interface ClusterCredentials {
  readonly server: URL;
  /** The namespace of the current context. In a pod, that is the pod's. */
  readonly namespace: string;
  /** Asked for each request, because tokens expire and are replaced. */
  readonly requestOptions: () => Promise<RequestOptions>;
  /** Forgets every token and certificate, after the server has refused one. */
  readonly reload: () => void;
}

export interface ClusterChoice {
  readonly kubeconfig?: string | undefined;
  readonly context?: string | undefined;
}

interface KubeconfigFile {
  readonly users?: readonly { readonly name: string; readonly user?: { readonly tokenFile?: string } }[];
}

/** Every watch is refused at the same moment, and one reload serves them all. */
const reloadEveryMs = 1000;

/** Where kubectl looks. Empty in a pod that names none. */
function kubeconfigFiles(given: string | undefined): string[] {
  const home = join(homedir(), '.kube', 'config');
  if (given) return [given];
  if (process.env['KUBECONFIG']) return process.env['KUBECONFIG'].split(delimiter).filter(Boolean);
  if (process.env['KUBERNETES_SERVICE_HOST']) return [];
  if (existsSync(home)) return [home];
  throw new Error('No cluster is configured. Set KUBECONFIG, pass --kubeconfig, or run in a pod.');
}

/** The library ignores a user's `tokenFile`. */
function tokenFileOf(user: string | undefined, files: readonly string[]): string | undefined {
  return files.flatMap((file) => {
    // oxlint-disable-next-line typescript/no-unsafe-type-assertion -- the library has read the same file
    const { users } = load(readFileSync(file, 'utf8')) as KubeconfigFile;
    const tokenFile = users?.find(({ name }) => name === user)?.user?.tokenFile;
    return tokenFile ? [resolve(dirname(file), tokenFile)] : [];
  })[0];
}

/** Never falls back to a server on localhost, as the library would. */
export async function loadCredentials({ kubeconfig, context }: ClusterChoice): Promise<ClusterCredentials> {
  // The offline commands start sooner without it.
  const library = await import('./kube-config.js');
  const files = kubeconfigFiles(kubeconfig);
  const read = (chosen: string | undefined): KubeConfig => {
    const fresh = new library.KubeConfig();
    if (files[0] === undefined) fresh.loadFromCluster();
    else if (files.length === 1) fresh.loadFromFile(files[0]);
    else fresh.loadFromDefault();
    if (chosen) fresh.setCurrentContext(chosen);
    const user = fresh.getCurrentUser();
    const tokenFile = tokenFileOf(user?.name, files);
    if (tokenFile && user) Object.assign(user, { token: readFileSync(tokenFile, 'utf8').trim() });
    return fresh;
  };

  let config = read(context);
  let reloadedAt = -Infinity;
  const current = config.getCurrentContext();
  const cluster = config.getCurrentCluster();
  if (!cluster) throw new Error(`The kubeconfig has no cluster for context "${current}".`);
  return {
    server: new URL(cluster.server),
    namespace: config.getContextObject(current)?.namespace?.trim() || 'default',
    requestOptions: async () => {
      const options: RequestOptions = {};
      await config.applyToHTTPSOptions(options);
      // The library's own agent opens a connection for each request. It is needed only to reach a proxy.
      return cluster.proxyUrl ? options : { ...options, agent: undefined };
    },
    reload: () => {
      if (performance.now() - reloadedAt < reloadEveryMs) return;
      reloadedAt = performance.now();
      try {
        const fresh = read(current);
        // Another server's credentials must not be sent to this one.
        if (fresh.getCurrentCluster()?.server === cluster.server) config = fresh;
      } catch {
        // A file is being rewritten. The request is refused again, and says so.
      }
    },
  };
}
