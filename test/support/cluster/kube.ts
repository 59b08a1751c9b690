import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { Agent, request } from 'node:https';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { parse } from 'yaml';
import type { Metadata } from '../../../src/api/resources.js';

const logging = 'logging.banzaicloud.io/v1beta1';
const extensions = 'logging-extensions.banzaicloud.io/v1alpha1';
const monitoring = 'monitoring.coreos.com/v1';
const rbac = 'rbac.authorization.k8s.io/v1';

const apiVersions = {
  ClusterFlow: logging,
  ClusterOutput: logging,
  ClusterRole: rbac,
  ClusterRoleBinding: rbac,
  ConfigMap: 'v1',
  CustomResourceDefinition: 'apiextensions.k8s.io/v1',
  DaemonSet: 'apps/v1',
  Deployment: 'apps/v1',
  Event: 'v1',
  EventTailer: extensions,
  Flow: logging,
  FluentbitAgent: logging,
  FluentdConfig: logging,
  HostTailer: extensions,
  Job: 'batch/v1',
  Lease: 'coordination.k8s.io/v1',
  LimitRange: 'v1',
  LoggingRoute: logging,
  PodDisruptionBudget: 'policy/v1',
  PriorityClass: 'scheduling.k8s.io/v1',
  PrometheusRule: monitoring,
  ResourceQuota: 'v1',
  Role: rbac,
  RoleBinding: rbac,
  ServiceMonitor: monitoring,
  SyslogNGFlow: logging,
  Logging: logging,
  MutatingWebhookConfiguration: 'admissionregistration.k8s.io/v1',
  Namespace: 'v1',
  Output: logging,
  PersistentVolume: 'v1',
  PersistentVolumeClaim: 'v1',
  Pod: 'v1',
  Secret: 'v1',
  Service: 'v1',
  ServiceAccount: 'v1',
  StatefulSet: 'apps/v1',
  StorageClass: 'storage.k8s.io/v1',
} as const;

export type Kind = keyof typeof apiVersions;
export type Json = Readonly<Record<string, unknown>>;

interface Collection {
  readonly kind: Kind;
  readonly namespace?: string;
}

export interface Address extends Collection {
  readonly name: string;
}

export interface KubeObject {
  readonly metadata: Metadata & {
    readonly finalizers?: readonly string[];
    readonly ownerReferences?: readonly { readonly uid: string }[];
  };
}

export class KubeError extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

interface Kubeconfig {
  readonly clusters: readonly [
    { readonly cluster: { server: string; 'certificate-authority-data': string } },
  ];
  readonly users: readonly [{ readonly user: { readonly token: string } }];
}

function pathOf({ kind, namespace, name }: Collection & { readonly name?: string }): string {
  const version = apiVersions[kind];
  const parts = [version === 'v1' ? 'api' : 'apis', version, namespace && `namespaces/${namespace}`];
  return `/${[...parts, kind.toLowerCase().replace(/s$/, 'se') + 's', name].filter(Boolean).join('/')}`;
}

function ifAbsent(error: unknown): undefined {
  if (error instanceof KubeError && error.status === 404) return undefined;
  throw error;
}

/** The tests' own view of the cluster, which shares no code with the client that they judge. */
export class Kube {
  readonly config: Kubeconfig;
  readonly #agent: Agent;

  constructor(kubeconfig: string) {
    this.config = parse(readFileSync(kubeconfig, 'utf8')) as Kubeconfig;
    const ca = Buffer.from(this.config.clusters[0].cluster['certificate-authority-data'], 'base64');
    this.#agent = new Agent({ keepAlive: true, ca });
  }

  get<T = KubeObject>(address: Address): Promise<T> {
    return this.#json('GET', pathOf(address));
  }

  find<T = KubeObject>(address: Address): Promise<T | undefined> {
    return this.get<T>(address).catch(ifAbsent);
  }

  async list<T = KubeObject>(collection: Collection, labelSelector = ''): Promise<T[]> {
    const path = `${pathOf(collection)}?labelSelector=${encodeURIComponent(labelSelector)}`;
    return (await this.#json<{ items: T[] }>('GET', path)).items;
  }

  /** Asks for one object, since listing large ones again and again starves the API server. */
  async isEmpty(collection: Collection): Promise<boolean> {
    return (
      (await this.#json<{ items: unknown[] }>('GET', `${pathOf(collection)}?limit=1`)).items.length === 0
    );
  }

  /** Server-side apply: what an earlier call set and this one leaves out is removed. */
  apply<T = KubeObject>(
    address: Address,
    { metadata, ...fields }: Json & { metadata?: Json } = {},
  ): Promise<T> {
    const { kind, namespace, name } = address;
    const body = {
      apiVersion: apiVersions[kind],
      kind,
      metadata: { ...metadata, namespace, name },
      ...fields,
    };
    return this.#json('PATCH', `${pathOf(address)}?fieldManager=test&force=true`, body, 'apply-patch+yaml');
  }

  create<T = KubeObject>({ kind, namespace }: Collection, body: Json): Promise<T> {
    return this.#json('POST', pathOf({ kind, namespace }), { apiVersion: apiVersions[kind], kind, ...body });
  }

  patch<T = KubeObject>(address: Address, patch: Json): Promise<T> {
    return this.#json('PATCH', pathOf(address), patch, 'merge-patch+json');
  }

  /** Returns whether the object was there. */
  async delete(address: Address, options: Json = {}): Promise<boolean> {
    return Boolean(await this.#json('DELETE', pathOf(address), options).catch(ifAbsent));
  }

  async token(namespace: string, name: string): Promise<string> {
    const path = `${pathOf({ kind: 'ServiceAccount', namespace, name })}/token`;
    const body = { spec: { expirationSeconds: 30 * 24 * 3600 } };
    return (await this.#json<{ status: { token: string } }>('POST', path, body)).status.token;
  }

  async log(namespace: string, name: string): Promise<string> {
    return text(await this.#open('GET', `${pathOf({ kind: 'Pod', namespace, name })}/log?container=fluentd`));
  }

  /** Shows `see` every object as it is now and at each later change. The result ends the watch. */
  async watch<T>(collection: Collection, see: (object: T) => void): Promise<() => void> {
    const path = pathOf(collection);
    const list = await this.#json<{ metadata: { resourceVersion: string }; items: T[] }>('GET', path);
    for (const item of list.items) see(item);
    const events = await this.#open(
      'GET',
      `${path}?watch=true&resourceVersion=${list.metadata.resourceVersion}`,
    );
    const lines = createInterface({ input: events });
    lines.on('line', (line) => see((JSON.parse(line) as { object: T }).object));
    return () => {
      lines.close();
      events.on('error', () => undefined).destroy();
    };
  }

  async #json<T>(method: string, path: string, body?: Json, type?: string): Promise<T> {
    return JSON.parse(await text(await this.#open(method, path, body, type))) as T;
  }

  async #open(method: string, path: string, body?: Json, type = 'json'): Promise<IncomingMessage> {
    const payload = body ? JSON.stringify(body) : '';
    const headers = {
      authorization: `Bearer ${this.config.users[0].user.token}`,
      'content-type': `application/${type}`,
      'content-length': Buffer.byteLength(payload),
    };
    const url = this.config.clusters[0].cluster.server + path;
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request(url, { method, headers, agent: this.#agent }, resolve).on('error', reject).end(payload);
    });
    const status = response.statusCode ?? 0;
    if (status < 300) return response;
    throw new KubeError(status, `${method} ${path}: ${await text(response)}`);
  }
}
