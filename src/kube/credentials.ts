import { existsSync, readFileSync } from 'node:fs';
import type { RequestOptions } from 'node:https';
import { isIPv6 } from 'node:net';
import type { KubeConfig } from '@kubernetes/client-node';
import { execPlugin } from './exec-plugin.js';
import { type ChosenContext, readContext } from './kubeconfig-files.js';
import { proxyFor } from './proxy.js';

export interface ClusterCredentials {
  readonly server: URL;
  /** The namespace of the current context, or else the pod's. */
  readonly namespace: string;
  /** They are those of the pod that this runs in. */
  readonly inCluster?: boolean;
  /** Asked for each request, because tokens expire and are replaced. */
  readonly requestOptions: () => Promise<RequestOptions>;
  /** Forgets every token and certificate, after the server has refused one. */
  readonly reload: () => void;
}

export interface ClusterChoice {
  readonly kubeconfig?: string | undefined;
  readonly context?: string | undefined;
}

/** Every watch is refused at the same moment, and one reload serves them all. */
const reloadEveryMs = 1000;
const podAccount = '/var/run/secrets/kubernetes.io/serviceaccount';

function podContext(): ChosenContext | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port, POD_NAMESPACE } = process.env;
  const [tokenFile, namespaceFile] = [`${podAccount}/token`, `${podAccount}/namespace`];
  if (!host || !port || !existsSync(tokenFile)) return undefined;
  const server = `https://${isIPv6(host) ? `[${host}]` : host}:${port}`;
  return {
    name: '',
    cluster: { server, 'certificate-authority': `${podAccount}/ca.crt` },
    user: { tokenFile },
    namespace:
      POD_NAMESPACE || (existsSync(namespaceFile) ? readFileSync(namespaceFile, 'utf8').trim() : undefined),
  };
}

/** The library gets this one context, with the proxy chosen, and a token file in the form that it reads again each minute. */
function optionsFor(config: KubeConfig, context: ChosenContext): () => Promise<RequestOptions> {
  const server = new URL(context.cluster.server);
  const proxy = context.cluster['proxy-url'] || proxyFor(server, process.env);
  // As for `kubectl proxy`: no credentials travel in the clear, unless the file says that it does not care.
  const anonymous = server.protocol === 'http:' && !context.cluster['insecure-skip-tls-verify'];
  const { exec, tokenFile, 'as-uid': uid, 'as-groups': groups, ...user } = anonymous ? {} : context.user;
  const cluster = { ...context.cluster, 'proxy-url': proxy };
  const fromFile = tokenFile && { token: undefined, 'auth-provider': { config: { tokenFile } } };
  const name = 'chosen';
  config.loadFromString(
    JSON.stringify({
      clusters: [{ name, cluster: { ...cluster, ...(anonymous && { 'insecure-skip-tls-verify': true }) } }],
      users: [{ name, user: { ...user, ...fromFile } }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      'current-context': name,
    }),
  );
  const plugin = exec && execPlugin(exec, context.cluster);
  return async () => {
    const { token, clientCertificateData: cert, clientKeyData: key } = (await plugin?.()) ?? {};
    const headers: Record<string, string | string[]> = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(uid && { 'Impersonate-Uid': uid }),
      ...(groups && { 'Impersonate-Group': [...groups] }),
    };
    const options: RequestOptions = { headers, cert, key };
    await config.applyToHTTPSOptions(options);
    // A token file may end in a line break.
    if (headers['Authorization']) headers['Authorization'] = String(headers['Authorization']).trim();
    // The library's own agent opens a connection for each request. It is needed only to reach a proxy.
    return proxy ? options : { ...options, agent: undefined };
  };
}

/** Chooses as kubectl does, but never falls back to a server on localhost. */
export async function loadCredentials({ kubeconfig, context }: ClusterChoice): Promise<ClusterCredentials> {
  // The offline commands start sooner without it.
  const library = await import('./kube-config.js');
  const pod = podContext();
  const chosen = readContext(kubeconfig, context) ?? pod;
  if (!chosen)
    throw new Error('No cluster is configured. Set KUBECONFIG, pass --kubeconfig, or run in a pod.');
  if (!/^https?:\/\//.test(chosen.cluster.server))
    throw new Error(`The server of context "${chosen.name}" must start with https:// or http://.`);

  let options = optionsFor(new library.KubeConfig(), chosen);
  let reloadedAt = -Infinity;
  return {
    server: new URL(chosen.cluster.server),
    namespace: chosen.namespace ?? pod?.namespace ?? 'default',
    inCluster: chosen === pod,
    requestOptions: () => options(),
    reload: () => {
      if (performance.now() - reloadedAt < reloadEveryMs) return;
      reloadedAt = performance.now();
      try {
        const fresh = chosen === pod ? pod : readContext(kubeconfig, chosen.name);
        // Another server's credentials must not be sent to this one.
        if (fresh?.cluster.server === chosen.cluster.server)
          options = optionsFor(new library.KubeConfig(), fresh);
      } catch {
        // A file is being rewritten. The request is refused again, and says so.
      }
    },
  };
}
